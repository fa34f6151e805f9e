package dev.cairn.model.folders;

import dev.cairn.model.base.DurableFiles;
import dev.cairn.model.base.Failure;
import dev.cairn.model.base.Folders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The Markdown files below a folder, by their places in it, each starting with a slash. Hidden
 * entries are left out, and symbolic links are not followed.
 *
 * @param folders those that were looked into, as they are named on disk, each with its time in
 *     milliseconds; the folder itself is the empty name
 * @param obscured places that could not be looked into, and why; what was known there may still be
 * @param leftovers temporary files of Cairn's own
 * @param isBare whether the folder is missing or has no visible entry at all
 */
public record FolderListing(
    SortedMap<String, FileStat> files,
    SortedMap<String, Long> folders,
    Map<String, String> obscured,
    List<Path> leftovers,
    boolean isBare) {
  /** Deeper than any memory's path can reach. */
  static final int MAX_DEPTH = 64;

  /** iCloud frees space by putting {@code .NAME.icloud} in the place of a file. */
  private static final String PLACEHOLDER = ".icloud";

  public static FolderListing of(Path folder) {
    if (!Files.isDirectory(folder)) {
      return new FolderListing(new TreeMap<>(), new TreeMap<>(), Map.of(), List.of(), true);
    }
    try {
      Walk walk = new Walk(folder.toRealPath());
      walk.walk(walk.root, MAX_DEPTH);
      return new FolderListing(
          walk.files, walk.folders, walk.obscured, walk.leftovers, !walk.sawEntry);
    } catch (IOException e) {
      throw Failure.io("list " + folder, e);
    }
  }

  public static boolean isMarkdown(String name) {
    return name.regionMatches(true, name.length() - 3, ".md", 0, 3);
  }

  /**
   * Whether a listing of the folder would show a file at this place: nothing on the way is skipped
   * or a symbolic link.
   */
  public static boolean isReachable(Path folder, String place) {
    Path at = folder;
    for (String name : place.substring(1).split("/", -1)) {
      at = at.resolve(WindowsFileNames.onDisk(name));
      if (isSkipped(name) || Files.isSymbolicLink(at)) {
        return false;
      }
    }
    return true;
  }

  /** Whether a missing file has only been moved to iCloud. */
  public static boolean isOffloaded(Path file) {
    return Files.exists(file.resolveSibling("." + file.getFileName() + PLACEHOLDER));
  }

  static boolean isSkipped(String name) {
    return name.startsWith(".") || name.equals("node_modules");
  }

  /** Whether the file is certainly not there. */
  public boolean lacks(String place) {
    return !files.containsKey(place)
        && obscured.keySet().stream()
            .noneMatch(hidden -> place.equals(hidden) || place.startsWith(hidden + "/"));
  }

  private static final class Walk implements FolderWalk {
    private final Path root;
    private final SortedMap<String, FileStat> files = new TreeMap<>();
    private final SortedMap<String, Long> folders = new TreeMap<>();
    private final Map<String, String> obscured = new TreeMap<>();
    private final List<Path> leftovers = new ArrayList<>();
    private boolean sawEntry;

    Walk(Path root) {
      this.root = root;
      folders.put("", root.toFile().lastModified());
    }

    @Override
    public boolean enters(Path folder) {
      boolean entered = !isSkipped(Folders.name(folder));
      sawEntry |= entered;
      if (entered) {
        folders.put(onDisk(folder), folder.toFile().lastModified());
      }
      return entered;
    }

    @Override
    public void visit(Path file, BasicFileAttributes attributes) {
      String name = file.getFileName().toString();
      if (name.endsWith(DurableFiles.TEMPORARY_SUFFIX)) {
        leftovers.add(file);
      } else if (name.startsWith(".") && name.endsWith(".md" + PLACEHOLDER)) {
        sawEntry = true;
        obscured.put(
            place(file.resolveSibling(name.substring(1, name.length() - PLACEHOLDER.length()))),
            "iCloud has moved it off this disk. Download it again.");
      } else if (!isSkipped(name)) {
        sawEntry = true;
        if (attributes.isSymbolicLink() && (isMarkdown(name) || Files.isDirectory(file))) {
          obscured.put(place(file), "It is a symbolic link, which Cairn does not follow.");
        } else if (attributes.isDirectory()) {
          obscured.put(place(file), "It is more than " + MAX_DEPTH + " folders deep.");
        } else if (attributes.isRegularFile() && isMarkdown(name)) {
          files.put(place(file), FileStat.of(attributes));
        }
      }
    }

    @Override
    public void failed(Path file, IOException fault) {
      if (!(fault instanceof NoSuchFileException) && !isSkipped(file.getFileName().toString())) {
        sawEntry = true;
        obscured.put(place(file), Failure.io("read it", fault).getMessage());
      }
    }

    private String place(Path file) {
      return WindowsFileNames.inTree(onDisk(file));
    }

    private String onDisk(Path entry) {
      return entry.toString().substring(root.toString().length()).replace(File.separatorChar, '/');
    }
  }
}
