package dev.cairn.store.markdown;

import dev.cairn.model.MemoryPath;
import dev.cairn.model.base.Bytes;
import dev.cairn.model.base.DurableFiles;
import dev.cairn.model.base.ErrorCode;
import dev.cairn.model.base.Failure;
import dev.cairn.model.base.FileRenamer;
import dev.cairn.model.base.Texts;
import dev.cairn.model.folders.FileSnapshot;
import dev.cairn.model.folders.FileStat;
import dev.cairn.model.folders.WindowsFileNames;
import dev.cairn.store.sql.KnownFileTable.KnownFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** The tree's files on disk. Whoever changes them holds the tree's lock. */
final class TreeFiles {
  /** How much of a file's name its conflict copies keep. */
  static final int COPY_STEM_LENGTH = 60;

  private final Path root;
  private final Clock clock;

  TreeFiles(Path root, Clock clock) {
    this.root = root;
    this.clock = clock;
  }

  Path root() {
    return root;
  }

  Optional<FileSnapshot> read(String location) throws IOException {
    return FileSnapshot.take(resolve(location));
  }

  /** Whether a file has the size and time on record. */
  boolean isAsKnown(KnownFile known) {
    try {
      return known.has(
          FileStat.of(
              Files.readAttributes(
                  resolve(known.location()),
                  BasicFileAttributes.class,
                  LinkOption.NOFOLLOW_LINKS)));
    } catch (IOException e) {
      return false;
    }
  }

  boolean exists(String location) {
    return Files.exists(resolve(location), LinkOption.NOFOLLOW_LINKS);
  }

  /** Whether two spellings lead to one file, as they do where letter case is ignored. */
  boolean isSameFile(String location, String other) throws IOException {
    return exists(location) && exists(other) && Files.isSameFile(resolve(location), resolve(other));
  }

  /** Replaces a file. It is durable once its directory is synced. */
  KnownFile write(String location, long number, Bytes bytes) throws IOException {
    return write(location, number, bytes, () -> {});
  }

  KnownFile write(String location, long number, Bytes bytes, DurableFiles.LastLook look)
      throws IOException {
    FileTime modified =
        DurableFiles.replaceWithoutDirectorySync(resolve(location), bytes.array(), look);
    return new KnownFile(
        location,
        number,
        bytes.hash(),
        bytes.array().length,
        modified.to(TimeUnit.NANOSECONDS),
        null);
  }

  void delete(String location) throws IOException {
    FileRenamer.deleteIfExists(resolve(location));
  }

  /**
   * Renames what is at a location to a conflict copy beside it, and returns the copy's location.
   */
  String setAside(String location) throws IOException {
    int name = location.lastIndexOf('/') + 1;
    String stem =
        location.substring(0, name)
            + Texts.head(location.substring(name, location.length() - 3), COPY_STEM_LENGTH);
    String time = clock.instant().truncatedTo(ChronoUnit.SECONDS).toString().replace(":", "");
    String copy = stem + MemoryPath.CONFLICT_MARK + time + ".md";
    for (int n = 2; exists(copy); n++) {
      copy = stem + MemoryPath.CONFLICT_MARK + time + "-" + n + ".md";
    }
    FileRenamer.move(resolve(location), resolve(copy));
    return copy;
  }

  void syncDirectories(Collection<String> locations) throws IOException {
    Set<Path> directories = new HashSet<>();
    for (String location : locations) {
      Path directory = DurableFiles.parent(resolve(location));
      if (directories.add(directory) && Files.isDirectory(directory)) {
        DurableFiles.syncDirectory(directory);
      }
    }
  }

  private Path resolve(String location) {
    try {
      return root.resolve(WindowsFileNames.onDisk(location.substring(1)));
    } catch (InvalidPathException e) {
      throw new Failure(
          ErrorCode.UNAVAILABLE,
          "This system cannot name the file " + location + ". Run Cairn in a UTF-8 locale.",
          e);
    }
  }
}
