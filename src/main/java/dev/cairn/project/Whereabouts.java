package dev.cairn.project;

import dev.cairn.base.Texts;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a caller works, as plain facts.
 *
 * @param key the project that a marker file names
 * @param remote the Git remote, as {@code host/path}
 * @param anchor the real path of the main work tree, or else of the directory
 * @param sideBranch the branch, unless it is the repository's default one
 * @param directory the working directory relative to the root; empty at the root
 */
public record Whereabouts(
    @Nullable String key,
    @Nullable String remote,
    @Nullable String anchor,
    @Nullable String sideBranch,
    String directory) {
  public static final Whereabouts NOWHERE = new Whereabouts(null, null, null, null, "");

  /** What a project made here would be called; empty if this is no place for one. */
  public Optional<String> proposedKey() {
    if (key != null) {
      return Optional.of(key);
    }
    String source = remote != null ? remote : anchor;
    return Optional.ofNullable(source)
        .map(
            path ->
                Texts.head(
                    Texts.oneLine(
                        path.substring(
                            Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)),
                    64))
        .map(name -> name.isEmpty() ? "project" : name);
  }
}
