package dev.cairn.store.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.model.Kind;
import dev.cairn.model.Memory;
import dev.cairn.model.Status;
import dev.cairn.model.base.Checkpoints;
import dev.cairn.model.base.Folders;
import dev.cairn.store.sql.Filter;
import dev.cairn.store.sql.TestStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScopeSnapshotsTest {
  private static final Filter NOTES = Filter.kind(Kind.NOTE);

  @TempDir Path directory;
  private SearchFixture search;
  private List<Memory> saved;
  private Path file;

  @BeforeEach
  void fill() throws IOException {
    search = new SearchFixture(directory);
    saved =
        search.saveAll(
            TestStore.APP,
            IntStream.range(0, ScopeSnapshots.WORTH_SAVING).mapToObj(i -> "Invoice " + i).toList());
    askAnew(NOTES);
    file = files().get(0);
  }

  @AfterEach
  void close() {
    search.close();
  }

  @Test
  void aNewProcessAddsWhatHasChangedSince() throws IOException {
    byte[] written = Files.readAllBytes(file);
    search.update(saved.get(7).withDeleted(true));
    search.update(
        saved
            .get(8)
            .withContent(saved.get(8).content().toBuilder().status(Status.ARCHIVED).build()));
    search.save("Invoice 7 came back, and so did invoice 8");

    SearchResults fromSnapshot = askAnew(NOTES);

    assertThat(file).hasBinaryContent(written);
    assertThat(SearchFixture.titles(fromSnapshot))
        .startsWith("Invoice 7 came back, and so did invoice 8")
        .doesNotContain("Invoice 7");
    IndexResidue.erase(search.store.database(), search.cache);
    assertThat(file).doesNotExist();
    assertThat(fromSnapshot).isEqualTo(askAnew(NOTES));
  }

  @Test
  void oneThatIsDamagedIsWrittenAgain() throws IOException {
    SearchResults expected = askAnew(NOTES);
    byte[] sound = Files.readAllBytes(file);
    byte[] flipped = sound.clone();
    flipped[100] ^= 1;

    for (byte[] damaged : List.of(new byte[0], Arrays.copyOf(sound, sound.length - 1), flipped)) {
      Files.write(file, damaged);

      assertThat(askAnew(NOTES)).isEqualTo(expected);
      assertThat(file).hasBinaryContent(sound);
    }
  }

  @Test
  void oneOfAnotherHistoryIsNotBelieved() {
    search
        .store
        .database()
        .write(
            sql ->
                sql.update("UPDATE change SET at = at + 1")
                    + sql.update("UPDATE memory SET kind = 'task' WHERE number > 5"));

    assertThat(askAnew(NOTES).total()).isEqualTo(5);
  }

  @Test
  void onlyTheLatestFiltersKeepOne() throws IOException {
    for (int i = 0; i <= ScopeSnapshots.MAX_FILES; i++) {
      askAnew(Filter.number(-i).negate());
    }

    assertThat(files()).hasSize(ScopeSnapshots.MAX_FILES);
  }

  private List<Path> files() throws IOException {
    return Folders.list(search.cache.resolve("scopes"));
  }

  private SearchResults askAnew(Filter filter) {
    return search
        .anotherEngine(Checkpoints.NONE)
        .find("invoice 7 8", SearchMode.KEYWORD, filter, 0, 10);
  }
}
