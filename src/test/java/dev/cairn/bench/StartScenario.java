package dev.cairn.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.testing.Mcp;
import dev.cairn.testing.Shell;

/** From spawning a server to its answer to {@code initialize}, and to its first search. */
final class StartScenario implements Scenario {
  @Override
  public String name() {
    return "start";
  }

  @Override
  public void run(Workbench bench, Report report) {
    Shell shell = bench.cairn();
    bench.spawnReference().initialize().close();
    Timings cairn = new Timings();
    Timings reference = new Timings();
    Timings cairnSearch = new Timings();
    Timings referenceSearch = new Timings();
    Timings.interleave(
        bench.starts(),
        round -> {
          try (Mcp server = cairn.time(() -> shell.spawnMcp().initialize())) {
            // Cairn's answer carries the project's brief, so it has opened its store by now.
            assertThat(server.instructions()).contains("shop");
            cairnSearch.time(() -> server.ok("recall", "query", bench.corpus().question(round)));
          }
        },
        round -> {
          try (Mcp server = reference.time(() -> bench.spawnReference().initialize())) {
            referenceSearch.time(
                () -> server.ok("search_nodes", "query", bench.corpus().question(round)));
          }
        });
    report.compare("Spawn to `initialize`", cairn, reference);
    report.compare("First search, straight after", cairnSearch, referenceSearch);
  }
}
