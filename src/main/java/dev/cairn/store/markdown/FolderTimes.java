package dev.cairn.store.markdown;

import dev.cairn.model.folders.FolderListing;
import dev.cairn.model.folders.WindowsFileNames;
import dev.cairn.store.sql.Database;
import dev.cairn.store.sql.Sql;
import dev.cairn.store.sql.StateTable;
import java.io.File;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Tells, without listing the tree, whether a file has been added, removed or replaced behind
 * Cairn's back. Each of those changes the time of the file's folder; only writing into an existing
 * file does not. So the database has the folders' names and the sum of their times, as the last
 * scan found them and Cairn's own writes have changed them.
 */
final class FolderTimes {
  static final String NAMES = "tree.folders";
  static final String SUM = "tree.folder-times";

  private final Database database;
  private final Path root;

  FolderTimes(Database database, Path root) {
    this.database = database;
    this.root = root;
  }

  boolean areAsRecorded() {
    return database.read(sql -> StateTable.number(sql, SUM) == sumOf(recorded(sql)));
  }

  /** Records a listing of which everything has been taken in. */
  void record(FolderListing listing) {
    Set<String> names = listing.folders().keySet();
    long sum = listing.folders().values().stream().mapToLong(Long::longValue).sum();
    if (database.read(sql -> StateTable.number(sql, SUM) != sum || !recorded(sql).equals(names))) {
      database.note(
          sql -> {
            StateTable.set(sql, NAMES, String.join("\n", names));
            StateTable.set(sql, SUM, sum);
          });
    }
  }

  /**
   * Call it before writing or removing the files at these locations. What it gives records that,
   * and is to run afterwards.
   */
  Consumer<Sql> expectWrites(Collection<String> locations) {
    Set<String> touched = new TreeSet<>(Set.of(""));
    for (String location : locations) {
      for (int end = location.lastIndexOf('/');
          end > 0 && !FileLocations.isTrash(location);
          end = location.lastIndexOf('/', end - 1)) {
        touched.add(WindowsFileNames.onDisk(location.substring(0, end)));
      }
    }
    long before = sumOf(touched);
    return sql -> {
      Set<String> names = recorded(sql);
      if (names.addAll(touched)) {
        StateTable.set(sql, NAMES, String.join("\n", names));
      }
      StateTable.set(sql, SUM, StateTable.number(sql, SUM) + sumOf(touched) - before);
    };
  }

  private static Set<String> recorded(Sql sql) {
    return new TreeSet<>(List.of(StateTable.get(sql, NAMES).orElse("").split("\n", -1)));
  }

  /** A missing folder adds nothing. */
  private long sumOf(Set<String> folders) {
    long sum = 0;
    for (String folder : folders) {
      sum += new File(root + folder).lastModified();
    }
    return sum;
  }
}
