package dev.cairn.place;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a repository keeps its files.
 *
 * @param own holds this work tree's HEAD
 * @param common holds the refs and settings that all work trees share
 * @param mainWorkTree for a bare repository, the repository itself
 */
record GitDirectory(Path own, Path common, Path mainWorkTree, GitConfig config) {
  private static final String POINTER = "gitdir:";

  /** The repository whose work tree has exactly this top, if there is one. */
  static @Nullable GitDirectory ofWorkTree(Path top) {
    Path own = top.resolve(".git");
    String pointer = Disk.line(own);
    if (pointer.startsWith(POINTER)) {
      own = Disk.resolve(top, pointer.substring(POINTER.length()).strip());
    }
    if (own == null || !Files.exists(own.resolve("HEAD"))) {
      return null;
    }
    String shared = Disk.line(own.resolve("commondir"));
    Path named = shared.isEmpty() ? null : Disk.resolve(own, shared);
    if (named == null) {
      return new GitDirectory(own, own, top, GitConfig.read(own));
    }
    Path common = Disk.realPath(named);
    GitConfig config = GitConfig.read(common);
    return new GitDirectory(own, common, mainWorkTree(common, config), config);
  }

  static @Nullable GitDirectory ofBare(Path directory) {
    return Files.isRegularFile(directory.resolve("HEAD"))
            && Files.isDirectory(directory.resolve("objects"))
        ? new GitDirectory(directory, directory, directory, GitConfig.read(directory))
        : null;
  }

  /** A submodule's repository lies elsewhere, and says where its work tree is. */
  private static Path mainWorkTree(Path common, GitConfig config) {
    Path stated = config.workTree() == null ? null : Disk.resolve(common, config.workTree());
    if (stated != null) {
      return Disk.realPath(stated);
    }
    return common.endsWith(".git") ? requireNonNull(common.getParent()) : common;
  }
}
