package dev.cairn.store.project;

import static java.util.Objects.requireNonNull;

import dev.cairn.model.Project;
import dev.cairn.model.ProjectRef;
import dev.cairn.model.Space;
import dev.cairn.model.base.Failure;
import dev.cairn.model.base.Log;
import dev.cairn.model.base.Texts;
import dev.cairn.model.base.TypoSuggestions;
import dev.cairn.model.credentials.Secrets;
import dev.cairn.model.write.CommitResult;
import dev.cairn.store.access.AccessPolicy;
import dev.cairn.store.access.Caller;
import dev.cairn.store.commit.FileMirror;
import dev.cairn.store.commit.PendingChange;
import dev.cairn.store.commit.StoreWriter;
import dev.cairn.store.project.ProjectIdentity.Verdict;
import dev.cairn.store.sql.Database;
import dev.cairn.store.sql.FileContentSource;
import dev.cairn.store.sql.ProjectTable;
import dev.cairn.store.sql.Sql;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds, creates and describes projects. */
public final class Projects {
  private static final int NEAR_NAMES = 5;

  private final Database database;
  private final AccessPolicy policy;
  private final StoreWriter writer;
  private final FileMirror mirror;

  public Projects(Database database, AccessPolicy policy, StoreWriter writer, FileMirror mirror) {
    this.database = database;
    this.policy = policy;
    this.writer = writer;
    this.mirror = mirror;
  }

  /**
   * What joining did.
   *
   * @param former the project that the working copy had until then
   * @param merged whether that one's memories have moved along
   */
  public record Joined(Project project, @Nullable Project former, boolean merged) {}

  /**
   * The project that a reader means; empty if the place has none yet. What is new about the working
   * copy, such as a remote or a path, is recorded here, so that it is recognised the next time.
   *
   * @throws Failure listing near names, if a named project is unknown
   */
  public Optional<Project> find(Caller caller, ProjectRef ref) {
    String name = ref.named();
    if (name != null && !isPlace(caller, ref)) {
      return findNamed(caller, name)
          .or(
              () -> {
                throw database.read(sql -> unknown(sql, caller, name));
              });
    }
    if (ref.place().key() != null && mirror.isRebuilding()) {
      mirror.awaitRebuild();
    }
    Supplier<Found> look = () -> database.read(sql -> look(lookup(sql, caller), ref));
    Found found = mirror.answer(look, unused -> List.of(), () -> false);
    if (found.hasNews()
        && ref.probe().isAnswered()
        && database.isWritable()
        && !mirror.isRebuilding()) {
      try {
        return writer
            .write(
                caller.inPassing(),
                change -> settle(change, ref, verdict(lookup(change), ref), false))
            .value();
      } catch (Failure e) {
        Log.debug("recording a project's identity: " + e.getMessage());
      }
    }
    return Optional.ofNullable(found.project());
  }

  private record Found(@Nullable Project project, boolean hasNews) {}

  private static Found look(ProjectLookup lookup, ProjectRef ref) {
    ProjectIdentity rule = new ProjectIdentity(lookup, ref.probe());
    Verdict verdict = rule.of(ref.place());
    Project project = verdict.project();
    return new Found(
        project,
        project != null
            && (verdict.absorbed() != null
                || !rule.news(verdict.place(), lookup.identitiesOf(project)).isEmpty()));
  }

  private static Verdict verdict(ProjectLookup lookup, ProjectRef ref) {
    return new ProjectIdentity(lookup, ref.probe()).of(ref.place());
  }

  /**
   * What to call the place's project, be it there or still to be made; empty if it can have none.
   */
  public Optional<String> nameAt(Caller caller, ProjectRef ref) {
    return database.read(
        sql -> {
          ProjectLookup lookup = lookup(sql, caller);
          Verdict verdict = verdict(lookup, ref);
          return verdict.project() != null
              ? Optional.of(lookup.nameOf(verdict.project()))
              : newKey(lookup, verdict);
        });
  }

  private static Optional<String> newKey(ProjectLookup lookup, Verdict verdict) {
    return verdict
        .place()
        .proposedKey()
        .map(key -> ProjectKeys.free(lookup.sql(), lookup.caller().principal(), key));
  }

  /** Where else the place's memories may be, and how to get at them. */
  public List<String> hints(Caller caller, ProjectRef ref) {
    return ref.place().isNowhere()
        ? List.of()
        : database.read(
            sql -> {
              ProjectLookup lookup = lookup(sql, caller);
              ProjectIdentity rule = new ProjectIdentity(lookup, ref.probe());
              return new ProjectHints(lookup, rule, rule.of(ref.place())).at(Instant.now());
            });
  }

  /** Whether the place has a project file that names a project which does not know it. */
  public boolean refusesMarker(Caller caller, ProjectRef ref) {
    return ref.place().marker() != null
        && database.read(sql -> verdict(lookup(sql, caller), ref).refused() != null);
  }

  /**
   * Makes the place a working copy of a project, on the user's word. What was saved there since
   * that project began moves along, unless other working copies or other people would be affected.
   */
  public CommitResult<Joined> join(Caller caller, ProjectRef ref, String name) {
    if (ref.place().anchor() == null) {
      throw Failure.invalid("There is no working copy here. Run this in the one that is to join.");
    }
    return writer.write(
        caller,
        change -> {
          ProjectLookup lookup = lookup(change);
          Project project =
              lookup.byKey(name).orElseThrow(() -> unknown(change.sql(), caller, name));
          Verdict verdict = verdict(lookup, ref);
          if (verdict.is(project)) {
            return new Joined(settle(change, ref, verdict, true).orElseThrow(), null, false);
          }
          if (verdict.place().key() != null) {
            throw Failure.conflict(
                "A project file here names '"
                    + Texts.excerpt(verdict.place().key(), 80)
                    + "'. Change or remove that file first.");
          }
          ProjectBindings bindings = new ProjectBindings(change, lookup, ref.probe());
          Project former = verdict.project();
          boolean merges =
              former != null
                  && lookup.canMerge(former, project)
                  && !former.createdAt().isBefore(project.createdAt())
                  && Identities.values(former.identities(), Identities.COPY).size() <= 1
                  && Identities.values(former.identities(), Identities.MARKER).isEmpty();
          if (former != null && merges) {
            bindings.absorb(former, project);
          } else if (former != null) {
            bindings.unbind(former, verdict.place());
          }
          return new Joined(bindings.bind(project, verdict.place(), true), former, merges);
        });
  }

  public Optional<Project> findNamed(Caller caller, String key) {
    Optional<Project> project = database.read(sql -> lookup(sql, caller).byKey(key));
    if (project.isPresent()) {
      return project;
    }
    mirror.awaitFirstScan();
    mirror.awaitRebuild();
    return database.read(sql -> lookup(sql, caller).byKey(key));
  }

  /**
   * The project that a writer means, created if the place has none yet; empty if the place is no
   * project at all.
   *
   * @throws Failure listing near names, if a named project is unknown
   */
  public Optional<Project> ensure(PendingChange change, ProjectRef ref) {
    ProjectLookup lookup = lookup(change);
    String name = ref.named();
    if (name != null && !meansPlace(lookup, ref)) {
      return Optional.of(
          lookup.byKey(name).orElseThrow(() -> unknown(change.sql(), change.caller(), name)));
    }
    Verdict verdict = verdict(lookup, ref);
    return settle(change, ref, verdict, true)
        .or(
            () ->
                verdict
                    .place()
                    .proposedKey()
                    .map(
                        key ->
                            create(
                                change,
                                key,
                                new ProjectBindings(change, lookup, ref.probe())
                                    .first(verdict.place()))));
  }

  /** The project with this key, created if there is none. */
  public Project ensureNamed(PendingChange change, String key) {
    return lookup(change).byKey(key).orElseGet(() -> create(change, key, List.of()));
  }

  /** The project, named or not, created if there is none. */
  public Project ensureOpen(PendingChange change, ProjectRef ref) {
    return ref.named() != null && !meansPlace(lookup(change), ref)
        ? ensureNamed(change, ref.named())
        : ensure(change, ref)
            .orElseThrow(
                () ->
                    Failure.invalid(
                        "This directory belongs to no project. Name one with project."));
  }

  /** Finds or creates a project, named or not, and stores what {@code edit} makes of its card. */
  public CommitResult<Project.Opened> open(
      Caller caller, ProjectRef ref, BiFunction<Project, Instant, Project> edit) {
    return writer.write(
        caller,
        change -> {
          int before = ProjectTable.count(change.sql());
          Project project = ensureOpen(change, ref);
          Project edited = edit.apply(project, change.stamp().at());
          if (!edited.equals(project)) {
            refuseNewSecrets("name", project.name(), edited.name());
            refuseNewSecrets("description", project.description(), edited.description());
            change.put(edited, FileContentSource.RENDERED);
          }
          return new Project.Opened(edited, ProjectTable.count(change.sql()) > before);
        });
  }

  /** The project whose folder this is, if it is the caller's own. */
  public Optional<Project> findOwn(Caller caller, Space space) {
    return database
        .read(sql -> ProjectTable.bySpace(sql, space))
        .filter(project -> project.owner().equals(caller.principal()));
  }

  /** The projects that the caller may read, the most recently changed first. */
  public List<Project.Activity> list(Caller caller) {
    mirror.awaitFirstScan();
    return database.read(ProjectTable::byActivity).stream()
        .filter(activity -> policy.canRead(caller, activity.project().space().prefix()))
        .toList();
  }

  /** How to name the shared projects that one of the caller's own hides, by having their key. */
  public List<String> hiddenBy(Caller caller, Project own) {
    return database.read(
        sql ->
            lookup(sql, caller).sharedByKey(own.key()).stream()
                .filter(other -> !other.id().equals(own.id()))
                .map(other -> lookup(sql, caller).qualifiedName(other))
                .toList());
  }

  /**
   * What leads this caller to a project: its key, or {@code OWNER:KEY} where that alone does not.
   */
  public String nameOf(Caller caller, Project project) {
    return database.read(sql -> lookup(sql, caller).nameOf(project));
  }

  /** Whether a named project is the one of the caller's place, or would be. */
  public boolean isPlace(Caller caller, ProjectRef ref) {
    return !ref.place().isNowhere() && database.read(sql -> meansPlace(lookup(sql, caller), ref));
  }

  /**
   * In a working copy that merely has the name of someone else's project, that name means its own.
   * Agents pass the name of the folder that they are in.
   */
  private static boolean meansPlace(ProjectLookup lookup, ProjectRef ref) {
    if (ref.place().isNowhere()) {
      return false;
    }
    String name = requireNonNull(ref.named());
    Verdict verdict = verdict(lookup, ref);
    Project named = lookup.byKey(name).orElse(null);
    if (named == null) {
      return verdict.project() == null
          && newKey(lookup, verdict).filter(name::equalsIgnoreCase).isPresent();
    }
    return verdict.is(named)
        || (!lookup.isOwn(named)
            && verdict.place().key() == null
            && verdict.place().proposedKey().filter(name::equalsIgnoreCase).isPresent());
  }

  private Failure unknown(Sql sql, Caller caller, String named) {
    List<String> keys =
        ProjectTable.all(sql).stream()
            .filter(project -> policy.canRead(caller, project.space().prefix()))
            .map(
                project ->
                    policy.level(caller, project).isPresent()
                        ? project.key()
                        : lookup(sql, caller).qualifiedName(project))
            .distinct()
            .toList();
    return Failure.notFound(
        "Unknown project '"
            + Texts.excerpt(named, 80)
            + "'. "
            + (keys.isEmpty()
                ? "There are none yet."
                : "Nearest: "
                    + String.join(", ", TypoSuggestions.nearest(named, keys, NEAR_NAMES))
                    + ".")
            + " Leave project out to use the current one, or create it with brief.");
  }

  private ProjectLookup lookup(PendingChange change) {
    return lookup(change.sql(), change.caller());
  }

  private ProjectLookup lookup(Sql sql, Caller caller) {
    return new ProjectLookup(sql, policy, caller);
  }

  private Project create(PendingChange change, String name, List<String> identities) {
    String key = lookup(change).ownKeyIn(name).orElse(name);
    if (identities.isEmpty() && ProjectKeys.isPath(name)) {
      throw Failure.invalid(
          "project is the path '"
              + Texts.excerpt(key, 80)
              + "', which cannot be looked at from here. Give the project's name.");
    }
    if (lookup(change).isQualified(key)) {
      throw Failure.notFound(
          "Unknown project '"
              + Texts.excerpt(key, 80)
              + "'. Its owner has to create it, and share it with one of your groups.");
    }
    Project project =
        ProjectKeys.draft(change, key, Identities.plus(identities, List.of(Identities.COMPLETE)));
    change.put(project, FileContentSource.RENDERED);
    return project;
  }

  private Optional<Project> settle(
      PendingChange change, ProjectRef ref, Verdict verdict, boolean mayAsk) {
    Project project = verdict.project();
    if (project == null) {
      return Optional.empty();
    }
    ProjectBindings bindings = new ProjectBindings(change, lookup(change), ref.probe());
    if (verdict.absorbed() != null) {
      bindings.absorb(verdict.absorbed(), project);
    }
    return Optional.of(bindings.bind(project, verdict.place(), mayAsk));
  }

  /** Text that was stored before its kind of credential was known must not block other edits. */
  private static void refuseNewSecrets(String field, @Nullable String old, @Nullable String text) {
    if (text != null && !text.equals(old)) {
      Secrets.refuse(field, text);
    }
  }
}
