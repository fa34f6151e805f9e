package dev.cairn.store.markdown;

import dev.cairn.model.Memory;
import dev.cairn.model.base.Failure;
import dev.cairn.model.base.Log;
import dev.cairn.model.base.Progress;
import dev.cairn.model.folders.FolderWatcher;
import dev.cairn.store.commit.FileMirror;
import dev.cairn.store.sql.Database;
import dev.cairn.store.sql.KnownFileTable;
import dev.cairn.store.sql.KnownFileTable.KnownFile;
import dev.cairn.store.sql.MemoryTable;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The scan with which a process finds what was edited while none was watching. Its time grows with
 * the store, so a question waits for it only if there is a sign that the answer would differ.
 * Thread-safe.
 */
final class FirstScan {
  /** How long the scan is put off unless something waits for it. A start needs the processors. */
  private static final Duration DELAY = Duration.ofSeconds(1);

  private static final Duration PATIENCE = Duration.ofMillis(1500);

  /** The scan of so many files takes a few hundredths of a second, so a server always waits. */
  static final int FEW_MEMORIES = 1_000;

  private final Database database;
  private final TreeFiles files;
  private final FolderTimes folders;
  private final TreeScanner scanner;
  private final AtomicBoolean foldersChecked = new AtomicBoolean();
  private volatile @Nullable FolderWatcher watcher;

  FirstScan(Database database, TreeFiles files, FolderTimes folders, TreeScanner scanner) {
    this.database = database;
    this.files = files;
    this.folders = folders;
    this.scanner = scanner;
  }

  /** Leaves the scan to a watcher. */
  FolderWatcher startWatching(FolderWatcher.Listener listener) {
    FolderWatcher started = FolderWatcher.start(files.root(), listener, DELAY);
    watcher = started;
    return started;
  }

  /** A process that does not watch has nothing to wait for. */
  void await() {
    FolderWatcher watching = watcher;
    if (watching != null) {
      watching.awaitFirstLook(PATIENCE);
    }
  }

  /** As {@link FileMirror#answer}. */
  <T> T answer(
      Supplier<T> question, Function<T, List<Memory>> shown, BooleanSupplier mayBeMissing) {
    if (!isPending()) {
      return question.get();
    }
    if ((watcher != null && (isSmall() || scanner.isRebuilding() || mayBeMissing.getAsBoolean()))
        || (!foldersChecked.getAndSet(true) && !folders.areAsRecorded())) {
      scanNow();
    }
    boolean early = isPending();
    T answer = question.get();
    Set<String> edited = early ? edited(shown.apply(answer)) : Set.of();
    if (edited.isEmpty()) {
      return answer;
    }
    attempt(() -> scanner.takeIn(edited, deadline()));
    return question.get();
  }

  private boolean isPending() {
    return !scanner.hasScanned() && database.isWritable();
  }

  private boolean isSmall() {
    return database.read(MemoryTable::nextNumber) <= FEW_MEMORIES;
  }

  private void scanNow() {
    if (watcher != null) {
      await();
    } else if (!scanner.isRebuilding()) {
      attempt(() -> scanner.scan(false, Progress.NONE, deadline()));
    }
  }

  /** The locations of those memories whose files do not have the size and time on record. */
  private Set<String> edited(List<Memory> memories) {
    return database.read(
        sql -> {
          Set<String> edited = new TreeSet<>();
          for (Memory memory : memories) {
            KnownFile known = KnownFileTable.get(sql, FileLocations.of(memory)).orElse(null);
            if (known != null && !files.isAsKnown(known)) {
              edited.add(known.location());
            }
          }
          return edited;
        });
  }

  /** After a fault, the answer is as the database has it. */
  private static void attempt(Runnable takingIn) {
    try {
      takingIn.run();
    } catch (Failure e) {
      Log.debug("taking in edits: " + e.getMessage());
    }
  }

  private static BooleanSupplier deadline() {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    return () -> System.nanoTime() - deadline > 0;
  }
}
