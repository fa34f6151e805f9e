package dev.cairn.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.testing.Mcp;
import dev.cairn.testing.Shell;

/** Cairn through its launcher, with its default settings. */
record CairnContender(String name, Workbench bench, Shell shell) implements Contender {
  @Override
  public Mcp start() {
    Mcp server = shell.spawnMcp().initialize();
    // The answer carries the project's brief, so the store is open by now.
    assertThat(server.instructions()).contains("Project shop");
    return server;
  }

  @Override
  public void search(Mcp server, Measure measure, String question) {
    String answer =
        measure == Measure.CHECK
            ? server.ok("check", "intent", question)
            : server.ok(
                "recall",
                "query",
                question,
                "limit",
                10,
                "mode",
                measure == Measure.KEYWORD ? "keyword" : "hybrid");
    // A search that fell back on keywords, or found nothing, would be quick for the wrong reason.
    assertThat(answer).doesNotContain("by keyword only");
    if (bench.corpus().isGenerated()) {
      assertThat(answer).doesNotStartWith("No memories");
    }
  }

  @Override
  public void save(Mcp server) {
    Corpus.Note note = bench.freshNote();
    assertThat(server.ok("remember", "title", note.title(), "body", note.body()))
        .startsWith("Saved");
  }

  @Override
  public boolean startsCold() {
    return true;
  }
}
