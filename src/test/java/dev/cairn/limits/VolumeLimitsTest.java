package dev.cairn.limits;

import static dev.cairn.git.RealGit.git;
import static dev.cairn.limits.Limit.MIB;
import static dev.cairn.testing.Mcp.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.testing.Mcp;
import dev.cairn.testing.Zip;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Base64;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The limits that only a well-filled store reaches. */
class VolumeLimitsTest extends Capped {
  private static final byte[] ARCHIVE = Zip.of("a.txt", "Text");

  @Override
  Object state() {
    return cairn.titles();
  }

  @Test
  void aPairCarries128MibOfPacks() throws IOException {
    git(root, "init", "--quiet", "--bare", "--template=", "remote.git");
    String id = cairn.remember("Kept", "--scope", "personal");
    cairn.ok("sync", "add", root.resolve("remote.git").toString());
    Path pack =
        Files.write(
            root.resolve("pack.zip"), new Zip().add("noise", Zip.noise(8 * MIB - 8192, 1)).bytes());
    for (int major = 1; major <= 18; major++) {
      cairn.ok(
          "asset", "attach", id, pack.toString(), "--kind", "film", "--version", major + ".0.0");
    }

    assertThat(cairn.spawn("sync").ok())
        .contains("Too large to send: ", "film 1.0.0 of " + id, "film 2.0.0 of " + id);

    assertThat(git(root.resolve("remote.git"), "ls-tree", "-r", "--name-only", "cairn").lines())
        .filteredOn(path -> path.endsWith(".zip"))
        .hasSize(16);
  }

  /** The first archive's record is enlarged, which spares the disk a gibibyte. */
  @Test
  void aPrincipalMayStageOneGib() {
    assertThat(stage()).isEmpty();

    new Limit(
            "staged bytes",
            1024 * MIB,
            Integer.MAX_VALUE,
            "1 GiB",
            total -> {
              pretendStaged(total - ARCHIVE.length);
              return stage();
            })
        .check(this::state);
  }

  private Optional<String> stage() {
    String encoded = Base64.getEncoder().encodeToString(ARCHIVE);
    return refusalOf(
        cairn.spawn(
            "asset", "stage", "--kind", "notes", "--version", "1.0.0", "--zip-base64", encoded));
  }

  private void pretendStaged(int bytes) {
    try (Connection database =
            DriverManager.getConnection("jdbc:sqlite:" + store.resolve("cairn.db"));
        PreparedStatement update =
            database.prepareStatement(
                """
                UPDATE staged_asset
                SET size = CASE id WHEN (SELECT min(id) FROM staged_asset) THEN ? ELSE 0 END
                """)) {
      update.setInt(1, bytes);
      update.executeUpdate();
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void mementoLists20000Concepts() {
    cairn
        .given(
            jsonLines(
                IntStream.rangeClosed(0, 20_000)
                    .mapToObj(n -> concept(n == 0 ? "/more.md" : "/many/" + n + ".md"))))
        .ok("import", "-");

    try (Mcp server =
        cairn
            .with("CAIRN_MEMENTO_SURFACE", "standard")
            .spawnMcp("--toolset", "memento")
            .initialize()) {
      assertThat(server.call("memory_list").text()).contains("More than 20000 concepts");
      assertThat(server.ok("memory_list", "path_prefix", "/many/"))
          .contains("/many/1.md", "/many/20000.md");
    }
  }

  private static JsonNode concept(String path) {
    return object("title", path, "path", path);
  }
}
