package dev.cairn.memory;

import dev.cairn.model.Content;
import dev.cairn.model.Memory;
import dev.cairn.model.MemoryId;
import dev.cairn.model.MemoryPath;
import dev.cairn.model.base.Failure;
import dev.cairn.model.write.CommitResult;
import dev.cairn.model.write.Edit;
import dev.cairn.model.write.Idempotency;
import dev.cairn.model.write.MemoryReference;
import dev.cairn.model.write.NewMemory;
import dev.cairn.model.write.WriteOutcome;
import dev.cairn.model.write.WritePolicy;
import dev.cairn.store.access.AccessPolicy;
import dev.cairn.store.access.Caller;
import dev.cairn.store.commit.PendingChange;
import dev.cairn.store.commit.StoreWriter;
import dev.cairn.store.project.Projects;
import dev.cairn.store.sealing.SealingKey;
import dev.cairn.store.sql.Authors;
import dev.cairn.store.sql.ChangeLog;
import dev.cairn.store.sql.MemoryTable;
import dev.cairn.store.sql.ReplayTable;
import dev.cairn.store.sql.Sql;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Changes single memories. Each call is one transaction: once it returns, the change is durable,
 * and if it throws, nothing changed. Safe for any number of threads and processes.
 */
public final class Memories {
  private final StoreWriter writer;
  private final MemoryReader reader;
  private final AccessPolicy policy;
  private final MemoryEditor editor;
  private final Snippets snippets;

  public Memories(
      StoreWriter writer,
      MemoryReader reader,
      AccessPolicy policy,
      Projects projects,
      SealingKey key) {
    this.writer = writer;
    this.reader = reader;
    this.policy = policy;
    this.editor = new MemoryEditor(policy, projects, key);
    this.snippets = new Snippets(writer, reader, editor, policy, projects, key);
  }

  /** For changes that touch several memories at once. */
  public MemoryEditor editor() {
    return editor;
  }

  public Snippets snippets() {
    return snippets;
  }

  public CommitResult<WriteOutcome> save(Caller caller, NewMemory memory, WritePolicy rules) {
    memory.supersedes().forEach(target -> reader.refresh(caller, target));
    return write(
        caller,
        rules.idempotency(),
        change -> editor.save(change, MemoryId.random(), memory, rules));
  }

  public CommitResult<WriteOutcome> revise(
      Caller caller, MemoryReference reference, Edit edit, WritePolicy rules) {
    reader.refresh(caller, reference);
    return write(
        caller,
        rules.idempotency(),
        change ->
            editor.revise(change, editor.live(change, reference, edit.version()), edit, rules));
  }

  /** Lets one memory supersede another, and gives the one that is then retired. */
  public CommitResult<WriteOutcome> supersede(
      Caller caller,
      MemoryReference reference,
      @Nullable Integer version,
      MemoryReference successor) {
    reader.refresh(caller, reference);
    reader.refresh(caller, successor);
    return write(
        caller,
        null,
        change -> {
          Memory older = editor.live(change, reference, version);
          Memory newer = editor.live(change, successor, null);
          if (newer.id().equals(older.id())) {
            throw Failure.invalid("A memory cannot be its own successor.");
          }
          boolean unchanged =
              editor.alsoSuperseding(change, newer, List.of(reference)).equals(newer);
          return WriteOutcome.of(
              editor.live(change, reference, null),
              unchanged ? WriteOutcome.Effect.UNCHANGED : WriteOutcome.Effect.REVISED);
        });
  }

  /** Hides a memory until it is restored. */
  public CommitResult<WriteOutcome> forget(
      Caller caller,
      MemoryReference reference,
      @Nullable Integer version,
      @Nullable Idempotency idempotency) {
    reader.refresh(caller, reference);
    return write(
        caller,
        idempotency,
        change -> editor.forget(change, editor.live(change, reference, version)));
  }

  /**
   * Brings back a forgotten or superseded memory, or the content of an earlier version, as a new
   * version.
   *
   * @param reinstate whether a supersession ends. If null, it does unless the memory is in the
   *     trash or has just left it, so that repeating a call changes nothing
   */
  public CommitResult<WriteOutcome> restore(
      Caller caller,
      MemoryReference reference,
      @Nullable Integer version,
      @Nullable Boolean reinstate) {
    reader.refresh(caller, reference);
    return write(
        caller,
        null,
        change -> {
          Sql sql = change.sql();
          Memory before = MemoryLookup.require(sql, caller, policy.readable(caller), reference);
          if (version == null && !before.deleted()) {
            if (reinstate == null ? Supersession.isAsItLeftTheTrash(sql, before) : !reinstate) {
              return WriteOutcome.of(before, WriteOutcome.Effect.UNCHANGED);
            }
            return Supersession.reinstate(change, before)
                .map(after -> WriteOutcome.of(after, WriteOutcome.Effect.RESTORED))
                .orElseThrow(
                    () ->
                        Failure.invalid(
                            "That memory is not forgotten. To go back to an earlier text, give a version from its history."));
          }
          Content content =
              version == null
                  ? before.content()
                  : reader.version(sql, caller, before, version).content();
          boolean displaced =
              before.deleted() && MemoryTable.byPath(sql, before.path()).isPresent();
          MemoryPath path =
              displaced
                  ? MemoryPaths.insteadOf(
                      sql, before.path(), before.id(), content, before.createdAt())
                  : before.path();
          Memory edited =
              before
                  .withContent(Supersession.restored(change, before, path, content))
                  .withPath(path)
                  .withDeleted(false);
          Memory after = before;
          if (before.deleted()
              || !Authors.omit(edited.content()).equals(Authors.omit(before.content()))) {
            after = editor.store(change, before, edited);
            Supersession.breakCircle(change, after);
          }
          if (Boolean.TRUE.equals(reinstate)) {
            after = Supersession.reinstate(change, after).orElse(after);
          }
          return WriteOutcome.of(
              after,
              after.equals(before) ? WriteOutcome.Effect.UNCHANGED : WriteOutcome.Effect.RESTORED);
        });
  }

  private CommitResult<WriteOutcome> write(
      Caller caller,
      @Nullable Idempotency idempotency,
      Function<PendingChange, WriteOutcome> work) {
    return writer.write(
        caller,
        change -> {
          if (idempotency == null) {
            return work.apply(change);
          }
          Optional<WriteOutcome> first =
              change
                  .replays()
                  .earlier(idempotency, change.stamp().at())
                  .flatMap(replay -> outcomeOf(change.sql(), replay, idempotency.repeat()));
          if (first.isPresent()) {
            change.requireWrite(first.get().memory().path());
            return first.get();
          }
          WriteOutcome outcome = work.apply(change);
          Memory memory = outcome.memory();
          change
              .replays()
              .record(
                  idempotency,
                  change.stamp().at(),
                  new ReplayTable.Replay(
                      change.headAfterCommit(),
                      memory.number(),
                      memory.version(),
                      outcome.effect().name()));
          return outcome;
        });
  }

  /**
   * A key that names one request always gets its first answer, so that a late retry cannot undo
   * what has happened since. Other keys end once the memory is deleted or restored, since the
   * request may then be a new one.
   */
  private static Optional<WriteOutcome> outcomeOf(
      Sql sql, ReplayTable.Replay first, Idempotency.Repeat repeat) {
    Optional<Boolean> deleted = MemoryTable.byNumber(sql, first.number()).map(Memory::deleted);
    return ChangeLog.version(sql, first.number(), first.version())
        .filter(
            memory ->
                repeat == Idempotency.Repeat.SAME_REQUEST
                    || deleted.equals(Optional.of(memory.deleted())))
        .map(
            memory -> new WriteOutcome(memory, WriteOutcome.Effect.valueOf(first.outcome()), true));
  }
}
