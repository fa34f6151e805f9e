package dev.cairn.recall;

import dev.cairn.access.AccessPolicy;
import dev.cairn.access.Caller;
import dev.cairn.base.Progress;
import dev.cairn.memory.MemoryView;
import dev.cairn.model.Memory;
import dev.cairn.model.Status;
import dev.cairn.stale.Doubt;
import dev.cairn.stale.WorkingCopy;
import dev.cairn.store.Database;
import dev.cairn.store.Filter;
import dev.cairn.store.MemoryTable;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the memories in force that a person should look at again. */
public final class Reviewer {
  private final Database database;
  private final AccessPolicy policy;
  private final Finder finder;
  private final Clock clock;

  public Reviewer(Database database, AccessPolicy policy, Finder finder, Clock clock) {
    this.database = database;
    this.policy = policy;
    this.finder = finder;
    this.clock = clock;
  }

  /** Why a memory is up for review, the most pressing first. */
  public enum Concern {
    STALE,
    DUPLICATES,
    TASKS
  }

  /**
   * A memory, and all that speaks against it.
   *
   * @param newer a later memory that says nearly the same, or may contradict it
   */
  public record Item(
      MemoryView view, List<Concern> concerns, List<Doubt> doubts, @Nullable MemoryView newer) {}

  /**
   * Those within a scope that have any of the concerns: by their first concern, and then the oldest
   * first.
   */
  public List<Item> items(
      Caller caller, Filter scope, Set<Concern> concerns, WorkingCopy code, Progress progress) {
    Filter readable = policy.readable(caller);
    // Linked files are their owner's to tidy.
    Filter filter = Filter.CURRENT.and(scope).and(Filter.LINKED.negate()).and(readable);
    List<Long> numbers = database.read(sql -> MemoryTable.numbers(sql, filter));
    Set<Long> oldTasks =
        concerns.contains(Concern.TASKS)
            ? Set.copyOf(
                database.read(
                    sql -> MemoryTable.numbers(sql, filter.and(Briefing.oldTasks(clock)))))
            : Set.of();
    List<Item> items = new ArrayList<>();
    for (int done = 0; done < numbers.size(); done++) {
      progress.report("Reviewing", done, numbers.size());
      long number = numbers.get(done);
      Memory memory = database.read(sql -> MemoryTable.byNumber(sql, number)).orElse(null);
      if (memory == null || memory.content().status() == Status.DONE) {
        continue;
      }
      List<Doubt> doubts = concerns.contains(Concern.STALE) ? code.doubts(memory) : List.of();
      MemoryView newer = concerns.contains(Concern.DUPLICATES) ? newerTwin(caller, memory) : null;
      List<Concern> found =
          concerns.stream()
              .sorted()
              .filter(
                  concern ->
                      switch (concern) {
                        case STALE -> isStale(memory, doubts);
                        case DUPLICATES -> newer != null;
                        case TASKS -> oldTasks.contains(number);
                      })
              .toList();
      if (!found.isEmpty()) {
        items.add(
            new Item(
                database.read(sql -> MemoryView.of(sql, readable, memory)), found, doubts, newer));
      }
    }
    progress.report("Reviewing", numbers.size(), numbers.size());
    items.sort(Comparator.comparing(item -> item.concerns().get(0)));
    return items;
  }

  /** A memory that waits for its branch needs no decision. */
  private static boolean isStale(Memory memory, List<Doubt> doubts) {
    return doubts.stream().anyMatch(doubt -> !doubt.concernsBranch())
        || Briefing.isLeftBehind(memory, doubts);
  }

  /** Confirming the older of two says that both are wanted. */
  private @Nullable MemoryView newerTwin(Caller caller, Memory memory) {
    Instant confirmed = memory.origin().confirmedAt();
    Comparator<Memory> byAge =
        Comparator.comparing(Memory::createdAt).thenComparing(Memory::number);
    return finder.neighbours(caller, memory).stream()
        .filter(other -> byAge.compare(other.memory(), memory) > 0)
        // A decision that came of a failed attempt, or an attempt that worked at last, repeats
        // nothing.
        .filter(other -> other.memory().content().kind() == memory.content().kind())
        .filter(other -> other.memory().content().status() == memory.content().status())
        .filter(other -> confirmed == null || confirmed.isBefore(other.memory().createdAt()))
        .findFirst()
        .orElse(null);
  }
}
