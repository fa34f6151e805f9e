package dev.cairn.tree;

import dev.cairn.disk.FileStat;
import dev.cairn.disk.FolderListing;
import dev.cairn.model.MemoryPath;
import dev.cairn.store.Database;
import dev.cairn.store.KnownFileTable;
import dev.cairn.store.KnownFileTable.KnownFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How the files on disk differ from those on record.
 *
 * @param changed locations that are new, or whose size or time differs; cards first
 * @param recorded how many files are on record
 */
record TreeSurvey(
    FolderListing listing, List<String> changed, List<KnownFile> vanished, int recorded) {
  private static final int FEW_FILES = 3;
  private static final int MANY_FILES = 20;

  /** With {@code everyFile}, sizes and times are not trusted. */
  static TreeSurvey of(Database database, Path root, boolean everyFile) {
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
                if (!Locations.isTrash(known.location())) {
                  recorded[0]++;
                  FileStat found = changed.get(known.location());
                  if (found == null && listing.lacks(known.location())) {
                    vanished.add(known);
                  } else if (!everyFile
                      && found != null
                      && found.size() == known.size()
                      && found.modified() == known.modified()) {
                    changed.remove(known.location());
                  }
                }
              });
          return recorded;
        });
    return new TreeSurvey(
        listing,
        changed.keySet().stream()
            .filter(location -> !isConflictCopy(location))
            .sorted(
                Comparator.comparing((String location) -> !Locations.isCard(location))
                    .thenComparing(Comparator.naturalOrder()))
            .toList(),
        vanished,
        recorded[0]);
  }

  static boolean isConflictCopy(String location) {
    return location.lastIndexOf(MemoryPath.CONFLICT_MARK) > location.lastIndexOf('/');
  }

  boolean isQuiet() {
    return changed.isEmpty() && vanished.isEmpty() && listing.leftovers().isEmpty();
  }

  /**
   * Whether so much has gone, without turning up elsewhere, that it is an accident rather than an
   * edit.
   */
  boolean looksWiped() {
    int left = listing.files().size();
    return !vanished.isEmpty()
        && (listing.isBare()
            || (left == 0 && recorded >= FEW_FILES)
            || (vanished.size() >= MANY_FILES && left * 10 <= recorded));
  }
}
