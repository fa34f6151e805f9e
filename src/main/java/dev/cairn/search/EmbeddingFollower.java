package dev.cairn.search;

import dev.cairn.base.Checkpoints;
import dev.cairn.base.Failure;
import dev.cairn.base.Log;
import dev.cairn.base.ProcessLock;
import dev.cairn.base.Progress;
import dev.cairn.store.ChangeLog;
import dev.cairn.store.Database;
import dev.cairn.store.Follower;
import dev.cairn.store.MemoryTable;
import dev.cairn.store.Revision;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Embeds the live memories that the cache lacks, newest first.
 *
 * <p>It stores no cursor: the cache itself is the record of what is done, so neither a crash nor a
 * rebuild nor the loss of the cache can make it skip a memory. A fault of the model or the cache
 * ends a run without an exception; it is logged and shows in the status, and the next run tries
 * again.
 */
final class EmbeddingFollower implements Follower {
  static final String NAME = "Embeddings";
  private static final int BATCH_SIZE = 16;
  private static final Duration LOCK_PATIENCE = Duration.ofMillis(200);

  /** Everything up to a revision was in one generation of the cache. */
  private record Done(Revision revision, long generation) {}

  private record Waiting(long number, long key) {}

  private final Database database;
  private final Model model;
  private final VectorCache cache;
  private final VectorIndex index;
  private final Path lockFile;
  private final Checkpoints checkpoints;
  private volatile @Nullable Done done;
  private volatile @Nullable String reportedFault;

  EmbeddingFollower(
      Database database,
      Model model,
      VectorCache cache,
      VectorIndex index,
      Path lockFile,
      Checkpoints checkpoints) {
    this.database = database;
    this.model = model;
    this.cache = cache;
    this.index = index;
    this.lockFile = lockFile;
    this.checkpoints = checkpoints;
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public void catchUp(Progress progress, BooleanSupplier stop) {
    try {
      Done goal = new Done(database.read(ChangeLog::revision), cache.generation());
      if (goal.equals(done)) {
        return;
      }
      List<Waiting> waiting = uncached(changedSince(done, goal));
      if (waiting.isEmpty() || embedInTurn(waiting, progress, stop)) {
        done = goal;
        sweep();
      }
      reportedFault = null;
    } catch (Failure e) {
      if (!e.getMessage().equals(model.fault())) {
        index.noteCacheFault(e);
      }
      if (!e.getMessage().equals(reportedFault)) {
        reportedFault = e.getMessage();
        Log.warn("Some memories are found by keyword only. " + e.getMessage());
      }
    }
  }

  private List<Waiting> changedSince(@Nullable Done earlier, Done goal) {
    boolean holds =
        earlier != null
            && earlier.generation() == goal.generation()
            && earlier.revision().epoch().equals(goal.revision().epoch());
    return changedAfter(earlier != null && holds ? earlier.revision().seq() : -1);
  }

  private List<Waiting> changedAfter(long seq) {
    return database.read(
        sql ->
            sql.list(
                "SELECT m.number, e.text_key FROM memory m JOIN search_entry e ON e.number = m.number WHERE m.seq > ? ORDER BY m.seq DESC, m.number DESC",
                row -> new Waiting(row.getLong(1), row.getLong(2)),
                seq));
  }

  /** One memory for each text that the cache lacks. */
  private List<Waiting> uncached(List<Waiting> memories) {
    Set<Long> seen = new HashSet<>(cache.present(keys(memories)));
    List<Waiting> uncached = new ArrayList<>();
    for (Waiting memory : memories) {
      if (seen.add(memory.key())) {
        uncached.add(memory);
      }
    }
    return uncached;
  }

  /** One process works at a time, so that the others neither repeat it nor load the model. */
  private boolean embedInTurn(List<Waiting> waiting, Progress progress, BooleanSupplier stop) {
    ProcessLock lock = new ProcessLock(lockFile);
    while (!stop.getAsBoolean() && !Thread.currentThread().isInterrupted()) {
      Optional<ProcessLock.Held> turn = lock.tryAcquire(LOCK_PATIENCE);
      if (turn.isPresent()) {
        try (ProcessLock.Held held = turn.get()) {
          return embed(uncached(waiting), progress, stop);
        }
      }
    }
    return false;
  }

  private boolean embed(List<Waiting> waiting, Progress progress, BooleanSupplier stop) {
    int handled = 0;
    while (handled < waiting.size() && !stop.getAsBoolean()) {
      progress.report(NAME, handled, waiting.size());
      checkpoints.reached("embedding.started");
      Map<Long, Encoded> batch = new HashMap<>();
      do {
        Waiting next = waiting.get(handled++);
        // A memory that has changed since belongs to a later run.
        database
            .read(sql -> MemoryTable.byNumber(sql, next.number()))
            .filter(memory -> Passages.key(memory) == next.key())
            .ifPresent(memory -> batch.put(next.key(), model.encode(memory)));
      } while (handled < waiting.size() && batch.size() < BATCH_SIZE && !stop.getAsBoolean());
      checkpoints.reached("embedding.computed");
      index.save(batch);
      checkpoints.reached("embedding.stored");
    }
    if (handled > 0 && handled == waiting.size()) {
      progress.report(NAME, handled, handled);
    }
    return handled == waiting.size();
  }

  private void sweep() {
    Instant now = Instant.now();
    if (database.isWritable() && cache.needsSweep(now)) {
      cache.sweep(keys(changedAfter(-1)), now);
    }
  }

  private static List<Long> keys(List<Waiting> memories) {
    List<Long> keys = new ArrayList<>(memories.size());
    for (Waiting memory : memories) {
      keys.add(memory.key());
    }
    return keys;
  }
}
