package dev.cairn.store.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.model.Content;
import dev.cairn.model.Kind;
import dev.cairn.model.base.Checkpoints;
import dev.cairn.store.search.SearchEngine;
import dev.cairn.testing.OnBothDatabases;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

class NewestNumbersTest {
  @OnBothDatabases
  void leavingOldMemoriesUnsortedChangesNoOrder(@TempDir Path directory) {
    Random random = new Random(21);
    try (TestStore store = new TestStore(directory);
        SearchEngine engine =
            new SearchEngine(store.database(), directory, Optional.empty(), Checkpoints.NONE)) {
      for (int second = 0; second < 12; second++) {
        store.addAll(
            engine.keywordIndex(),
            TestStore.APP,
            Collections.nCopies(5, Content.builder(Kind.NOTE).title("A note").build()));
      }
      for (int round = 0; round < 60; round++) {
        Filter among = some(random, 90);
        List<Filter> rare = Stream.generate(() -> some(random, 8)).limit(round % 3).toList();
        List<Filter> usual = List.of(some(random, 80), some(random, 70));
        List<Filter> all = Stream.concat(rare.stream(), usual.stream()).toList();
        int limit = 1 + random.nextInt(40);

        assertThat(
                store
                    .database()
                    .<List<Long>>read(
                        sql -> MemoryTable.newestNumbers(sql, among, rare, usual, limit)))
            .isNotEmpty()
            .isEqualTo(
                store
                    .database()
                    .<List<Long>>read(sql -> MemoryTable.newestNumbers(sql, among, all, limit)));
      }
    }
  }

  private static Filter some(Random random, int percent) {
    return Filter.numbers(
        LongStream.rangeClosed(1, 60)
            .filter(number -> random.nextInt(100) < percent)
            .boxed()
            .toList());
  }
}
