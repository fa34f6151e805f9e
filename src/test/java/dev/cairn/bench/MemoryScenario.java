package dev.cairn.bench;

import dev.cairn.testing.Mcp;
import dev.cairn.testing.Shell;
import java.time.Duration;
import java.util.List;

/** Resident memory of a server that has been used, before and after it needed the model. */
final class MemoryScenario implements Scenario {
  /** Long enough for the first scan, Git and the embeddings to do their work. */
  private static final Duration SETTLING = Duration.ofSeconds(5);

  /** One call in so many is a write. */
  private static final int WRITE_EVERY = 4;

  @Override
  public String name() {
    return "memory";
  }

  @Override
  public void run(Workbench bench, Report report) {
    Shell shell = bench.cairn();
    // Embeds what other scenarios left waiting, for which the server would load the model at once.
    shell.spawn("import", "-").ok();
    try (Mcp ours = shell.spawnMcp().initialize();
        Mcp theirs = bench.spawnReference().initialize()) {
      ours.ok("brief");
      for (int round = 0; round < bench.calls(); round++) {
        ours.ok("recall", "query", bench.corpus().question(round), "mode", "keyword");
        theirs.ok("search_nodes", "query", bench.corpus().question(round));
      }
      report(report, "Resident after keyword searches", shell, ours, theirs);

      for (int round = 0; round < bench.calls(); round++) {
        ours.ok("recall", "query", bench.corpus().question(round));
        theirs.ok("search_nodes", "query", bench.corpus().question(round));
        if (round % WRITE_EVERY == 0) {
          Corpus.Note note = bench.freshNote();
          ours.ok("remember", "title", note.title(), "body", note.body());
          theirs.ok("create_entities", "entities", List.of(Workbench.entity(note)));
        }
      }
      report(report, "Resident after hybrid searches and writes", shell, ours, theirs);
    }
  }

  private static void report(Report report, String what, Shell shell, Mcp ours, Mcp theirs) {
    try {
      Thread.sleep(SETTLING.toMillis());
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
    report.compare(what, residentMegabytes(shell, ours), residentMegabytes(shell, theirs), "MB");
  }

  /** In millions of bytes, shared libraries and mapped files included. */
  static double residentMegabytes(Shell shell, Mcp server) {
    String kibibytes =
        shell.exec(List.of("ps", "-o", "rss=", "-p", String.valueOf(server.process().pid()))).ok();
    return Long.parseLong(kibibytes.strip()) * 1024 / 1e6;
  }
}
