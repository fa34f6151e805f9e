package dev.cairn.store.markdown;

import dev.cairn.model.MemoryPath;
import dev.cairn.model.folders.FileStat;
import dev.cairn.model.folders.FolderListing;
import dev.cairn.store.sql.Database;
import dev.cairn.store.sql.KnownFileTable;
import dev.cairn.store.sql.KnownFileTable.KnownFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How the files on disk differ from those on record.
 *
 * @param changed locations that are new, or whose size or time differs; cards first
 * @param recorded how many files are on record
 */
record TreeDifference(
    FolderListing listing, List<String> changed, List<KnownFile> vanished, int recorded) {
  /** With {@code everyFile}, sizes and times are not trusted. */
  static TreeDifference of(Database database, Path root, boolean everyFile) {
    FolderListing listing = FolderListing.of(root);
    // Hashed, since paths share long beginnings, which a sorted map compares again at each level.
    Map<String, FileStat> changed = new HashMap<>(listing.files());
    List<KnownFile> vanished = new ArrayList<>();
    int[] recorded = {0};
    database.read(
        sql -> {
          KnownFileTable.forEach(
              sql,
              "/",
              known -> {
                if (!FileLocations.isTrash(known.location())) {
                  recorded[0]++;
                  FileStat found = changed.get(known.location());
                  if (found == null && listing.lacks(known.location())) {
                    vanished.add(known);
                  } else if (!everyFile && found != null && known.has(found)) {
                    changed.remove(known.location());
                  }
                }
              });
          return recorded;
        });
    return new TreeDifference(
        listing,
        changed.keySet().stream()
            .filter(location -> !isConflictCopy(location))
            .sorted(
                Comparator.comparing((String location) -> !FileLocations.isCard(location))
                    .thenComparing(Comparator.naturalOrder()))
            .toList(),
        vanished,
        recorded[0]);
  }

  /** Whether Cairn itself set the file aside. Such a file is never read. */
  static boolean isConflictCopy(String location) {
    return location.lastIndexOf(MemoryPath.CONFLICT_MARK) > location.lastIndexOf('/');
  }

  /** The same, but only these of the missing files count as gone. */
  TreeDifference believing(Set<String> gone) {
    return new TreeDifference(
        listing,
        changed,
        vanished.stream().filter(file -> gone.contains(file.location())).toList(),
        recorded);
  }

  boolean isQuiet() {
    return changed.isEmpty() && vanished.isEmpty() && listing.leftovers().isEmpty();
  }
}
