package dev.cairn.api.catalog;

import dev.cairn.api.operation.Call;
import dev.cairn.memory.recall.RecallScope;
import dev.cairn.model.base.Failure;
import dev.cairn.store.project.Projects;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a caller is told when it may well be in a project, and nothing says which. */
final class UnknownProject {
  static final String NOT_SEARCHED =
      "This server cannot tell which project you are in, so it searched none. Repeat with project; brief lists them.";

  private final Supplier<Projects> projects;

  UnknownProject(Supplier<Projects> projects) {
    this.projects = projects;
  }

  /** The notices of a search, led by those that say why it covered no project. */
  List<String> noted(
      Call call, @Nullable String project, @Nullable RecallScope scope, List<String> notices) {
    if (project == null
        && scope != RecallScope.PERSONAL
        && call.isInProject()
        && !call.hasProject()) {
      return Stream.concat(
              projects.get().hints(call.caller(), call.project(null)).stream(), notices.stream())
          .toList();
    }
    boolean missed =
        project == null
            && (scope == null || scope == RecallScope.PROJECT)
            && !call.workplace().isKnown()
            // This machine may have projects on a team server, though it has none of its own.
            && (!call.worksElsewhere() || hasProjects(call));
    return missed ? Stream.concat(Stream.of(NOT_SEARCHED), notices.stream()).toList() : notices;
  }

  /** Refuses a save that names no place, where it may be meant for one of the caller's projects. */
  void refuseSave(Call call) {
    if (!call.workplace().isKnown() && hasProjects(call)) {
      throw Failure.invalid(
          "This server cannot tell which project you are in, so nothing was saved. Pass project with each call, or scope 'personal'. "
              + (call.worksElsewhere()
                  ? "A client can also send the header X-Project-Key."
                  : "A client can also set CAIRN_PROJECT_DIR."));
    }
  }

  private boolean hasProjects(Call call) {
    return !projects.get().list(call.caller()).isEmpty();
  }
}
