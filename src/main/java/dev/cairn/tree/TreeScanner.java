package dev.cairn.tree;

import dev.cairn.access.Caller;
import dev.cairn.base.Checkpoints;
import dev.cairn.base.Failure;
import dev.cairn.base.Log;
import dev.cairn.base.ProcessLock;
import dev.cairn.base.Progress;
import dev.cairn.change.Committer;
import dev.cairn.change.PendingChange;
import dev.cairn.disk.FileSnapshot;
import dev.cairn.seal.SealingKey;
import dev.cairn.store.ChangeLog;
import dev.cairn.store.Database;
import dev.cairn.store.KnownFileTable;
import dev.cairn.store.KnownFileTable.KnownFile;
import dev.cairn.store.StateTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * The tree, inwards: finds the files that differ from the record, and commits them as edits by
 * hand.
 */
final class TreeScanner {
  /** Set from when a database is made beside existing files until all of them have been read. */
  static final String REBUILDING = "tree.rebuilding";

  private static final int BATCH_FILES = 250;
  private static final long BATCH_BYTES = 4 << 20;

  private final Database database;
  private final Committer committer;
  private final TreeFiles files;
  private final FileFollower follower;
  private final TreeMarker marker;
  private final SealingKey key;
  private final ProcessLock lock;
  private final Clock clock;
  private final Checkpoints checkpoints;
  private final Caller editor;
  private volatile boolean rebuilt;

  TreeScanner(
      Database database,
      Committer committer,
      TreeFiles files,
      FileFollower follower,
      TreeMarker marker,
      SealingKey key,
      ProcessLock lock,
      Clock clock,
      Checkpoints checkpoints) {
    this.database = database;
    this.committer = committer;
    this.files = files;
    this.follower = follower;
    this.marker = marker;
    this.key = key;
    this.lock = lock;
    this.clock = clock;
    this.checkpoints = checkpoints;
    this.editor = new Caller(marker.owner(), "file", "files", true);
  }

  boolean isRebuilding() {
    if (!rebuilt) {
      rebuilt = database.read(sql -> StateTable.get(sql, REBUILDING)).isEmpty();
    }
    return !rebuilt;
  }

  void scan(boolean everyFile, Progress progress, BooleanSupplier stop) {
    if (!database.isWritable()) {
      return;
    }
    boolean rebuilding = isRebuilding();
    long head = database.read(ChangeLog::head);
    boolean level = follower.behind() == 0;
    TreeSurvey survey = TreeSurvey.of(database, files.root(), everyFile);
    if (level && !rebuilding && !everyFile && survey.isQuiet() && hasMarker()) {
      return;
    }
    try (ProcessLock.Held held = lock.acquire(MarkdownTree.PATIENCE)) {
      follower.catchUp();
      if (!level || head != database.read(ChangeLog::head)) {
        survey = TreeSurvey.of(database, files.root(), everyFile);
      }
      survey.listing().leftovers().forEach(TreeScanner::discard);
      if (survey.looksWiped() || !hasMarker()) {
        TreeRestorer.restore(database, files, marker, clock, checkpoints);
        survey = TreeSurvey.of(database, files.root(), everyFile);
      }
    }
    // Removals come last, by when a moved file has been met in its new place.
    List<String> locations =
        new ArrayList<>(rebuilding ? RebuildOrder.of(files, survey.changed()) : survey.changed());
    Map<String, KnownFile> vanished = new HashMap<>();
    for (KnownFile file : survey.vanished()) {
      locations.add(file.location());
      vanished.put(file.hash(), file);
    }
    boolean whole = takeInBatches(locations, vanished, progress, stop);
    if (whole && (rebuilding || everyFile) && levelPacks(progress, stop) && rebuilding) {
      database.note(sql -> StateTable.remove(sql, REBUILDING));
    }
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
            Locations.isCard(location)
                ? !file.map(FileSnapshot::hash).equals(known.map(KnownFile::hash))
                : file.isEmpty() && known.isPresent();
        if (file.isPresent()
            && !TreeSurvey.isConflictCopy(location)
            && !known.map(KnownFile::hash).equals(Optional.of(file.get().hash()))) {
          changed.add(location);
        }
      } catch (IOException e) {
        Log.debug("reading " + location + ": " + e);
      }
    }
    if (needsScan) {
      scan(false, Progress.NONE, stop);
    } else {
      takeInBatches(changed, Map.of(), Progress.NONE, stop);
    }
  }

  /** Each batch takes the lock anew, so that writers get their turns. False if stopped early. */
  private boolean takeInBatches(
      List<String> locations,
      Map<String, KnownFile> vanished,
      Progress progress,
      BooleanSupplier stop) {
    int done = 0;
    while (done < locations.size() && !stop.getAsBoolean()) {
      List<String> rest = locations.subList(done, locations.size());
      try (ProcessLock.Held held = lock.acquire(MarkdownTree.PATIENCE)) {
        follower.catchUp();
        done += committer.commit(editor, change -> takeInBatch(change, rest, vanished));
        follower.catchUp();
      }
      progress.report("Reading files", done, locations.size());
    }
    return done == locations.size();
  }

  private int takeInBatch(
      PendingChange change, List<String> locations, Map<String, KnownFile> vanished) {
    // Another process may have committed since; inside this transaction, none can.
    follower.catchUp();
    Intake intake = new Intake(change, files, key, vanished, hasMarker());
    int taken = 0;
    while (taken < Math.min(locations.size(), BATCH_FILES) && intake.bytesTaken() < BATCH_BYTES) {
      intake.take(locations.get(taken++));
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
