package dev.cairn.store.markdown;

import static java.util.Objects.requireNonNull;

import dev.cairn.model.Memory;
import dev.cairn.model.MemoryId;
import dev.cairn.model.MemoryPath;
import dev.cairn.model.base.Checkpoints;
import dev.cairn.model.base.Failure;
import dev.cairn.model.base.Log;
import dev.cairn.model.base.ProcessLock;
import dev.cairn.model.base.Progress;
import dev.cairn.model.folders.ConflictCopies;
import dev.cairn.model.folders.FolderListing;
import dev.cairn.model.folders.FolderWatcher;
import dev.cairn.model.result.TreeReport;
import dev.cairn.store.commit.Committer;
import dev.cairn.store.commit.FileMirror;
import dev.cairn.store.sealing.SealingKey;
import dev.cairn.store.sql.Database;
import dev.cairn.store.sql.Follower;
import dev.cairn.store.sql.KnownFileTable;
import dev.cairn.store.sql.KnownFileTable.KnownFile;
import dev.cairn.store.sql.Sql;
import dev.cairn.store.sql.StateTable;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Keeps the Markdown files and the database in step. Safe for any number of threads and processes.
 */
public final class MarkdownTree implements FileMirror, Follower {
  /** How long to wait for the tree's lock. */
  static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Database database;
  private final TreeFiles files;
  private final FileFollower follower;
  private final TreeScanner scanner;
  private final FirstScan firstScan;
  private final FollowedBranch branch;
  private final ProcessLock lock;
  private final Checkpoints checkpoints;

  public MarkdownTree(
      Path root,
      TreeMarker marker,
      FollowedBranch branch,
      Database database,
      Committer committer,
      SealingKey key,
      ProcessLock lock,
      Clock clock,
      Checkpoints checkpoints) {
    this.database = database;
    this.files = new TreeFiles(root, clock);
    this.branch = branch;
    this.follower = new FileFollower(database, files, this::beforeWriting, checkpoints);
    this.scanner =
        new TreeScanner(
            database, committer, files, follower, branch, marker, key, lock, clock, checkpoints);
    this.firstScan = new FirstScan(database, files, new FolderTimes(database, root), scanner);
    this.lock = lock;
    this.checkpoints = checkpoints;
  }

  private void beforeWriting() {
    // A new database has nothing but the files, so it goes on with whatever is checked out.
    if (!isRebuilding()) {
      branch.requireNotPaused();
      if (database.read(sql -> AccidentDetector.seemsWiped(sql, files))) {
        TreeMarker.remove(files.root());
      }
    }
  }

  /** Marks a new database as one that is to be filled from the files. */
  public static void beginRebuild(Sql sql) {
    StateTable.set(sql, TreeScanner.REBUILDING, true);
  }

  @Override
  public boolean isRebuilding() {
    return scanner.isRebuilding();
  }

  @Override
  public void awaitRebuild() {
    if (isRebuilding()) {
      scan(false, Progress.NONE, () -> false);
    }
  }

  @Override
  public void awaitFirstScan() {
    firstScan.await();
  }

  @Override
  public <T> T answer(
      Supplier<T> question, Function<T, List<Memory>> shown, BooleanSupplier mayBeMissing) {
    return firstScan.answer(question, shown, mayBeMissing);
  }

  @Override
  public List<String> follow() {
    try {
      return writeFiles().stream()
          .map(
              copy ->
                  "An edit by hand came at the same moment, and is kept as "
                      + files.root()
                      + copy
                      + ".")
          .toList();
    } catch (Failure e) {
      return List.of(
          "The change is stored, but its Markdown file is not written yet; Cairn will try again. "
              + e.getMessage());
    }
  }

  @Override
  public String name() {
    return "The Markdown tree";
  }

  @Override
  public void catchUp(Progress progress, BooleanSupplier stop) {
    writeFiles();
  }

  private List<String> writeFiles() {
    if (follower.behind() == 0) {
      return List.of();
    }
    try (ProcessLock.Held held = lock.acquire(PATIENCE)) {
      return follower.catchUp();
    }
  }

  @Override
  public void refresh(MemoryPath path) {
    try {
      scanner.takeIn(Set.of(path.value()), () -> false);
    } catch (Failure e) {
      Log.debug("reading " + path + " from disk: " + e.getMessage());
    }
  }

  /** Takes in edits as they happen, beginning with a scan. {@code stop} ends long work early. */
  public FolderWatcher watch(BooleanSupplier stop) {
    return firstScan.startWatching(
        new FolderWatcher.Listener() {
          @Override
          public void touched(Set<String> places) {
            scanner.takeIn(places, stop);
          }

          @Override
          public void unknown() {
            scan(false, Progress.NONE, stop);
          }

          @Override
          public boolean isWaiting() {
            return scanner.isWaiting();
          }
        });
  }

  /**
   * Brings files and database level with each other, in both directions.
   *
   * @param everyFile whether to read even those whose size and time are as recorded
   */
  public void scan(boolean everyFile, Progress progress, BooleanSupplier stop) {
    scanner.scan(everyFile, progress, stop);
  }

  /**
   * Deletes every file of a forgotten memory, or the copies of another, and takes in no edit until
   * {@code then} has run.
   */
  public void erase(MemoryId id, Runnable then) {
    try (ProcessLock.Held held = lock.acquire(PATIENCE)) {
      follower.catchUp();
      EarlierFiles.erase(id, files, database);
      checkpoints.reached("purge: files erased");
      then.run();
    }
  }

  /** Makes a database that came from elsewhere write its whole log into an empty tree or mirror. */
  public static void startAfresh(Sql sql) {
    List.of(
            TreeScanner.REBUILDING,
            FileFollower.CURSOR,
            GitFollower.CURSOR,
            GitFollower.BUSY,
            GitFollower.NEEDS_SNAPSHOT,
            FollowedBranch.SEEN,
            FolderTimes.NAMES,
            FolderTimes.SUM,
            OneWayMirror.MARK)
        .forEach(name -> StateTable.remove(sql, name));
    RepairNotice.clear(sql);
    sql.update("DELETE FROM known_file WHERE location LIKE '/%'");
  }

  public TreeReport report() {
    FolderListing listing = FolderListing.of(files.root());
    Map<String, String> problems = new TreeMap<>(listing.obscured());
    Set<String> copies = new TreeSet<>();
    listing.files().keySet().stream().filter(ConflictCopies::isNamedSo).forEach(copies::add);
    for (KnownFile file : database.read(KnownFileTable::withProblems)) {
      if (file.location().startsWith("/") && ConflictCopies.isCopy(file.problem())) {
        copies.add(file.location());
      } else if (file.location().startsWith("/")) {
        problems.put(file.location(), requireNonNull(file.problem()));
      }
    }
    return new TreeReport(
        follower.behind(),
        problems,
        List.copyOf(copies),
        database.read(RepairNotice::all),
        branch.pause().orElse(null));
  }
}
