package dev.cairn.store.search;

import dev.cairn.model.base.DurableFiles;
import dev.cairn.model.base.Failure;
import dev.cairn.model.base.Folders;
import dev.cairn.model.base.Hashes;
import dev.cairn.model.base.Log;
import dev.cairn.model.base.Version;
import dev.cairn.model.write.Revision;
import dev.cairn.store.sql.ChangeLog;
import dev.cairn.store.sql.Filter;
import dev.cairn.store.sql.Sql;
import java.io.File;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;

/**
 * Copies of the widest scopes, one file for each filter. A new process reads one and applies the
 * changes since, so that its first search need not go through every memory's row. A file that is
 * missing, damaged or of another history is ignored. Thread-safe.
 */
final class ScopeSnapshots {
  /** Fewer rows than this are read from the database in a few milliseconds. */
  static final int WORTH_SAVING = 1_000;

  /** The files of the filters that were saved longest ago make room for others. */
  static final int MAX_FILES = 16;

  private final Path folder;

  ScopeSnapshots(Path cacheDirectory) {
    this.folder = cacheDirectory.resolve("scopes");
  }

  Optional<ScopeCache.Dated> read(Sql sql, Filter live) {
    if (!Files.isDirectory(folder)) {
      return Optional.empty();
    }
    try {
      ByteBuffer bytes = SnapshotBytes.wrap(Files.readAllBytes(fileOf(live)));
      if (bytes.getInt() != SnapshotBytes.checksum(bytes)) {
        return Optional.empty();
      }
      Revision revision = new Revision(ChangeLog.epoch(sql), bytes.getLong());
      return bytes.getLong() == history(sql, revision)
          ? Optional.of(new ScopeCache.Dated(ListedScope.readFrom(bytes, live), revision))
          : Optional.empty();
    } catch (IOException | BufferUnderflowException e) {
      return Optional.empty();
    }
  }

  /** Searches do without the file, so a fault costs only time. */
  synchronized void write(Sql sql, ListedScope scope, Revision revision) {
    byte[] content = new byte[Integer.BYTES + 2 * Long.BYTES + scope.savedBytes()];
    ByteBuffer bytes = SnapshotBytes.wrap(content);
    scope.writeTo(
        bytes.position(Integer.BYTES).putLong(revision.seq()).putLong(history(sql, revision)));
    bytes.putInt(0, SnapshotBytes.checksum(bytes.position(Integer.BYTES)));
    try {
      DurableFiles.createPrivateDirectory(folder);
      DurableFiles.replaceWithoutDirectorySync(fileOf(scope.filter()), content);
      Folders.list(folder).stream()
          .map(Path::toFile)
          .sorted(Comparator.comparingLong(File::lastModified).reversed())
          .skip(MAX_FILES)
          .forEach(File::delete);
    } catch (IOException | IllegalArgumentException e) {
      Log.debug("saving a scope: " + e);
    }
  }

  void deleteAll() {
    try {
      DurableFiles.deleteTree(folder);
    } catch (IOException e) {
      throw Failure.io("delete " + folder, e);
    }
  }

  /** Another version of Cairn may lay out the file, or count a memory's words, in another way. */
  private Path fileOf(Filter live) {
    return folder.resolve(
        Long.toHexString(
            Hashes.bits(
                Version.current() + live.condition() + Arrays.toString(live.parameters()))));
  }

  /**
   * Tells this history from that of an old copy of the database which has since reached the same
   * position by other changes.
   */
  private static long history(Sql sql, Revision revision) {
    return Hashes.bits(
        revision
            + sql.first(
                    "SELECT at, summary FROM change WHERE seq = ?",
                    row -> row.getLong(1) + row.getString(2),
                    revision.seq())
                .orElse(""));
  }
}
