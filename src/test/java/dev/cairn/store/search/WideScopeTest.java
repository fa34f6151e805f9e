package dev.cairn.store.search;

import static dev.cairn.store.search.SearchFixture.note;
import static dev.cairn.store.search.SearchFixture.titles;
import static dev.cairn.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.model.Memory;
import dev.cairn.model.Space;
import dev.cairn.store.embedding.Embedding;
import dev.cairn.store.embedding.EncodedMemory;
import dev.cairn.store.sql.Filter;
import dev.cairn.store.sql.TestStore;
import dev.cairn.store.sql.postgres.PostgresDatabase;
import dev.cairn.store.sql.postgres.PostgresVectorCache;
import dev.cairn.testing.PostgresServer;
import dev.cairn.testing.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A scope too wide to scan must answer as a narrow one does. */
@Tag("slow")
@ExtendWith(TestDatabase.class)
class WideScopeTest {
  private SearchFixture fixture;
  private SearchEngine wide;

  @BeforeEach
  void open(@TempDir Path directory) {
    fixture = new SearchFixture(directory);
    wide = fixture.wideEngine();
  }

  @AfterEach
  void close() {
    fixture.close();
  }

  @Test
  void findsTheSameInEveryModeAsTheStoreChanges() {
    Memory money = fixture.save("Money is stored as integer cents");
    Memory npm = fixture.save("We install packages with npm");
    fixture.saveBackground(60);
    assertThat(wide.find("login form", SearchMode.HYBRID, Filter.ANY, 0, 1).notices())
        .singleElement()
        .asString()
        .contains("partial");
    fixture.embedAll();
    List<Runnable> changes =
        List.of(
            () -> fixture.save(note("Switched to pnpm").supersedes(List.of(npm.id()))),
            () -> fixture.update(money.withDeleted(true)),
            () -> fixture.save("Prices are kept in whole pennies"));

    for (Runnable change : changes) {
      change.run();
      for (String query :
          List.of("currency representation", "npm", "uploader times out", "integer c")) {
        for (SearchMode mode : SearchMode.values()) {
          SearchResults found = wide.find(query, mode, Filter.ANY, 0, 3);
          assertThat(found)
              .as("%s, %s", query, mode)
              .isEqualTo(fixture.engine.find(query, mode, Filter.ANY, 0, 3));
        }
      }
    }
    assertThat(titles(wide.find("currency representation", SearchMode.SEMANTIC, Filter.ANY, 0, 3)))
        .containsExactly("Prices are kept in whole pennies");
    assertThat(wide.neighbours(fixture.save("The login form times out under stress"), Filter.ANY))
        .map(Memory::displayTitle)
        .contains("The login form times out under load");
  }

  @Test
  void theGraphIsWalkedPastAnyNumberOfNearerMemoriesThatTheFilterRefuses() {
    Random random = new Random(5);
    float[] query = near(new float[100], 1, random);
    Space mine = Space.project("mine");
    List<Memory> nearer =
        fixture.saveAll(
            TestStore.APP, IntStream.range(0, 1500).mapToObj(i -> "Theirs " + i).toList());
    List<Memory> own =
        fixture.saveAll(mine, IntStream.range(0, 300).mapToObj(i -> "Mine " + i).toList());
    Map<Long, EncodedMemory> vectors = new HashMap<>();
    nearer.forEach(memory -> vectors.put(Passages.key(memory), encoded(near(query, 0.8, random))));
    own.forEach(memory -> vectors.put(Passages.key(memory), encoded(near(query, 3, random))));
    PostgresVectorCache cache =
        new PostgresVectorCache((PostgresDatabase) fixture.store.database(), "made up");
    cache.put(vectors);

    assertThat(cache.nearest(query, Filter.in(mine), 50))
        .hasSize(50)
        .isSubsetOf(own.stream().map(Memory::number).toList());
    fixture.close();
    eventually(
        () ->
            assertThat(
                    PostgresServer.execute(
                        TestDatabase.url().orElseThrow(),
                        "SELECT idx_scan > 0 FROM pg_stat_user_indexes WHERE indexrelname LIKE 'search_graph%'"))
                .containsExactly("t"));
  }

  @Test
  void aVectorGoesAfterTwoSweepsWithoutItsText() {
    Memory gone = fixture.save("Soon forgotten");
    Memory kept = fixture.save("Kept");
    EncodedMemory vector = encoded(new float[] {1, 2, 3});
    PostgresVectorCache cache =
        new PostgresVectorCache((PostgresDatabase) fixture.store.database(), "made up");
    List<Long> keys = List.of(Passages.key(gone), Passages.key(kept));
    cache.put(Map.of(keys.get(0), vector, keys.get(1), vector));
    fixture.update(gone.withDeleted(true));
    Instant now = Instant.parse("2026-03-04T10:15:00Z");

    cache.sweep(List::of, now);
    cache.sweep(List::of, now.plusSeconds(60));
    assertThat(cache.present(keys)).hasSize(2);

    cache.sweep(List::of, now.plus(Duration.ofDays(2)));
    assertThat(cache.present(keys)).containsExactly(keys.get(1));
  }

  private static float[] near(float[] centre, double spread, Random random) {
    float[] vector = centre.clone();
    for (int i = 0; i < vector.length; i++) {
      vector[i] += (float) (spread * random.nextGaussian());
    }
    return vector;
  }

  private static EncodedMemory encoded(float[] vector) {
    return EncodedMemory.of(List.of(new Embedding(vector)));
  }

  @Test
  void theSampleIsOfTheScopeAndIsTheSameInBothForms() {
    fixture.saveAll(
        TestStore.APP,
        IntStream.range(0, 5 * ScopeSample.SIZE).mapToObj(i -> "Invoice " + i).toList());
    Filter later =
        Filter.LIVE.and(Filter.numbers(LongStream.range(0, 100).boxed().toList()).negate());

    List<Long> listed =
        fixture
            .store
            .database()
            .read(
                sql ->
                    ScopeSample.of(ListedScope.read(sql, later, Integer.MAX_VALUE).orElseThrow()));
    List<Long> paged =
        fixture.store.database().read(sql -> ScopeSample.of(PagedScope.read(sql, later)));

    assertThat(paged)
        .isEqualTo(listed)
        .hasSizeBetween(ScopeSample.SIZE, 2 * ScopeSample.SIZE)
        .allMatch(number -> number >= 100);
  }
}
