package dev.cairn.operation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.cairn.access.Audience;
import dev.cairn.access.Caller;
import dev.cairn.base.ErrorCode;
import dev.cairn.base.Failure;
import dev.cairn.base.Texts;
import dev.cairn.core.Core;
import dev.cairn.core.Home;
import dev.cairn.core.Settings;
import dev.cairn.model.Citation;
import dev.cairn.model.Content;
import dev.cairn.model.Origin;
import dev.cairn.model.Project;
import dev.cairn.place.Place;
import dev.cairn.project.ProjectRef;
import dev.cairn.project.Whereabouts;
import dev.cairn.stale.WorkingCopy;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who is asking, from where, and of which store. It lasts for one request. */
public final class Call {
  private final Home home;
  private final Function<Core, Caller> caller;
  private final @Nullable Directories directories;
  private final Streams streams;
  private @Nullable String replayKey;
  private @Nullable Place place;
  private @Nullable WorkingCopy workingCopy;

  /**
   * Where relative paths start, and where the work is. They differ when a client names the
   * project's directory.
   */
  private record Directories(Path current, Path work) {}

  private Call(
      Home home,
      Function<Core, Caller> caller,
      @Nullable Directories directories,
      Streams streams) {
    this.home = home;
    this.caller = caller;
    this.directories = directories;
    this.streams = streams;
  }

  /** A call by the store's owner, from a process that runs beside the code. */
  public static Call local(
      Home home, @Nullable String client, String toolset, Path directory, Streams streams) {
    return new Call(
        home,
        core -> new Caller(core.owner(), client, toolset, true),
        new Directories(directory, directory),
        streams);
  }

  /** A call by anyone else, for whom no path on this machine is ever looked at. */
  public static Call by(Caller caller, Home home) {
    return new Call(home, core -> caller, null, Streams.NONE);
  }

  /** The same local call, with its place of work elsewhere than its directory. */
  public Call workingIn(Path work) {
    return new Call(
        home, caller, new Directories(requireNonNull(directories).current(), work), streams);
  }

  /** The same call, with an idempotency key that came beside its arguments. */
  public Call withReplayKey(String key) {
    Call keyed = new Call(home, caller, directories, streams);
    keyed.replayKey = key;
    return keyed;
  }

  public Optional<String> replayKey() {
    return Optional.ofNullable(replayKey).filter(key -> !key.isBlank());
  }

  /** For steps whose results go into another's answer. */
  public Call withoutStreams() {
    return new Call(home, caller, directories, Streams.NONE);
  }

  /**
   * Whoever owns the files is in every audience, and may have to repair a store that does not open.
   */
  void admit(Audience audience) {
    if (directories == null) {
      core().policy().admit(caller(), audience);
    }
  }

  public Home home() {
    return home;
  }

  public Core core() {
    return home.core();
  }

  public Caller caller() {
    return caller.apply(core());
  }

  public Streams streams() {
    return streams;
  }

  /** The working copy as it is now. */
  public Place place() {
    if (place == null) {
      place =
          directories == null
              ? Place.nowhere()
              : Place.of(directories.work(), home.settings().userHome());
    }
    return place;
  }

  /** A path on this machine, taken from the working directory. */
  public Path hostPath(String path) {
    try {
      return path.startsWith("~")
          ? Settings.expand(path, home.settings().userHome())
          : requireNonNull(directories).current().resolve(path).toAbsolutePath().normalize();
    } catch (InvalidPathException e) {
      throw new Failure(
          ErrorCode.INVALID, "'" + Texts.excerpt(path, 80) + "' is not a valid path here.", e);
    }
  }

  /** The named project, or else the one that the caller is working in. */
  public ProjectRef project(@Nullable String named) {
    Place here = place();
    Whereabouts whereabouts =
        here.isProject()
            ? new Whereabouts(
                here.markerKey(),
                here.remote(),
                here.anchor() == null ? null : here.anchor().toString(),
                here.sideBranch() ? here.branch() : null,
                here.relativeDirectory())
            : Whereabouts.NOWHERE;
    ProjectRef ref = new ProjectRef(named, whereabouts);
    // This working copy's branch and directory say nothing about another project.
    return named == null || core().projects().isPlace(caller(), ref)
        ? ref
        : ProjectRef.named(named);
  }

  public Optional<Project> findProject(@Nullable String named) {
    return core().projects().find(caller(), project(named));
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
    return home.workingCopies().at(place(), () -> findProject(null).map(Project::space), patient);
  }

  /**
   * The state of the code that a memory cites, if the reference is to the project that the caller
   * is working in.
   */
  public Origin origin(ProjectRef project, Content content) {
    return project.place().equals(Whereabouts.NOWHERE)
        ? Origin.UNKNOWN
        : new Origin(
            place().branch(),
            place().commit(),
            null,
            workingCopy()
                .cite(
                    content.files(),
                    Stream.of(content.title(), content.description(), content.body())
                        .filter(Objects::nonNull)
                        .toList()));
  }

  /** The files and the paths that an edit of a project's memory brings in, as they are now. */
  public List<Citation> seen(
      ProjectRef project, @Nullable List<String> files, @Nullable String... texts) {
    return project.place().equals(Whereabouts.NOWHERE)
        ? List.of()
        : workingCopy()
            .cite(
                requireNonNullElse(files, List.of()),
                Stream.of(texts).filter(Objects::nonNull).toList());
  }

  /** Files as they are stored: relative to the repository's root, each once. */
  public List<String> cited(List<String> files) {
    return files.stream()
        .map(file -> place().relativize(file))
        .map(file -> file.isEmpty() ? "." : file)
        .distinct()
        .toList();
  }
}
