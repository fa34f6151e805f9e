package dev.cairn.place;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Turns the paths that agents cite into paths from a project's root. */
final class CitedPaths {
  private CitedPaths() {}

  static String relativize(Path root, Path directory, String given) {
    String text = given.replace('\\', '/');
    int globStart = globStart(text);
    String glob = text.substring(globStart);
    Path inside;
    try {
      inside =
          locate(root, directory, root.getFileSystem().getPath(text.substring(0, globStart)), text);
    } catch (InvalidPathException e) {
      return given;
    }
    if (inside == null || given.isEmpty()) {
      return given;
    }
    String folder = slashed(root.relativize(inside));
    if (folder.isEmpty()) {
      return glob.isEmpty() ? "." : glob;
    }
    return glob.isEmpty() && !text.endsWith("/") ? folder : folder + "/" + glob;
  }

  static String slashed(Path relative) {
    return relative.toString().replace(relative.getFileSystem().getSeparator(), "/");
  }

  /**
   * Where the first segment with a wildcard begins. Brackets and braces are legal in names on every
   * system, so they can pass as part of a path.
   */
  private static int globStart(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) == '*' || text.charAt(i) == '?') {
        return text.lastIndexOf('/', i) + 1;
      }
    }
    return text.length();
  }

  private static @Nullable Path locate(Path root, Path directory, Path path, String text) {
    if (path.isAbsolute()) {
      return inside(root, path.normalize());
    }
    if (text.startsWith("~/") || text.contains(":/")) {
      return null;
    }
    Path fromRoot = root.resolve(path).normalize();
    Path fromDirectory = directory.resolve(path).normalize();
    boolean onlyBelowDirectory = !Files.exists(fromRoot) && Files.exists(fromDirectory);
    return inside(
        root, onlyBelowDirectory || !fromRoot.startsWith(root) ? fromDirectory : fromRoot);
  }

  /** Follows links only until the root is reached, so that a link in the project keeps its name. */
  private static @Nullable Path inside(Path root, Path path) {
    if (path.startsWith(root)) {
      return path;
    }
    Path ancestor = requireNonNull(path.getRoot());
    for (Path name : path) {
      ancestor = ancestor.resolve(name);
      if (!Files.exists(ancestor)) {
        return null;
      }
      Path real = Disk.realPath(ancestor);
      if (real.startsWith(root)) {
        return real.resolve(ancestor.relativize(path));
      }
    }
    return null;
  }
}
