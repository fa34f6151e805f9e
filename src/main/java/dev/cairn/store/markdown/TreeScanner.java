package dev.cairn.store.markdown;

import dev.cairn.model.base.Checkpoints;
import dev.cairn.model.base.Failure;
import dev.cairn.model.base.Log;
import dev.cairn.model.base.ProcessLock;
import dev.cairn.model.base.Progress;
import dev.cairn.model.folders.FileSnapshot;
import dev.cairn.model.folders.FolderListing;
import dev.cairn.store.access.Caller;
import dev.cairn.store.commit.Committer;
import dev.cairn.store.commit.PendingChange;
import dev.cairn.store.history.BranchMove;
import dev.cairn.store.history.Checkout;
import dev.cairn.store.sealing.SealingKey;
import dev.cairn.store.sql.ChangeLog;
import dev.cairn.store.sql.Database;
import dev.cairn.store.sql.KnownFileTable;
import dev.cairn.store.sql.KnownFileTable.KnownFile;
import dev.cairn.store.sql.StateTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * The tree, inwards: finds the files that differ from the record, and commits them as edits by
 * hand.
 */
final class TreeScanner {
  /** Set from when a database is made beside existing files until all of them have been read. */
  static final String REBUILDING = "tree.rebuilding";

  /** The client that edits by hand are recorded under. */
  static final String CLIENT = "file";

  /** A copy or a script that spoils files takes a while, and a watcher sees it in parts. */
  private static final Duration AFTERMATH = Duration.ofSeconds(5);

  /** Long enough for a program to fill a file that it has just emptied, or to move HEAD. */
  private static final Duration SETTLING = Duration.ofMillis(100);

  private static final int ATTEMPTS = 10;
  private static final int BATCH_FILES = 250;
  private static final long BATCH_BYTES = 4 << 20;

  private final Database database;
  private final Committer committer;
  private final TreeFiles files;
  private final FileFollower follower;
  private final FollowedBranch branch;
  private final NumberLedger numbers;
  private final FolderTimes folders;
  private final TreeMarker marker;
  private final SealingKey key;
  private final ProcessLock lock;
  private final Clock clock;
  private final Checkpoints checkpoints;
  private final Caller editor;
  private volatile boolean rebuilt;
  private volatile boolean waiting;
  private volatile boolean scanned;
  private volatile Instant lastAccident = Instant.EPOCH;

  TreeScanner(
      Database database,
      Committer committer,
      TreeFiles files,
      FileFollower follower,
      FollowedBranch branch,
      TreeMarker marker,
      SealingKey key,
      ProcessLock lock,
      Clock clock,
      Checkpoints checkpoints) {
    this.database = database;
    this.committer = committer;
    this.files = files;
    this.follower = follower;
    this.branch = branch;
    this.numbers = new NumberLedger(database, files.root());
    this.folders = new FolderTimes(database, files.root());
    this.marker = marker;
    this.key = key;
    this.lock = lock;
    this.clock = clock;
    this.checkpoints = checkpoints;
    this.editor = new Caller(marker.owner(), CLIENT, "files", true);
  }

  boolean isRebuilding() {
    if (!rebuilt) {
      rebuilt = database.read(sql -> StateTable.get(sql, REBUILDING)).isEmpty();
    }
    return !rebuilt;
  }

  /** Whether a scan was put off because of Git, whose finishing may change no file. */
  boolean isWaiting() {
    return waiting;
  }

  /** Whether this process has looked through the tree, or tried to. */
  boolean hasScanned() {
    return scanned;
  }

  void scan(boolean everyFile, Progress progress, BooleanSupplier stop) {
    try {
      if (database.isWritable()) {
        scanOrRebuild(everyFile, progress, stop);
      }
    } finally {
      scanned = true;
    }
  }

  private void scanOrRebuild(boolean everyFile, Progress progress, BooleanSupplier stop) {
    if (isRebuilding()) {
      rebuild(progress, stop);
      return;
    }
    waiting = true;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      FollowedBranch.Position position = branch.position();
      if (branch.pause(position).isPresent()) {
        return;
      }
      if (tryScan(position, everyFile, progress, stop)) {
        waiting = false;
        return;
      }
      LockSupport.parkNanos(SETTLING.toNanos());
    }
  }

  /** False, with nothing taken in, if a Git command was changing the files meanwhile. */
  private boolean tryScan(
      FollowedBranch.Position position,
      boolean everyFile,
      Progress progress,
      BooleanSupplier stop) {

    long head = database.read(ChangeLog::head);
    boolean level = follower.behind() == 0;
    TreeDifference survey = TreeDifference.of(database, files.root(), everyFile);
    if (level
        && !everyFile
        && survey.isQuiet()
        && !position.hasMoved()
        && hasMarker()
        && numbers.exists()) {
      folders.record(survey.listing());
      return true;
    }
    BranchMove move = position.move();
    try (ProcessLock.Held held = lock.acquire(MarkdownTree.PATIENCE)) {
      follower.catchUp();
      if (!level || head != database.read(ChangeLog::head)) {
        survey = TreeDifference.of(database, files.root(), everyFile);
      }
      survey.listing().leftovers().forEach(TreeScanner::discard);
      Optional<FileAccident> accident = detect(survey, position, move);
      if (!survey.isQuiet()
          && !isStill(position, accident.isPresent() || !survey.vanished().isEmpty())) {
        return false;
      }
      if (accident.isPresent()) {
        FileAccident found = accident.get();
        restore(found);
        // What has gone since it was judged waits for the next scan.
        survey = TreeDifference.of(database, files.root(), everyFile).believing(found.spared());
      }
      if (everyFile || accident.isPresent() || !numbers.exists()) {
        numbers.write();
      }
    }
    // Cairn's own commits may lag behind the files, and the log makes up for that.
    boolean byOthers =
        position.seen() == null || position.hasUsedGit() || move.kind() == BranchMove.Kind.REPLACED;
    boolean branchLacksFiles = byOthers && lacksFiles(move);
    if (takeInAll(survey.changed(), survey, move, progress, stop)) {
      folders.record(survey.listing());
      if (position.hasMoved()) {
        database.note(
            sql -> {
              branch.takenIn(sql, position);
              if (branchLacksFiles) {
                StateTable.set(sql, GitFollower.NEEDS_SNAPSHOT, true);
              }
            });
      }
      if (everyFile) {
        levelPacks(progress, stop);
      }
    }
    return true;
  }

  private Optional<FileAccident> detect(
      TreeDifference survey, FollowedBranch.Position position, BranchMove move) {

    return database.read(
        sql ->
            new AccidentDetector(sql, files, position, move)
                .detect(survey, hasMarker(), isInAftermath()));
  }

  private boolean isInAftermath() {
    return Duration.between(lastAccident, clock.instant()).abs().compareTo(AFTERMATH) < 0;
  }

  /**
   * Whether no Git command has been at the files since a position was read. A new commit matters
   * only where a {@code verdict} rests on what was committed.
   */
  private boolean isStill(FollowedBranch.Position position, boolean verdict) {
    if (Checkout.isChanging(files.root())) {
      return false;
    }
    FollowedBranch.Position later = branch.position();
    return branch.pause(later).isEmpty()
        && (later.now().equals(position.now())
            || !verdict
            || (!position.hasMoved() && !later.hasMoved()));
  }

  private void restore(FileAccident accident) {
    if (!accident.spoilt().isEmpty()) {
      lastAccident = clock.instant();
    }
    // A file that was only caught being saved has other bytes by then, and is left alone.
    if (accident.spoilt().keySet().stream().anyMatch(this::isJustWritten)) {
      LockSupport.parkNanos(SETTLING.toNanos());
    }
    TreeRestorer.restore(database, files, marker, accident, clock, checkpoints);
  }

  private boolean isJustWritten(String location) {
    long age =
        System.currentTimeMillis()
            - files.root().resolve(location.substring(1)).toFile().lastModified();
    return Math.abs(age) < SETTLING.toMillis();
  }

  /** Whether a person has moved the branch to where it does not have the files as they are. */
  private boolean lacksFiles(BranchMove move) {
    try {
      for (String path : move.blobs().keySet()) {
        if (FolderListing.isMarkdown(path)
            && !move.gave(path, files.read("/" + path).map(FileSnapshot::bytes).orElse(null))) {
          return true;
        }
      }
      return move.kind() == BranchMove.Kind.REPLACED;
    } catch (IOException e) {
      return true;
    }
  }

  /** Fills a new database from whatever files there are. */
  private void rebuild(Progress progress, BooleanSupplier stop) {
    TreeDifference survey;
    try (ProcessLock.Held held = lock.acquire(MarkdownTree.PATIENCE)) {
      follower.catchUp();
      if (!hasMarker()) {
        restore(FileAccident.WIPE);
      }
      if (database.read(ChangeLog::head) == 0) {
        numbers.reserve();
      }
      survey = TreeDifference.of(database, files.root(), false);
      survey.listing().leftovers().forEach(TreeScanner::discard);
    }
    if (takeInAll(RebuildOrder.of(files, survey.changed()), survey, BranchMove.NONE, progress, stop)
        && levelPacks(progress, stop)) {
      FollowedBranch.Position position = branch.position();
      waiting = branch.pause(position).isPresent();
      database.note(
          sql -> {
            StateTable.remove(sql, REBUILDING);
            if (!waiting) {
              branch.takenIn(sql, position);
            }
          });
    }
  }

  /** Removals come last, by when a moved file has been met in its new place. */
  private boolean takeInAll(
      List<String> changed,
      TreeDifference survey,
      BranchMove move,
      Progress progress,
      BooleanSupplier stop) {
    List<String> locations = new ArrayList<>(changed);
    Map<String, KnownFile> vanished = new HashMap<>();
    for (KnownFile file : survey.vanished()) {
      locations.add(file.location());
      vanished.put(file.hash(), file);
    }
    return takeInBatches(locations, vanished, move, progress, stop);
  }

  /**
   * Takes in whichever of these files differ from the record. Only a whole scan can tell what a
   * missing file means.
   */
  void takeIn(Set<String> locations, BooleanSupplier stop) {
    if (!database.isWritable()) {
      return;
    }
    List<String> changed = new ArrayList<>();
    boolean needsScan = isRebuilding();
    for (String location : locations) {
      Optional<KnownFile> known = database.read(sql -> KnownFileTable.get(sql, location));
      try {
        Optional<FileSnapshot> file = files.read(location);
        needsScan |=
            FileLocations.isCard(location)
                ? !file.map(FileSnapshot::hash).equals(known.map(KnownFile::hash))
                : file.isEmpty() && known.isPresent();
        if (file.isPresent()
            && !TreeDifference.isConflictCopy(location)
            && !known.map(KnownFile::hash).equals(Optional.of(file.get().hash()))) {
          changed.add(location);
        }
      } catch (IOException e) {
        Log.debug("reading " + location + ": " + e);
      }
    }
    if (needsScan || waiting || (!changed.isEmpty() && isDoubtful(changed))) {
      scan(false, Progress.NONE, stop);
    } else {
      takeInBatches(changed, Map.of(), BranchMove.NONE, Progress.NONE, stop);
    }
  }

  private boolean isDoubtful(List<String> changed) {
    FollowedBranch.Position position = branch.position();
    return position.hasMoved()
        || branch.pause(position).isPresent()
        || Checkout.isChanging(files.root())
        || database.read(
            sql -> new AccidentDetector(sql, files, position, BranchMove.NONE).doubts(changed));
  }

  /** Each batch takes the lock anew, so that writers get their turns. False if stopped early. */
  private boolean takeInBatches(
      List<String> locations,
      Map<String, KnownFile> vanished,
      BranchMove move,
      Progress progress,
      BooleanSupplier stop) {
    int done = 0;
    while (done < locations.size() && !stop.getAsBoolean()) {
      List<String> rest = locations.subList(done, locations.size());
      try (ProcessLock.Held held = lock.acquire(MarkdownTree.PATIENCE)) {
        follower.catchUp();
        done += committer.commit(editor, change -> takeInBatch(change, rest, vanished, move));
        follower.catchUp();
      }
      progress.report("Reading files", done, locations.size());
    }
    return done == locations.size();
  }

  private int takeInBatch(
      PendingChange change,
      List<String> locations,
      Map<String, KnownFile> vanished,
      BranchMove move) {
    // Another process may have committed since; inside this transaction, none can.
    follower.catchUp();
    HandEditIntake intake = new HandEditIntake(change, files, key, vanished, move, hasMarker());
    int taken = 0;
    while (taken < Math.min(locations.size(), BATCH_FILES) && intake.bytesTaken() < BATCH_BYTES) {
      intake.take(locations.get(taken++));
    }
    if (!isRebuilding()) {
      // A checkout that began meanwhile undoes the whole batch.
      branch.requireNotPaused();
    }
    return taken;
  }

  /** Packs never change, so only a rebuild looks at their files. False if stopped early. */
  private boolean levelPacks(Progress progress, BooleanSupplier stop) {
    PackIntake intake = new PackIntake(database, committer, editor, files.root(), clock);
    List<String> locations = intake.list();
    for (int i = 0; i < locations.size(); i++) {
      if (stop.getAsBoolean()) {
        return false;
      }
      try (ProcessLock.Held held = lock.acquire(MarkdownTree.PATIENCE)) {
        follower.catchUp();
        intake.take(locations.get(i));
      }
      progress.report("Reading asset packs", i + 1, locations.size());
    }
    try (ProcessLock.Held held = lock.acquire(MarkdownTree.PATIENCE)) {
      follower.catchUp();
      new PackFiles(database, files.root()).restore();
    } catch (IOException e) {
      throw Failure.io("restore the asset packs in " + files.root(), e);
    }
    return true;
  }

  private boolean hasMarker() {
    return TreeMarker.read(files.root()).isPresent();
  }

  private static void discard(Path leftover) {
    try {
      Files.deleteIfExists(leftover);
    } catch (IOException e) {
      Log.debug("removing " + leftover + ": " + e);
    }
  }
}
