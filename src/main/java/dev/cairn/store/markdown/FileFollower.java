package dev.cairn.store.markdown;

import dev.cairn.model.base.Bytes;
import dev.cairn.model.base.Checkpoints;
import dev.cairn.model.base.Failure;
import dev.cairn.model.folders.FileSnapshot;
import dev.cairn.store.markdown.FileLocations.FileState;
import dev.cairn.store.sql.Change;
import dev.cairn.store.sql.ChangeLog;
import dev.cairn.store.sql.Database;
import dev.cairn.store.sql.KnownFileTable;
import dev.cairn.store.sql.KnownFileTable.KnownFile;
import dev.cairn.store.sql.PackTable;
import dev.cairn.store.sql.Sql;
import dev.cairn.store.sql.StateTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Writes the Markdown files from the change log. A file's hash is recorded only once the file is
 * durable. Bytes that are neither recorded nor about to be are someone's edit, and are set aside
 * rather than overwritten.
 */
final class FileFollower {
  static final String CURSOR = "files.cursor";

  private final Database database;
  private final TreeFiles files;
  private final Runnable guard;
  private final Checkpoints checkpoints;

  /** {@code guard} runs before each batch, and throws if this is no time to write. */
  FileFollower(Database database, TreeFiles files, Runnable guard, Checkpoints checkpoints) {
    this.guard = guard;
    this.database = database;
    this.files = files;
    this.checkpoints = checkpoints;
  }

  /** How many changes are not in the files yet. */
  long behind() {
    return database.read(sql -> ChangeLog.head(sql) - StateTable.number(sql, CURSOR));
  }

  /**
   * Handles everything committed before the call. The caller holds the tree's lock.
   *
   * @return the conflict copies that it made
   */
  List<String> catchUp() {
    return catchUp(() -> false);
  }

  List<String> catchUp(BooleanSupplier stop) {
    List<String> copies = new ArrayList<>();
    long head = database.read(ChangeLog::head);
    for (long cursor = database.read(sql -> StateTable.number(sql, CURSOR));
        cursor < head && !stop.getAsBoolean(); ) {
      guard.run();
      long after = cursor;
      List<Change> changes = database.read(sql -> ChangeLog.after(sql, after));
      cursor = changes.get(changes.size() - 1).seq();
      if (database.read(sql -> PackTable.anyAfter(sql, after))) {
        new PackFiles(database, files.root()).follow(after, cursor, checkpoints);
      }
      apply(changes, cursor, copies);
    }
    return copies;
  }

  private void apply(List<Change> changes, long cursor, List<String> copies) {
    Map<String, FileState> wanted = new LinkedHashMap<>();
    Set<String> pending = new HashSet<>();
    for (Change change : changes) {
      for (FileState state : FileLocations.of(change)) {
        wanted.put(state.location(), state);
        if (state.bytes() != null) {
          pending.add(state.bytes().hash());
        }
      }
    }
    Consumer<Sql> recordFolders =
        new FolderTimes(database, files.root()).expectWrites(wanted.keySet());
    // Writes are durable before any removal, so a moved memory always has a file somewhere.
    List<KnownFile> written =
        writeAll(wanted.values(), pending, Collections.synchronizedList(copies));
    List<String> removed = new ArrayList<>();
    String at = "/";
    try {
      files.syncDirectories(written.stream().map(KnownFile::location).toList());
      for (FileState state : wanted.values()) {
        at = state.location();
        if (state.bytes() == null) {
          remove(at, pending, written, copies);
          removed.add(at);
        }
      }
      files.syncDirectories(removed);
      new NumberLedger(database, files.root()).follow(changes);
    } catch (IOException e) {
      throw Failure.io("write " + files.root() + at, e);
    }
    checkpoints.reached("files: synced");
    database.note(
        sql -> {
          written.forEach(file -> KnownFileTable.put(sql, file));
          removed.forEach(location -> KnownFileTable.remove(sql, location));
          recordFolders.accept(sql);
          StateTable.set(sql, CURSOR, cursor);
          checkpoints.reached("files: cursor put");
        });
  }

  private List<KnownFile> writeAll(
      Collection<FileState> states, Set<String> pending, List<String> copies) {
    Map<String, Supplier<KnownFile>> jobs = new LinkedHashMap<>();
    for (FileState state : states) {
      Bytes bytes = state.bytes();
      if (bytes != null) {
        Optional<KnownFile> known = known(state.location());
        // Bytes that were taken in from the file are there. If it has changed since, that is the
        // next edit.
        if (known.filter(file -> file.holds(bytes.hash())).isEmpty()) {
          jobs.put(state.location(), () -> write(state, bytes, known, pending, copies));
        }
      }
    }
    return ParallelWriter.run(jobs);
  }

  private KnownFile write(
      FileState state,
      Bytes bytes,
      Optional<KnownFile> known,
      Set<String> pending,
      List<String> copies) {
    String location = state.location();
    try {
      KnownFile file =
          files.write(
              location,
              state.number(),
              bytes,
              () -> {
                if (files.exists(location) && !isOurs(location, known, pending)) {
                  copies.add(files.setAside(location));
                  checkpoints.reached("files: edit set aside");
                }
              });
      checkpoints.reached("files: written");
      return file;
    } catch (IOException e) {
      throw Failure.io("write " + files.root() + location, e);
    }
  }

  private void remove(
      String location, Set<String> pending, List<KnownFile> written, List<String> copies)
      throws IOException {
    for (KnownFile file : written) {
      if (file.location().equalsIgnoreCase(location)
          && files.isSameFile(location, file.location())) {
        return;
      }
    }
    Optional<KnownFile> known = known(location);
    if (files.exists(location) && isOurs(location, known, pending)) {
      files.delete(location);
      checkpoints.reached("files: removed");
    } else if (files.exists(location) && known.isPresent()) {
      copies.add(files.setAside(location));
    }
  }

  private boolean isOurs(String location, Optional<KnownFile> known, Set<String> pending)
      throws IOException {
    if (FileLocations.isTrash(location)) {
      return true;
    }
    FileSnapshot found = files.read(location).orElse(null);
    return found != null
        && (pending.contains(found.hash())
            || known.filter(file -> holdsNothingNew(file, found)).isPresent());
  }

  private static boolean holdsNothingNew(KnownFile known, FileSnapshot found) {
    return known.hash().equals(found.hash())
        && (known.problem() == null || AccidentDetector.isLoss(known.problem()));
  }

  private Optional<KnownFile> known(String location) {
    return database.read(sql -> KnownFileTable.get(sql, location));
  }
}
