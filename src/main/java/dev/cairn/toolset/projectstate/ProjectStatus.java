package dev.cairn.toolset.projectstate;

import dev.cairn.base.Texts;
import dev.cairn.change.Written;
import dev.cairn.memory.MemoryView;
import dev.cairn.model.Project;
import dev.cairn.operation.Argument;
import dev.cairn.operation.Call;
import dev.cairn.operation.Effect;
import dev.cairn.project.Projects;
import dev.cairn.store.Filter;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

final class ProjectStatus extends StateTool<ProjectStatus.Arguments> {
  private static final int EXCERPT = 80;
  private static final DateTimeFormatter MINUTE =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT).withZone(ZoneOffset.UTC);

  record Arguments(
      @Argument(PROJECT) String project,
      @Argument(value = "One line on where the work stands; empty clears it", verbatim = true)
          @Nullable String setStatus) {}

  ProjectStatus() {
    super(
        "project_status",
        Arguments.class,
        Effect.ADDS,
        "Get a project's status line, open tasks and last change. Call with set_status when you stop, so that the next agent knows where to go on.",
        "{\"project\":\"my-app\",\"set_status\":\"The backfill is next.\"}");
  }

  @Override
  protected Answer run(Call call, Arguments given) {
    Ledger ledger = Ledger.require(call, given.project());
    if (given.setStatus() == null) {
      return Answer.of(describe(ledger));
    }
    String line = Texts.first(Texts.oneLine(given.setStatus()), Projects.MAX_STATUS_LENGTH);
    Written<Projects.Opened> opened =
        call.core()
            .projects()
            .open(
                call.caller(),
                ledger.ref(),
                (project, now) -> Projects.withStatus(project, null, line, now));
    return Answer.of(opened.report(describe(new Ledger(call, opened.value().project()))));
  }

  private static String describe(Ledger ledger) {
    List<MemoryView> tasks = ledger.newest(Lines.OPEN_TASKS, 5);
    Optional<MemoryView> last = ledger.newest(Filter.ANY, 1).stream().findFirst();
    Instant updated =
        ledger
            .status()
            .map(Project.StatusLine::at)
            .or(() -> last.map(view -> view.memory().updated().at()))
            .orElse(ledger.project().createdAt());
    List<String> lines = new ArrayList<>();
    lines.add(
        "'"
            + ledger.slug()
            + "' status: "
            + ledger.status().map(line -> Texts.oneLine(line.text())).orElse("(none set)")
            + "  (updated "
            + MINUTE.format(updated)
            + " UTC)");
    lines.addAll(
        Lines.group(
            ledger.call().workingCopy(),
            "Open tasks (" + tasks.size() + " shown):",
            tasks,
            EXCERPT));
    last.ifPresent(
        view ->
            lines.add("Last change: " + Lines.entry(ledger.call().workingCopy(), view, EXCERPT)));
    return String.join("\n", lines);
  }
}
