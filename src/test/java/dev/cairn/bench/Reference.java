package dev.cairn.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.testing.Mcp;
import dev.cairn.testing.Sandbox;
import dev.cairn.testing.Shell;
import java.nio.file.Path;
import java.util.List;

/** The MCP project's reference memory server. */
record Reference(Workbench bench, Shell shell) implements Contender {
  private static final Path PROGRAM =
      Path.of("src/test/node/node_modules/.bin/mcp-server-memory").toAbsolutePath();

  /** Its file is written here, since it compares each new entity with all that it has. */
  static Reference loaded(Workbench bench) {
    Shell home = bench.emptyHome("reference");
    Path file =
        Sandbox.write(
            home.directory().resolve("memory.jsonl"),
            Sandbox.jsonLines(
                bench.notes().stream().map(note -> entity(note).put("type", "entity"))));
    Reference reference = new Reference(bench, home.with("MEMORY_FILE_PATH", file));
    try (Mcp server = reference.start()) {
      String last = bench.corpus().note(bench.size() - 1).title();
      assertThat(server.ok("open_nodes", "names", List.of(last))).contains("entityType");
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
    assertThat(server.ok("create_entities", "entities", List.of(entity(bench.freshNote()))))
        .contains("entityType");
  }

  private static ObjectNode entity(Corpus.Note note) {
    return Mcp.object(
        "name", note.title(), "entityType", "note", "observations", List.of(note.body()));
  }
}
