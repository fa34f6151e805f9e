package dev.cairn.catalog;

import dev.cairn.base.ErrorCode;
import dev.cairn.base.Failure;
import dev.cairn.base.Texts;
import dev.cairn.memory.BodyEdit;
import dev.cairn.memory.Destination;
import dev.cairn.memory.MemoryEditor;
import dev.cairn.memory.MemoryView;
import dev.cairn.memory.Outcome;
import dev.cairn.model.Content;
import dev.cairn.model.Memory;
import dev.cairn.model.MemoryPath;
import dev.cairn.operation.Call;
import dev.cairn.operation.Citing;
import dev.cairn.proposal.Create;
import dev.cairn.proposal.Fields;
import dev.cairn.proposal.Forget;
import dev.cairn.proposal.Patch;
import dev.cairn.proposal.Proposal;
import dev.cairn.proposal.Proposals;
import dev.cairn.proposal.ProposedChange;
import dev.cairn.proposal.Rename;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Turns a write into a proposal, for a caller who may only propose where it would go. Each answer
 * is empty for anyone else.
 */
final class Proposing {
  private Proposing() {}

  static Optional<Changed> remember(
      Call call, Remember.Arguments given, Content content, Destination destination) {
    if (!(destination instanceof Destination.At at)
        || !isOnlyWay(call, List.of(at.path()), given.sealed())) {
      return Optional.empty();
    }
    Fields fields =
        new Fields(
            null,
            content.kind(),
            content.title(),
            null,
            Texts.label(content.status()),
            content.tags(),
            null,
            content.files(),
            ids(call, given.supersedes()),
            content.pinned());
    return Optional.of(
        file(
            call,
            "Add " + given.title(),
            at.path(),
            List.of(new Create(at.path(), fields, content.body()))));
  }

  static Optional<Changed> revise(
      Call call, Revise.Arguments given, Memory memory, @Nullable Destination destination) {
    MemoryPath path = memory.path();
    MemoryPath target = destination instanceof Destination.At at ? at.path() : path;
    if (given.confirm()
        || (destination != null && !(destination instanceof Destination.At))
        || !isOnlyWay(call, List.of(path, target), given.sealed())) {
      return Optional.empty();
    }
    MemoryEditor.requireVersion(memory, given.version());
    Patch patch =
        new Patch(
            path,
            new Fields(
                null,
                given.kind(),
                given.title(),
                null,
                given.status() == null ? null : Texts.label(given.status()),
                given.tags() == null ? null : Inputs.tags(given.tags()),
                null,
                given.files() == null ? null : Citing.files(call, given.files()),
                given.supersedes() == null ? null : ids(call, given.supersedes()),
                given.pinned()),
            new BodyEdit(given.body(), given.oldText(), given.newText(), given.append()));
    List<ProposedChange> changes = new ArrayList<>();
    if (!patch.isEmpty() || target.equals(path)) {
      changes.add(patch);
    }
    if (!target.equals(path)) {
      changes.add(new Rename(path, target));
    }
    return Optional.of(
        file(
            call,
            (patch.isEmpty() ? "Move " : "Revise ") + memory.displayTitle(),
            target,
            changes));
  }

  static Optional<Changed> forget(Call call, Memory memory, @Nullable Integer version) {
    if (!isOnlyWay(call, List.of(memory.path()), false)) {
      return Optional.empty();
    }
    MemoryEditor.requireVersion(memory, version);
    return Optional.of(
        file(
            call,
            "Forget " + memory.displayTitle(),
            memory.path(),
            List.of(new Forget(memory.path()))));
  }

  private static boolean isOnlyWay(Call call, List<MemoryPath> paths, boolean sealed) {
    boolean only = call.core().proposals().isOnlyWay(call.caller(), paths);
    if (only && sealed) {
      throw new Failure(
          ErrorCode.FORBIDDEN,
          "You may only propose there, and a proposal cannot be sealed. Nothing was saved; leave the secret out, or ask a curator.");
    }
    return only;
  }

  /**
   * In full, since a short id or a name may mean another memory by the time the proposal is
   * applied.
   */
  private static List<String> ids(Call call, List<String> references) {
    return references.stream()
        .map(
            id ->
                call.core()
                    .reader()
                    .current(call.caller(), Inputs.reference(call, id))
                    .memory()
                    .id()
                    .toString())
        .toList();
  }

  private static Changed file(
      Call call, String intent, MemoryPath path, List<ProposedChange> changes) {
    Proposals.Filed filed =
        call.core()
            .proposals()
            .file(
                call.caller(),
                new Proposal.Submission(Texts.excerpt(intent, 200), null, null, changes),
                true);
    Memory memory =
        filed.outcome().stream()
            .filter(outcome -> outcome.path().folded().equals(path.folded()))
            .findFirst()
            .orElseThrow();
    Entry entry =
        Entry.of(
            new MemoryView(
                memory, memory.id().prefix(), memory.content().retiresItself(), null, null));
    return new Changed(
        entry.id(),
        entry.shortId(),
        entry.path(),
        entry.version(),
        Outcome.Effect.PROPOSED,
        filed.repeated(),
        filed.proposal().id(),
        entry,
        List.of(),
        List.of());
  }
}
