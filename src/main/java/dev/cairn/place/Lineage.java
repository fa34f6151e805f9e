package dev.cairn.place;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What a repository shares with its clones. See {@link Place} for the two parts. */
record Lineage(@Nullable String remote, Path anchor) {
  /** Clones of clones end somewhere, but two repositories may name each other. */
  private static final int MAX_HOPS = 8;

  static Lineage of(GitDirectory start) {
    GitDirectory git = start;
    Lineage lineage = new Lineage(null, start.mainWorkTree());
    for (int hop = 0; hop < MAX_HOPS; hop++) {
      String url = git.config().remoteUrl();
      if (url == null || url.isEmpty()) {
        break;
      }
      String local = RemoteUrls.localPath(url);
      if (local == null) {
        return new Lineage(RemoteUrls.normalize(url), lineage.anchor());
      }
      Path named = Disk.resolve(git.mainWorkTree(), local);
      if (named == null) {
        break;
      }
      Path source = Disk.realPath(named);
      GitDirectory next =
          GitDirectory.ofWorkTree(
              source.endsWith(".git") ? requireNonNull(source.getParent()) : source);
      if (next != null) {
        lineage = new Lineage(null, next.mainWorkTree());
      } else {
        // A bare repository is a remote like any other: pushing to one must not change the anchor.
        lineage = new Lineage(RemoteUrls.ofLocal(source), lineage.anchor());
        next = GitDirectory.ofBare(source);
      }
      if (next == null) {
        break;
      }
      git = next;
    }
    return lineage;
  }
}
