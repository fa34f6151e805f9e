package dev.cairn.project;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.cairn.access.AccessPolicy;
import dev.cairn.access.Caller;
import dev.cairn.access.PrincipalTable;
import dev.cairn.base.Failure;
import dev.cairn.base.Log;
import dev.cairn.base.Spelling;
import dev.cairn.base.Texts;
import dev.cairn.change.Mirror;
import dev.cairn.change.PendingChange;
import dev.cairn.change.Writer;
import dev.cairn.change.Written;
import dev.cairn.model.MemoryPath;
import dev.cairn.model.Project;
import dev.cairn.seal.Secrets;
import dev.cairn.store.Backing;
import dev.cairn.store.Database;
import dev.cairn.store.Filter;
import dev.cairn.store.MemoryTable;
import dev.cairn.store.ProjectTable;
import dev.cairn.store.Sql;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Finds, creates and describes projects. */
public final class Projects {
  public static final int MAX_STATUS_LENGTH = 600;
  private static final int NEAR_NAMES = 5;

  private final Database database;
  private final AccessPolicy policy;
  private final Writer writer;
  private final Mirror mirror;

  public Projects(Database database, AccessPolicy policy, Writer writer, Mirror mirror) {
    this.database = database;
    this.policy = policy;
    this.writer = writer;
    this.mirror = mirror;
  }

  /** A project, and whether this call made it. */
  public record Opened(Project project, boolean created) {}

  /**
   * The project that a reader means; empty if the place has none yet. If the working copy has
   * gained a remote, that is recorded here, so that other clones find the project too.
   *
   * @throws Failure listing near names, if a named project is unknown
   */
  public Optional<Project> find(Caller caller, ProjectRef ref) {
    if (ref.named() != null) {
      Optional<Project> named = findNamed(caller, ref.named());
      if (named.isPresent()) {
        return named;
      }
      database.read(sql -> requireNamesPlace(sql, caller, ref));
    }
    Optional<ProjectIdentity.Match> match =
        database.read(sql -> ProjectIdentity.match(lookup(sql, caller), ref.place()));
    if (match.isPresent()
        && !match.get().isSettled()
        && database.isWritable()
        && !mirror.isRebuilding()) {
      try {
        return writer.write(caller.inPassing(), change -> settle(change, ref.place())).value();
      } catch (Failure e) {
        Log.debug("recording a project's identity: " + e.getMessage());
      }
    }
    return match.map(ProjectIdentity.Match::project);
  }

  public Optional<Project> findNamed(Caller caller, String key) {
    Optional<Project> project = database.read(sql -> lookup(sql, caller).byKey(key));
    if (project.isEmpty() && mirror.isRebuilding()) {
      mirror.awaitRebuild();
      return database.read(sql -> lookup(sql, caller).byKey(key));
    }
    return project;
  }

  /**
   * The project that a writer means, created if the place has none yet; empty if the place is no
   * project at all.
   *
   * @throws Failure listing near names, if a named project is unknown
   */
  public Optional<Project> ensure(PendingChange change, ProjectRef ref) {
    if (ref.named() != null) {
      Optional<Project> named = lookup(change).byKey(ref.named());
      if (named.isPresent()) {
        return named;
      }
      requireNamesPlace(change.sql(), change.caller(), ref);
    }
    return settle(change, ref.place())
        .or(
            () ->
                ref.place()
                    .proposedKey()
                    .map(key -> create(change, key, ProjectIdentity.of(ref.place()))));
  }

  /** The project with this key, created if there is none. */
  public Project ensureNamed(PendingChange change, String key) {
    return lookup(change).byKey(key).orElseGet(() -> create(change, key, List.of()));
  }

  /** The project, named or not, created if there is none. */
  public Project ensureOpen(PendingChange change, ProjectRef ref) {
    return ref.named() != null && !namesPlace(change.sql(), change.caller(), ref)
        ? ensureNamed(change, ref.named())
        : ensure(change, ref)
            .orElseThrow(
                () ->
                    Failure.invalid(
                        "This directory belongs to no project. Name one with project."));
  }

  /** Finds or creates a project, named or not, and stores what {@code edit} makes of its card. */
  public Written<Opened> open(
      Caller caller, ProjectRef ref, BiFunction<Project, Instant, Project> edit) {
    return writer.write(
        caller,
        change -> {
          int before = ProjectTable.count(change.sql());
          Project project = ensureOpen(change, ref);
          Project edited = edit.apply(project, change.stamp().at());
          if (!edited.equals(project)) {
            Secrets.refuse("name", requireNonNullElse(edited.name(), ""));
            Secrets.refuse("description", requireNonNullElse(edited.description(), ""));
            change.put(edited, Backing.RENDERED);
          }
          return new Opened(edited, ProjectTable.count(change.sql()) > before);
        });
  }

  /**
   * The card with a new status line for a side branch, or for the main line. Blank text clears it.
   */
  public static Project withStatus(
      Project project, @Nullable String sideBranch, String text, Instant at) {
    String line = Texts.oneLine(text);
    if (Texts.length(line) > MAX_STATUS_LENGTH) {
      throw Failure.limit(
          "set_status is longer than "
              + MAX_STATUS_LENGTH
              + " characters. Keep it to one line, and remember the rest.");
    }
    Secrets.refuse("set_status", line);
    Map<String, Project.StatusLine> statuses = new HashMap<>(project.statuses());
    statuses.compute(
        requireNonNullElse(sideBranch, Project.MAIN_LINE),
        (branch, old) -> line.isEmpty() ? null : new Project.StatusLine(line, at));
    return project.withStatuses(statuses);
  }

  /** The projects that the caller may read, the most recently changed first. */
  public List<ProjectTable.Activity> list(Caller caller) {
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
                .map(other -> qualified(sql, other))
                .toList());
  }

  /**
   * What leads this caller to a project: its key, or {@code OWNER:KEY} where that alone does not.
   */
  public String nameOf(Caller caller, Project project) {
    return database.read(
        sql ->
            lookup(sql, caller)
                    .byKey(project.key())
                    .map(Project::id)
                    .equals(Optional.of(project.id()))
                ? project.key()
                : qualified(sql, project));
  }

  private static String qualified(Sql sql, Project project) {
    return PrincipalTable.nameOf(sql, project.owner()) + ":" + project.key();
  }

  /** Whether a named project is the one of the caller's place, or would be. */
  public boolean isPlace(Caller caller, ProjectRef ref) {
    return database.read(
        sql ->
            ProjectIdentity.match(lookup(sql, caller), ref.place())
                .map(
                    match ->
                        lookup(sql, caller)
                            .byKey(requireNonNull(ref.named()))
                            .filter(named -> named.id().equals(match.project().id()))
                            .isPresent())
                .orElseGet(() -> namesPlace(sql, caller, ref)));
  }

  /** Whether the name is the one that this place's project would get, were it created now. */
  private boolean namesPlace(Sql sql, Caller caller, ProjectRef ref) {
    return ref.place().proposedKey().filter(key -> key.equalsIgnoreCase(ref.named())).isPresent()
        && lookup(sql, caller).byKey(requireNonNull(ref.named())).isEmpty()
        && ProjectIdentity.match(lookup(sql, caller), ref.place()).isEmpty();
  }

  private boolean requireNamesPlace(Sql sql, Caller caller, ProjectRef ref) {
    if (namesPlace(sql, caller, ref)) {
      return true;
    }
    String named = requireNonNull(ref.named());
    List<String> keys =
        ProjectTable.all(sql).stream()
            .filter(project -> policy.canRead(caller, project.space().prefix()))
            .map(
                project ->
                    policy.level(caller, project).isPresent()
                        ? project.key()
                        : qualified(sql, project))
            .distinct()
            .toList();
    throw Failure.notFound(
        "Unknown project '"
            + Texts.excerpt(named, 80)
            + "'. "
            + (keys.isEmpty()
                ? "There are none yet."
                : "Nearest: " + String.join(", ", Spelling.nearest(named, keys, NEAR_NAMES)) + ".")
            + " Leave project out to use the current one, or create it with brief.");
  }

  private ProjectLookup lookup(PendingChange change) {
    return lookup(change.sql(), change.caller());
  }

  private ProjectLookup lookup(Sql sql, Caller caller) {
    return new ProjectLookup(sql, policy, caller);
  }

  private Project create(PendingChange change, String key, List<String> identities) {
    if (lookup(change).isQualified(key)) {
      throw Failure.notFound(
          "Unknown project '"
              + Texts.excerpt(key, 80)
              + "'. Its owner has to create it, and share it with one of your groups.");
    }
    Project project = ProjectKeys.draft(change, key, identities);
    change.put(project, Backing.RENDERED);
    return project;
  }

  private Optional<Project> settle(PendingChange change, Whereabouts place) {
    return ProjectIdentity.match(lookup(change), place)
        .map(
            match -> {
              Project project = match.project().withIdentities(match.identities());
              if (!project.equals(match.project())) {
                change.put(project, Backing.RENDERED);
              }
              if (match.absorbed() != null) {
                absorb(change, match.absorbed(), project);
              }
              return project;
            });
  }

  /** Moves a project's memories into another, and leaves it empty and tied to no directory. */
  private static void absorb(PendingChange change, Project from, Project into) {
    MemoryTable.forEach(
        change.sql(),
        Filter.in(from.space()).and(Filter.LINKED.negate()),
        memory -> {
          MemoryPath path = memory.path().movedTo(into.space());
          boolean taken = MemoryTable.byPath(change.sql(), path).isPresent();
          change.update(
              memory,
              memory.withPath(taken ? new MemoryPath(path.folder() + memory.id() + ".md") : path));
        });
    change.put(from.withIdentities(List.of()), Backing.RENDERED);
    change.describe("Merge project " + from.key() + " into " + into.key());
  }
}
