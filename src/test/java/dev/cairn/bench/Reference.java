package dev.cairn.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.testing.Mcp;
import dev.cairn.testing.Shell;
import java.nio.file.Path;
import java.util.List;

/** The MCP project's reference memory server. */
record Reference(Workbench bench, Shell shell) implements Contender {
  private static final Path PROGRAM =
      Path.of("src/test/node/node_modules/.bin/mcp-server-memory").toAbsolutePath();
  private static final int ENTITIES_PER_CALL = 10_000;

  static Reference loaded(Workbench bench) {
    Shell home = bench.emptyHome("reference");
    Reference reference =
        new Reference(
            bench, home.with("MEMORY_FILE_PATH", home.directory().resolve("memory.jsonl")));
    try (Mcp server = reference.start()) {
      for (List<Corpus.Note> notes : bench.batches(ENTITIES_PER_CALL)) {
        create(server, notes);
      }
    }
    return reference;
  }

  @Override
  public String name() {
    return "Reference";
  }

  @Override
  public Mcp start() {
    return Mcp.of(shell.start(List.of(PROGRAM.toString()))).initialize();
  }

  @Override
  public void search(Mcp server, Measure measure, String question) {
    server.ok("search_nodes", "query", question);
  }

  @Override
  public void save(Mcp server) {
    create(server, List.of(bench.freshNote()));
  }

  private static void create(Mcp server, List<Corpus.Note> notes) {
    List<ObjectNode> entities =
        notes.stream()
            .map(
                note ->
                    Mcp.object(
                        "name",
                        note.title(),
                        "entityType",
                        "note",
                        "observations",
                        List.of(note.body())))
            .toList();
    assertThat(server.ok("create_entities", "entities", entities)).contains("entityType");
  }
}
