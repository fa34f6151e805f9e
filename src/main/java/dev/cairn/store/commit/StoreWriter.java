package dev.cairn.store.commit;

import dev.cairn.model.write.CommitResult;
import dev.cairn.store.access.Caller;
import java.util.List;
import java.util.function.Function;

/** The write path as operations use it: commit, then write the files. */
public final class StoreWriter {
  private final Committer committer;
  private final FileMirror mirror;

  public StoreWriter(Committer committer, FileMirror mirror) {
    this.committer = committer;
    this.mirror = mirror;
  }

  /**
   * As {@link Committer#commit}. A file that cannot be written afterwards is a warning, and is
   * retried later.
   */
  public <T> CommitResult<T> write(Caller caller, Function<PendingChange, T> work) {
    mirror.awaitFirstScan();
    mirror.awaitRebuild();
    T value = committer.commit(caller, work);
    List<String> warnings = mirror.follow();
    // They name files on this machine, which may be anyone's.
    return new CommitResult<>(
        value,
        warnings.isEmpty() || caller.local()
            ? warnings
            : List.of(
                "The change is stored, but the server's Markdown files need a look; 'cairn status' there says why."));
  }
}
