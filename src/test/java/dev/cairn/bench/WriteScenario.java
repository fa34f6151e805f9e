package dev.cairn.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.testing.Mcp;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** New memories saved one at a time, while Git and the embeddings follow in the background. */
final class WriteScenario implements Scenario {
  @Override
  public String name() {
    return "write";
  }

  @Override
  public void run(Workbench bench, Report report) {
    List<Corpus.Note> notes = Stream.generate(bench::freshNote).limit(bench.calls()).toList();
    Timings cairn = new Timings();
    Timings reference = new Timings();
    Set<String> saved = new HashSet<>();
    try (Mcp ours = bench.cairn().spawnMcp().initialize();
        Mcp theirs = bench.spawnReference().initialize()) {
      Timings.interleave(
          notes.size(),
          round -> {
            Corpus.Note note = notes.get(round);
            saved.add(
                Mcp.idIn(
                    cairn.time(
                        () -> ours.ok("remember", "title", note.title(), "body", note.body()))));
          },
          round -> {
            List<ObjectNode> entities = List.of(Workbench.entity(notes.get(round)));
            assertThat(reference.time(() -> theirs.ok("create_entities", "entities", entities)))
                .contains("entityType");
          });
    }
    assertThat(saved).hasSameSizeAs(notes);
    report.compare("`remember`", cairn, reference);
  }
}
