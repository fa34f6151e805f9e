package dev.cairn.place;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A directory of work, and what identifies its project.
 *
 * @param directory the real path of the directory
 * @param root what cited files are relative to: the top of this work tree, else the marker's
 *     folder, else the directory; null if there is no project
 * @param markerKey the line in the nearest {@code .cairn-project} or {@code .shared-memory-project}
 * @param remote {@code host/path} in lower case, the same for every spelling of the URL; for a bare
 *     repository on this machine the host is {@code local}
 * @param anchor the real path of the main work tree, else of the directory; a clone of a work tree
 *     on this machine has its source's anchor and remote
 * @param branch null outside Git and on a detached HEAD
 * @param sideBranch whether the repository has a default branch, and this is another
 * @param commit null before the first commit
 */
public record Place(
    @Nullable Path directory,
    @Nullable Path root,
    @Nullable String markerKey,
    @Nullable String remote,
    @Nullable Path anchor,
    @Nullable String branch,
    boolean sideBranch,
    @Nullable String commit) {

  /** The place of a caller that has no working copy here. */
  public static Place nowhere() {
    return new Place(null, null, null, null, null, null, false, null);
  }

  /** Looks at a directory, which need not exist. Never fails. */
  public static Place of(Path directory, @Nullable Path userHome) {
    Path real = Disk.realPath(directory);
    Path home = userHome == null ? null : Disk.realPath(userHome);
    if (real.getParent() == null || real.equals(home)) {
      return new Place(real, null, null, null, null, null, false, null);
    }
    Marker marker = Marker.above(real);
    // A repository at the home directory holds dotfiles; it does not make all below it one project.
    for (Path top = real; top.getParent() != null && !top.equals(home); top = top.getParent()) {
      GitDirectory git = GitDirectory.ofWorkTree(top);
      if (git != null) {
        return inRepository(real, top, git, marker);
      }
    }
    return marker == null
        ? new Place(real, real, null, null, real, null, false, null)
        : new Place(real, marker.folder(), marker.key(), null, real, null, false, null);
  }

  private static Place inRepository(
      Path directory, Path top, GitDirectory git, @Nullable Marker nearest) {
    Marker marker = nearest;
    if (marker == null && !git.mainWorkTree().equals(top)) {
      // A marker that was never committed is missing from a linked work tree.
      marker = Marker.above(git.mainWorkTree().resolve(top.relativize(directory)));
    }
    Lineage lineage = Lineage.of(git);
    Head head = Head.of(git);
    return new Place(
        directory,
        top,
        marker == null ? null : marker.key(),
        lineage.remote(),
        lineage.anchor(),
        head.branch(),
        head.sideBranch(),
        head.commit());
  }

  public boolean isProject() {
    return root != null;
  }

  /** The directory relative to the root, with forward slashes; empty at the root. */
  public String relativeDirectory() {
    return root == null || directory == null ? "" : CitedPaths.slashed(root.relativize(directory));
  }

  /**
   * A file, directory or glob as it is stored: relative to the root, with forward slashes, and
   * {@code .} for the root itself. A relative path is taken from the root, unless it exists only
   * below the directory or climbs out of it. A path outside the root stays as given.
   */
  public String relativize(String fileDirectoryOrGlob) {
    return root == null || directory == null
        ? fileDirectoryOrGlob
        : CitedPaths.relativize(root, directory, fileDirectoryOrGlob);
  }
}
