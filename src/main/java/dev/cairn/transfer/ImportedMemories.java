package dev.cairn.transfer;

import static java.util.Objects.requireNonNullElse;

import dev.cairn.change.Drafts;
import dev.cairn.change.PendingChange;
import dev.cairn.memory.ContentRules;
import dev.cairn.memory.MemoryPaths;
import dev.cairn.memory.Outcome;
import dev.cairn.model.Content;
import dev.cairn.model.Draft;
import dev.cairn.model.Memory;
import dev.cairn.model.MemoryId;
import dev.cairn.model.MemoryPath;
import dev.cairn.model.Project;
import dev.cairn.model.Space;
import dev.cairn.project.ProjectRef;
import dev.cairn.project.Projects;
import dev.cairn.seal.Seal;
import dev.cairn.seal.SealingKey;
import dev.cairn.seal.SecretPolicy;
import dev.cairn.store.Backing;
import dev.cairn.store.ChangeLog;
import dev.cairn.store.MemoryTable;
import dev.cairn.store.ProjectTable;
import dev.cairn.store.Sql;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides what one imported memory means for the store: something new, an update, or nothing. */
final class ImportedMemories {
  /** How far back a memory's history is searched for the imported text. */
  private static final int COMPARED_VERSIONS = 50;

  private final Projects projects;
  private final SealingKey key;

  ImportedMemories(Projects projects, SealingKey key) {
    this.projects = projects;
    this.key = key;
  }

  record Stored(Outcome.Effect effect, boolean sealed) {}

  Stored store(PendingChange change, Draft stated, @Nullable String project, ProjectRef fallback) {
    ContentRules.checkNew(stated.content());
    Sql sql = change.sql();
    MemoryId id =
        stated.id() != null
            ? stated.id()
            : derivedId(stated, space(change, stated.path(), project, fallback));
    Seal seal = new Seal(sql, key, id);
    Draft draft =
        stated.withId(id).withContent(seal.hide(stated.content(), SecretPolicy.SEAL_FOUND, false));
    Memory before = MemoryTable.byId(sql, id).orElse(null);
    if (before != null && !isNews(sql, draft, before)) {
      return new Stored(Outcome.Effect.UNCHANGED, false);
    }
    MemoryPath path =
        before != null && !before.deleted()
            ? before.path()
            : path(change, draft, id, space(change, stated.path(), project, fallback));
    change.put(
        before,
        Drafts.settle(change, before, draft, path, draft.deleted(), change.stamp().at()),
        Backing.RENDERED);
    seal.store();
    return new Stored(
        before == null ? Outcome.Effect.SAVED : Outcome.Effect.REVISED,
        !draft.content().equals(stated.content()));
  }

  /** An old export never undoes what has been done since. */
  private static boolean isNews(Sql sql, Draft draft, Memory before) {
    if (draft.updatedAt() != null && draft.updatedAt().isBefore(before.updated().at())) {
      return false;
    }
    boolean isLater =
        draft.updatedAt() != null
            && draft.updatedAt().getEpochSecond() > before.updated().at().getEpochSecond();
    return ChangeLog.history(
            sql, before.number(), Integer.MAX_VALUE, isLater ? 1 : COMPARED_VERSIONS)
        .stream()
        .map(ChangeLog.Version::memory)
        .noneMatch(
            version ->
                version.content().equals(draft.content()) && version.deleted() == draft.deleted());
  }

  /** The same line gives the same id, so that importing it again adds nothing. */
  private static MemoryId derivedId(Draft draft, Space space) {
    Content content = draft.content();
    return MemoryId.derivedFrom(
        String.join(
            "\0",
            "import",
            space.prefix(),
            String.valueOf(draft.path()),
            content.kind().name(),
            content.status().name(),
            String.valueOf(draft.createdAt()),
            String.valueOf(content.title()),
            content.body()));
  }

  /** Someone's personal memories become the importer's own. */
  private Space space(
      PendingChange change,
      @Nullable MemoryPath path,
      @Nullable String project,
      ProjectRef fallback) {
    if (project != null) {
      return projects.ensureNamed(change, project).space();
    }
    if (path == null) {
      return (fallback.named() != null
              ? Optional.of(projects.ensureNamed(change, fallback.named()))
              : projects.ensure(change, fallback))
          .map(Project::space)
          .orElse(change.caller().personalSpace());
    }
    if (path.space().isProject()) {
      return ProjectTable.bySpace(change.sql(), path.space())
          .orElseGet(() -> projects.ensureNamed(change, path.space().name()))
          .space();
    }
    return path.space().isPersonal() ? change.caller().personalSpace() : Space.SHARED;
  }

  private static MemoryPath path(PendingChange change, Draft draft, MemoryId id, Space space) {
    if (draft.path() != null) {
      MemoryPath path = MemoryPaths.accept(change.sql(), draft.path().movedTo(space));
      if (draft.deleted() || MemoryTable.byPath(change.sql(), path).isEmpty()) {
        return path;
      }
    }
    return MemoryPaths.generate(
        change.sql(),
        space,
        id,
        draft.content(),
        requireNonNullElse(draft.createdAt(), change.stamp().at()));
  }
}
