package dev.cairn.api.operation;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.api.runtime.Settings;
import dev.cairn.model.Project;
import dev.cairn.model.ProjectRef;
import dev.cairn.model.Space;
import dev.cairn.model.WorkingCopy;
import dev.cairn.model.access.Audience;
import dev.cairn.model.access.Identity;
import dev.cairn.model.access.MemoryRight;
import dev.cairn.model.access.RequestCommits;
import dev.cairn.model.access.Role;
import dev.cairn.model.base.ErrorCode;
import dev.cairn.model.base.Failure;
import dev.cairn.model.base.Texts;
import dev.cairn.model.write.MemoryReference;
import dev.cairn.model.write.Revision;
import dev.cairn.store.access.AccessPolicy;
import dev.cairn.store.access.Caller;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Who is asking, from where, and of which store. It lasts for one request. */
public final class Call {
  private final CallContext context;
  private final Asker asker;

  /** Where relative paths start. Absent for a caller elsewhere. */
  private final @Nullable Path directory;

  private Workplace workplace;
  private CommandStreams streams;
  private @Nullable Route route;
  private @Nullable String replayKey;
  private @Nullable WorkingCopy workingCopy;
  private @Nullable Space spaceAtHand;

  /** What all variants of one call share. */
  private static final class Asker {
    private final RequestCommits request;
    private final @Nullable String client;
    private final String toolset;
    private UnaryOperator<String> rewording = UnaryOperator.identity();
    private @Nullable Caller caller;
    private int commitsElsewhere;
    private @Nullable String revisionElsewhere;

    Asker(RequestCommits request, @Nullable String client, String toolset) {
      this.request = request;
      this.client = client;
      this.toolset = toolset;
    }
  }

  private Call(
      CallContext context,
      Asker asker,
      @Nullable Path directory,
      Workplace workplace,
      CommandStreams streams) {
    this.context = context;
    this.asker = asker;
    this.directory = directory;
    this.workplace = workplace;
    this.streams = streams;
  }

  /** A call by the store's owner, from a process that runs beside the code. */
  public static Call local(
      CallContext context,
      @Nullable String client,
      String toolset,
      Path directory,
      CommandStreams streams) {
    return new Call(
        context,
        new Asker(new RequestCommits(), client, toolset),
        directory,
        new LocalWorkplace(context, directory),
        streams);
  }

  /** A call by anyone else, for whom no path on this machine is ever looked at. */
  public static Call by(
      CallContext context,
      Identity identity,
      @Nullable String client,
      String toolset,
      RequestCommits request,
      Workplace workplace) {
    Asker asker = new Asker(request, client, toolset);
    asker.caller = new Caller(identity, client, toolset, false, request);
    return new Call(context, asker, null, workplace, CommandStreams.NONE);
  }

  private Call copy() {
    Call copy = new Call(context, asker, directory, workplace, streams);
    copy.route = route;
    return copy;
  }

  /** The same local call, with its place of work elsewhere than its directory. */
  public Call workingIn(Path work) {
    return at(new LocalWorkplace(context, work));
  }

  /**
   * The same call, with each memory compared with its project's working copy on this machine. Only
   * for the store's owner, when they are at this machine themselves.
   */
  public Call amongKnownWorkingCopies() {
    return at(new KnownWorkingCopies(context, caller()));
  }

  /**
   * After {@link #amongKnownWorkingCopies}, the same call from within a project's, if it has one.
   */
  public Call inWorkingCopyOf(String project) {
    if (!(workplace instanceof KnownWorkingCopies known)) {
      return this;
    }
    return findNamed(project).map(Project::space).flatMap(known::of).map(this::at).orElse(this);
  }

  public Call at(Workplace other) {
    Call moved = copy();
    moved.workplace = other;
    return moved;
  }

  /**
   * The same call, with its operations taken wherever the route says; without one, they run here.
   */
  public Call along(@Nullable Route other) {
    Call routed = copy();
    routed.route = other;
    return routed;
  }

  /** The same call, with an idempotency key that came beside its arguments. */
  public Call withReplayKey(String key) {
    Call keyed = copy();
    keyed.replayKey = key;
    return keyed;
  }

  public Optional<String> replayKey() {
    return Optional.ofNullable(replayKey).filter(key -> !key.isBlank());
  }

  /** For steps whose results go into another's answer. */
  public Call withoutStreams() {
    Call quiet = copy();
    quiet.streams = CommandStreams.NONE;
    return quiet;
  }

  /** Whether this machine's own store is not in use, and so must not be opened. */
  public boolean isAllRemote() {
    return route != null && route.isAllRemote();
  }

  public Optional<Route> route() {
    return Optional.ofNullable(route);
  }

  /**
   * Runs an operation in the store that it belongs in. Only another system's tools, whose requests
   * go to a server whole, call {@link Operation#invoke} instead.
   */
  public Reply perform(Operation<?, ?> operation, JsonNode arguments) {
    return operation.onCallersMachine(
        this,
        arguments,
        sent ->
            route == null ? operation.invoke(this, sent) : route.perform(operation, this, sent));
  }

  public Reply perform(String operation, JsonNode arguments) {
    return perform(operation(operation), arguments);
  }

  /** For routing, which runs an operation in a store of its own choice. */
  public <O extends Operation<?, ?>> O operation(Class<O> type) {
    return context.catalog().get().require(type);
  }

  public Operation<?, ?> operation(String name) {
    return context.catalog().get().require(name);
  }

  /** As {@link #perform}, for the result alone. */
  public <R> R result(Class<? extends Operation<?, R>> type, JsonNode arguments) {
    Operation<?, R> operation = operation(type);
    return operation.resultIn(perform(operation, arguments));
  }

  /** As {@link Operation#apply}, for another system's tools. */
  public <A extends Record, R> R apply(Class<? extends Operation<A, R>> type, A arguments) {
    return operation(type).apply(this, arguments);
  }

  /**
   * Whoever owns the files is in every audience, and may have to repair a store that does not open.
   */
  public void admit(Audience audience) {
    if (directory == null) {
      context.policy().get().admit(caller(), audience);
    }
  }

  /** Refuses a caller who has none of these roles, if there are any. */
  public void requireAny(List<Role> roles) {
    context.policy().get().requireAny(caller(), roles);
  }

  public boolean isIn(Audience audience) {
    return directory != null || context.policy().get().isIn(caller(), audience);
  }

  /**
   * What would become of an edit at a path or in a folder. Use it only to leave out what would be
   * refused.
   */
  public MemoryRight rightAt(String path) {
    AccessPolicy policy = context.policy().get();
    return policy.canWrite(caller(), path)
        ? MemoryRight.WRITE
        : policy.canPropose(caller(), path) ? MemoryRight.PROPOSE : MemoryRight.READ;
  }

  /** How many changes the request has made so far, in any store. */
  public int commits() {
    return asker.request.commits().size() + asker.commitsElsewhere;
  }

  /** Hears that a server has made a change for this request. */
  public void committedElsewhere(String revision) {
    asker.commitsElsewhere++;
    asker.revisionElsewhere = revision;
  }

  /** Where this process's store stands. */
  public Revision revision() {
    return context.followers().get().revision();
  }

  /** Where the store stands that has just been changed. */
  public String revisionAfterCommit() {
    String elsewhere = asker.revisionElsewhere;
    asker.revisionElsewhere = null;
    return elsewhere != null ? elsewhere : revision().toString();
  }

  /** Has every error of this request, in all its steps, put into a toolset's own words. */
  public Call rewordingErrors(UnaryOperator<String> rewording) {
    asker.rewording = rewording;
    return this;
  }

  /** An exception as this caller may hear of it. */
  public Failure shown(RuntimeException exception) {
    Failure failure = Failure.of(exception);
    String reworded = asker.rewording.apply(failure.getMessage());
    if (!reworded.equals(failure.getMessage())) {
      failure = new Failure(failure.code(), reworded, failure.getCause());
    }
    return worksElsewhere() ? ErrorRedactor.applyTo(failure, context.settings()) : failure;
  }

  public Settings settings() {
    return context.settings();
  }

  public Caller caller() {
    if (asker.caller == null) {
      asker.caller =
          new Caller(
              Identity.of(context.policy().get().owner()),
              asker.client,
              asker.toolset,
              true,
              asker.request);
    }
    return asker.caller;
  }

  public Identity identity() {
    return caller().identity();
  }

  /**
   * The program that the call came through, if it said. Unlike {@link #caller}, this opens no
   * store.
   */
  public @Nullable String client() {
    return asker.client;
  }

  public String toolset() {
    return asker.toolset;
  }

  public CommandStreams streams() {
    return streams;
  }

  public Workplace workplace() {
    return workplace;
  }

  public boolean isInProject() {
    return workplace.whereabouts().proposedKey().isPresent();
  }

  /**
   * Whether the working copy is on another machine, and so can be asked nothing once the store has
   * changed.
   */
  public boolean worksElsewhere() {
    return directory == null;
  }

  /** A path on this machine, taken from the working directory. */
  public Path hostPath(String path) {
    try {
      return path.startsWith("~")
          ? Settings.expand(path, context.settings().userHome())
          : requireNonNull(directory).resolve(path).toAbsolutePath().normalize();
    } catch (InvalidPathException e) {
      throw new Failure(
          ErrorCode.INVALID, "'" + Texts.excerpt(path, 80) + "' is not a valid path here.", e);
    }
  }

  /** The named project, or else the one that the caller is working in. */
  public ProjectRef project(@Nullable String named) {
    ProjectRef ref = new ProjectRef(named, workplace.whereabouts(), workplace.probe());
    // This working copy's branch and directory say nothing about another project.
    return named == null || (isInProject() && context.projects().get().isPlace(caller(), ref))
        ? ref
        : ProjectRef.named(named);
  }

  /** An id, a number, a path or a snippet's name, as it is meant in the current project. */
  public MemoryReference reference(String id) {
    return new MemoryReference(id, findProject(null).orElse(null), false);
  }

  public Optional<Project> findProject(@Nullable String named) {
    Optional<Project> project = context.projects().get().find(caller(), project(named));
    if (named == null) {
      spaceAtHand = project.map(Project::space).orElse(null);
    }
    return project;
  }

  /** The project that a name means at the caller's place; empty if there is none yet. */
  public Optional<Project> findNamed(String name) {
    ProjectRef ref = project(name);
    return ref.place().isNowhere()
        ? context.projects().get().findNamed(caller(), name)
        : context.projects().get().find(caller(), ref);
  }

  /** What the code at hand says about memories. */
  public WorkingCopy workingCopy() {
    if (workingCopy == null) {
      workingCopy = workingCopy(false);
    }
    return workingCopy;
  }

  /** The same for a whole project's memories, with all the time that Git needs. */
  public WorkingCopy workingCopyAtLength() {
    return workingCopy(true);
  }

  private WorkingCopy workingCopy(boolean patient) {
    return workplace.workingCopy(this::spaceAtHand, patient);
  }

  /** Whether the place at hand has a project yet. */
  public boolean hasProject() {
    return spaceAtHand().isPresent();
  }

  /**
   * * Cached, since it is asked for each memory. A missing project is not, because this call may
   * create it.
   */
  private Optional<Space> spaceAtHand() {
    if (spaceAtHand == null) {
      return findProject(null).map(Project::space);
    }
    return Optional.of(spaceAtHand);
  }
}
