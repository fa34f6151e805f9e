package dev.cairn.store.markdown;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.store.sql.Database;
import dev.cairn.store.sql.sqlite.SqliteDatabase;
import dev.cairn.testing.Mcp;
import dev.cairn.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * What was edited while no process ran shows in the first answer, although that does not wait for a
 * scan of a large store.
 */
class FirstScanTest extends Sandbox {
  private static final String RULE = "Deploy on Tuesdays";

  private Path rule;
  private Path other;

  @BeforeEach
  void remember() {
    rule = fileOf(cairn.remember(RULE, "--pinned", "--body", "Support is there."));
    other = fileOf(cairn.remember("Invoices are signed", "--body", "By hand."));
    cairn.ok("status");
  }

  @Test
  @Tag("slow")
  void aLargeStoresFirstAnswerHasEveryKindOfEdit() throws IOException {
    importAll(
        IntStream.range(0, FirstScan.FEW_MEMORIES)
            .mapToObj(i -> Mcp.object("title", "Parcel " + i + " was sent")));

    edit(other, "By hand", "With a quill");
    assertThat(firstAnswer("recall", "query", "quill"))
        .as("a word that no memory had")
        .contains("Invoices are signed");

    edit(other, "With a quill", "Twice");
    assertThat(firstAnswer("recall", "query", "invoices"))
        .as("a memory that is shown")
        .contains("Twice")
        .doesNotContain("quill");

    edit(rule, "Support is there", "Nobody is away");
    assertThat(firstAnswer("check", "intent", "Deploy on Tuesdays")).contains("Nobody is away");

    Path added = write(other.resolveSibling("added.md"), "# Invoices are sent\n");
    assertThat(firstAnswer("recall", "query", "invoices"))
        .as("a new file")
        .contains("Invoices are sent");

    Files.delete(added);
    assertThat(firstAnswer("recall", "query", "invoices")).doesNotContain("Invoices are sent");
  }

  @Test
  void aSmallStoresFirstAnswerHasAnEditThatGivesNoSign() throws IOException {
    edit(other, "By hand", "On Tuesdays");

    assertThat(firstAnswer("recall", "query", "Tuesdays")).contains(RULE, "Invoices are signed");
  }

  @Test
  void theBriefThatOpensAConversationHasAnEditedRuleAndANewOne() throws IOException {
    edit(rule, "Support is there", "Nobody is away");
    try (Mcp server = cairn.mcp().initialize()) {
      assertThat(server.instructions())
          .contains("Nobody is away")
          .doesNotContain("Support is there");
    }

    write(rule.resolveSibling("added.md"), "---\npinned: true\n---\n# Never force a push\n");
    try (Mcp server = cairn.mcp().initialize()) {
      assertThat(server.instructions()).contains(RULE, "Never force a push");
    }
  }

  @Test
  void cairnsOwnWritesAreNoSignOfAnEdit() throws IOException {
    cairn.remember("In a folder of its own", "--path", "/guides/new/one.md");
    cairn.ok("forget", cairn.remember("Soon gone"));
    assertThat(foldersAreAsRecorded()).isTrue();

    Path added = write(tree.resolve("guides/new/two.md"), "# Two\n");
    Files.setLastModifiedTime(
        added.getParent(), FileTime.from(Instant.parse("2020-01-01T00:00:00Z")));
    assertThat(foldersAreAsRecorded()).as("with a time that a copying tool has set back").isFalse();

    cairn.ok("status");
    assertThat(foldersAreAsRecorded()).isTrue();
  }

  private boolean foldersAreAsRecorded() {
    try (Database database = SqliteDatabase.open(store.resolve("cairn.db"))) {
      return new FolderTimes(database, tree).areAsRecorded();
    }
  }

  private String firstAnswer(String tool, Object... arguments) {
    try (Mcp server = cairn.mcp("--no-brief").initialize()) {
      return server.ok(tool, arguments);
    }
  }

  /** In place, which leaves the folder's time as it was. */
  private static void edit(Path file, String before, String after) throws IOException {
    assertThat(file).content().contains(before);
    Files.writeString(file, Files.readString(file).replace(before, after));
  }
}
