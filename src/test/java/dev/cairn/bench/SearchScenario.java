package dev.cairn.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.testing.Mcp;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Questions put to a running server. Each mode gets a new one, whose caches are cold. */
final class SearchScenario implements Scenario {
  @Override
  public String name() {
    return "search";
  }

  @Override
  public void run(Workbench bench, Report report) {
    measure(
        bench,
        report,
        "`recall`, hybrid",
        (server, question) -> server.ok("recall", "query", question, "limit", 10));
    measure(
        bench,
        report,
        "`recall`, keyword",
        (server, question) ->
            server.ok("recall", "query", question, "limit", 10, "mode", "keyword"));
    measure(bench, report, "`check`", (server, question) -> server.ok("check", "intent", question));
  }

  private static void measure(
      Workbench bench, Report report, String what, BiFunction<Mcp, String, String> ask) {
    Timings cairn = new Timings();
    Timings reference = new Timings();
    List<String> answers = new ArrayList<>();
    try (Mcp ours = bench.cairn().spawnMcp().initialize();
        Mcp theirs = bench.spawnReference().initialize()) {
      Timings.interleave(
          bench.calls(),
          round -> answers.add(cairn.time(() -> ask.apply(ours, bench.corpus().question(round)))),
          round ->
              reference.time(
                  () -> theirs.ok("search_nodes", "query", bench.corpus().question(round))));
    }
    // A search that fell back on keywords would be quick for the wrong reason.
    assertThat(answers).noneMatch(answer -> answer.contains("by keyword only"));
    assertThat(answers).anyMatch(answer -> !answer.startsWith("No memories"));
    report.compare(what, cairn, reference);
  }
}
