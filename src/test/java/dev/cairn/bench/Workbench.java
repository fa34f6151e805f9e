package dev.cairn.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.testing.Mcp;
import dev.cairn.testing.Sandbox;
import dev.cairn.testing.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What scenarios share: a throwaway directory, and in it two stores that hold the same texts. */
final class Workbench implements AutoCloseable {
  private static final Path REFERENCE =
      Path.of("src/test/node/node_modules/.bin/mcp-server-memory").toAbsolutePath();
  private static final int ENTITIES_PER_CALL = 1_000;

  private final Corpus corpus;
  private final int size;
  private final int calls;
  private final int starts;
  private final Optional<Path> keptVectors;
  private final Path root;
  private Shell cairn;
  private Shell reference;
  private int written;

  Workbench(Corpus corpus, int size, int calls, int starts, Optional<Path> keptVectors) {
    this.corpus = corpus;
    this.size = size;
    this.calls = calls;
    this.starts = starts;
    this.keptVectors = keptVectors;
    try {
      this.root = Files.createTempDirectory("cairn-benchmark").toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Corpus corpus() {
    return corpus;
  }

  /** How many memories a store should hold. */
  int size() {
    return size;
  }

  /** How often to time a call to a running server. */
  int calls() {
    return calls;
  }

  /** How often to time something that starts a process. */
  int starts() {
    return starts;
  }

  /** A text that neither shared store holds yet. */
  Corpus.Note freshNote() {
    return corpus.note(size + written++);
  }

  /**
   * A shell with an empty home and a project of its own, for a scenario that needs another store.
   */
  Shell emptyHome(String name) {
    Path home = root.resolve(name).resolve("home");
    Path project = root.resolve(name).resolve("shop");
    try {
      Files.createDirectories(home);
      Files.createDirectories(project);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Shell(Map.of("HOME", home.toString(), "USER", "dana"), project, "");
  }

  /** A shell in the one project that holds all the memories, embedded and committed to Git. */
  Shell cairn() {
    if (cairn == null) {
      cairn = emptyHome("cairn");
      Path vectors = Path.of(cairn.environment().get("HOME"), ".cairn/cache/vectors.db");
      keptVectors.filter(Files::exists).ifPresent(kept -> copy(kept, vectors));
      importNotes();
      keptVectors.ifPresent(kept -> copy(vectors, kept));
    }
    return cairn;
  }

  /** The reference server on its loaded store, not yet initialized. */
  Mcp spawnReference() {
    if (reference == null) {
      reference =
          emptyHome("reference").with("MEMORY_FILE_PATH", root.resolve("reference/memory.jsonl"));
      try (Mcp server = spawnReference().initialize()) {
        for (int from = 0; from < size; from += ENTITIES_PER_CALL) {
          List<ObjectNode> entities =
              IntStream.range(from, Math.min(size, from + ENTITIES_PER_CALL))
                  .mapToObj(serial -> entity(corpus.note(serial)))
                  .toList();
          server.ok("create_entities", "entities", entities);
        }
      }
    }
    return Mcp.of(reference.start(List.of(REFERENCE.toString())));
  }

  /** A note as the reference server takes it. */
  static ObjectNode entity(Corpus.Note note) {
    return Mcp.object(
        "name", note.title(), "entityType", "note", "observations", List.of(note.body()));
  }

  /** Kinds are mixed as in a real store, since briefs and checks choose by kind. */
  private void importNotes() {
    System.err.println("Loading and embedding " + size + " memories");
    List<String> kinds = List.of("note", "note", "decision", "attempt", "task");
    Stream<ObjectNode> lines =
        IntStream.range(0, size)
            .mapToObj(
                serial ->
                    Mcp.object(
                        "kind", kinds.get(serial % kinds.size()),
                        "title", corpus.note(serial).title(),
                        "body", corpus.note(serial).body()));
    Path file = Sandbox.write(root.resolve("cairn/memories.jsonl"), Sandbox.jsonLines(lines));
    ProcessBuilder load =
        new ProcessBuilder(Shell.LAUNCHER.toString(), "import", file.toString())
            .directory(cairn.directory().toFile())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    load.environment().clear();
    load.environment().putAll(cairn.processEnvironment());
    try {
      assertThat(load.start().onExit().join().exitValue()).as("exit status of the import").isZero();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    assertThat(cairn.spawn("recall", "--json", "--scope", "project").json().path("total").asInt())
        .as("memories in the project")
        .isEqualTo(size);
  }

  private static void copy(Path from, Path to) {
    try {
      Files.createDirectories(to.toAbsolutePath().getParent());
      Files.copy(from, to, StandardCopyOption.REPLACE_EXISTING);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    Sandbox.delete(root);
  }
}
