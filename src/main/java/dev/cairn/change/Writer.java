package dev.cairn.change;

import dev.cairn.access.Caller;
import java.util.function.Function;

/** The write path as operations use it: commit, then write the files. */
public final class Writer {
  private final Committer committer;
  private final Mirror mirror;

  public Writer(Committer committer, Mirror mirror) {
    this.committer = committer;
    this.mirror = mirror;
  }

  /**
   * As {@link Committer#commit}. A file that cannot be written afterwards is a warning, and is
   * retried later.
   */
  public <T> Written<T> write(Caller caller, Function<PendingChange, T> work) {
    mirror.awaitRebuild();
    T value = committer.commit(caller, work);
    return new Written<>(value, mirror.follow());
  }
}
