package dev.cairn.testing;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.model.base.Json;
import dev.cairn.store.history.RealGit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A base for tests that use Cairn from outside, in a throwaway home with one project. */
public abstract class Sandbox {
  protected Path root;
  protected Path home;
  protected Path store;
  protected Path tree;
  protected Path project;
  protected Shell cairn;

  @BeforeEach
  protected final void makeSandbox(@TempDir Path temporary) throws IOException {
    root = temporary.toRealPath();
    home = Files.createDirectory(root.resolve("home"));
    store = home.resolve(".cairn");
    tree = store.resolve("memories");
    project = Files.createDirectories(root.resolve("work/shop"));
    cairn =
        new Shell(
            Map.of("HOME", home.toString(), "USER", "dana", "CAIRN_SEMANTIC", "0"), project, "");
    TestDatabase.environment().forEach((variable, value) -> cairn = cairn.with(variable, value));
  }

  /**
   * A hook may have started a process that learns, which must not write while the home is deleted.
   */
  @AfterEach
  protected final void awaitLearning() {
    if (Files.exists(store.resolve("cache/learning"))) {
      ProcessHandle.allProcesses()
          .filter(process -> process.info().commandLine().orElse("").endsWith("learn --background"))
          .filter(process -> worksIn(process, root))
          .forEach(
              process -> Eventually.eventually(() -> assertThat(worksIn(process, root)).isFalse()));
    }
  }

  /** Only Linux tells. */
  private static boolean worksIn(ProcessHandle process, Path folder) {
    try {
      return Files.readSymbolicLink(Path.of("/proc/" + process.pid() + "/cwd")).startsWith(folder);
    } catch (IOException ended) {
      return false;
    }
  }

  /** Whether this run of an {@link OnBothDatabases} test is the one on PostgreSQL. */
  protected static boolean onPostgres() {
    return TestDatabase.url().isPresent();
  }

  /**
   * On PostgreSQL, commands of this shell leave the Markdown and Git where the embedded store has
   * them.
   */
  protected final Shell mirroring() {
    return cairn.with("CAIRN_MIRROR", tree);
  }

  /** The file of a memory in the store's own tree. */
  protected final Path fileOf(String id) {
    return tree.resolve(mirroring().json("read", id).get("path").asText().substring(1));
  }

  /** Imports lines of JSON. */
  protected final void importAll(Stream<? extends JsonNode> memories) {
    cairn.given(jsonLines(memories)).ok("import", "-");
  }

  protected final void deleteDatabase() {
    Stream.of("cairn.db", "cairn.db-wal", "cairn.db-shm")
        .map(store::resolve)
        .forEach(Sandbox::delete);
  }

  /** Every file parses and is what the index holds, and Git has it all. */
  protected final void assertStoreIsWhole() {
    JsonNode status = mirroring().json("status");
    assertThat(status.get("problems")).isEmpty();
    assertThat(status.get("conflict_copies")).isEmpty();
    assertThat(status.get("files_behind").asInt() + status.get("git_behind").asInt()).isZero();
    assertThat(RealGit.git(tree, "status", "--porcelain")).isEmpty();
    assertThat(RealGit.git(tree, "fsck", "--strict", "--no-dangling")).isEmpty();
    List<JsonNode> indexed = cairn.memories();
    Set<JsonNode> byHand =
        indexed.stream()
            .filter(memory -> memory.path("client").asText().equals("file"))
            .map(memory -> memory.get("id"))
            .collect(toSet());
    // A file written by hand stays as it is, so it cannot say what Cairn has counted for it.
    UnaryOperator<JsonNode> inFile =
        memory ->
            byHand.contains(memory.get("id"))
                ? ((ObjectNode) memory)
                    .without(List.of("number", "version", "client", "created_at", "updated_at"))
                : memory;
    deleteDatabase();
    assertThat(cairn.with("CAIRN_DATABASE_URL", "").memories().stream().map(inFile))
        .containsExactlyInAnyOrderElementsOf(indexed.stream().map(inFile).toList());
  }

  public static String jsonLines(Stream<? extends JsonNode> values) {
    return values.map(value -> Json.write(value) + "\n").collect(joining());
  }

  public static Path write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Every regular file below a folder, by relative path, with a character for each byte. */
  public static Map<String, String> contents(Path folder) {
    Map<String, String> contents = new TreeMap<>();
    try (Stream<Path> files = Files.exists(folder) ? Files.walk(folder) : Stream.empty()) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        contents.put(
            folder.relativize(file).toString(),
            Files.readString(file, StandardCharsets.ISO_8859_1));
      }
      return contents;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Removes a file or a whole folder, if it is there. */
  public static void delete(Path path) {
    try (Stream<Path> files = Files.exists(path) ? Files.walk(path) : Stream.empty()) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
