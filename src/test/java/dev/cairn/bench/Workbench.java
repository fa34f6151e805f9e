package dev.cairn.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.testing.Mcp;
import dev.cairn.testing.Shell;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** What scenarios share: a throwaway directory, the texts, and a store that holds them. */
final class Workbench implements AutoCloseable {

  private static final List<String> KINDS = List.of("note", "note", "decision", "attempt", "task");

  private final Corpus corpus;
  private final int size;
  private final int calls;
  private final int starts;
  private final Duration loadTime;
  private final Homes homes;
  private Shell cairn;

  private int written;

  Workbench(
      Corpus corpus,
      int size,
      int calls,
      int starts,
      Duration loadTime,
      Optional<Path> keptVectors) {
    this.loadTime = loadTime;
    this.corpus = corpus;
    this.size = size;
    this.calls = calls;
    this.starts = starts;
    this.homes = new Homes(keptVectors);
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

  /** How long to hold a load. */
  Duration loadTime() {
    return loadTime;
  }

  /** A text that no store holds yet. */
  Corpus.Note freshNote() {
    return corpus.note(size + written++);
  }

  /**
   * A shell with an empty home and a project of its own, for a scenario that needs another store.
   */
  Shell emptyHome(String name) {
    return homes.empty(name);
  }

  /** A shell in the one project that holds all the memories, embedded and committed to Git. */
  Shell cairn() {
    return cairn(size);
  }

  /** Likewise, but the model runs on only so many of them. */
  Shell cairn(int embedded) {
    if (cairn == null) {
      cairn =
          homes.loaded(
              "cairn",
              IntStream.range(0, Math.min(embedded, size)).mapToObj(this::memory).toList());
      if (embedded < size) {
        Homes.addUnembedded(cairn, IntStream.range(embedded, size).mapToObj(this::memory).toList());
      }
      assertThat(cairn.spawn("recall", "--json", "--scope", "project").json().path("total").asInt())
          .as("memories in the project")
          .isEqualTo(size);
    }
    return cairn;
  }

  /** A further store, which has imported and embedded the lines. */
  Shell loaded(String name, List<ObjectNode> memories) {
    return homes.loaded(name, memories);
  }

  /** The texts of a loaded store. */
  List<Corpus.Note> notes() {
    return IntStream.range(0, size).mapToObj(corpus::note).toList();
  }

  /** Kinds are mixed as in a real store, since briefs and checks choose by kind. */
  ObjectNode memory(int serial) {
    Corpus.Note note = corpus.note(serial);
    return Mcp.object(
        "kind", KINDS.get(serial % KINDS.size()), "title", note.title(), "body", note.body());
  }

  @Override
  public void close() {
    homes.close();
  }
}
