package dev.cairn.toolset.projectstate;

import static java.util.stream.Collectors.joining;

import dev.cairn.answer.Answer;
import dev.cairn.base.Texts;
import dev.cairn.change.Written;
import dev.cairn.model.Kind;
import dev.cairn.operation.Argument;
import dev.cairn.operation.Call;
import dev.cairn.operation.Effect;
import dev.cairn.project.Projects;
import dev.cairn.store.Filter;
import dev.cairn.store.ProjectTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class ProjectOpen extends StateTool<ProjectOpen.Arguments> {
  private static final int MAX_CHARS = 1800;
  private static final int EXCERPT = 110;
  private static final int LISTED = 50;

  record Arguments(
      @Argument("A slug such as my-app. Leave it out to list the projects")
          @Nullable String project,
      @Argument("A name for people") @Nullable String name,
      @Argument @Nullable String description) {}

  ProjectOpen() {
    super(
        "project_open",
        Arguments.class,
        Effect.ADDS,
        "Open or create a project, and get its status, open tasks, decisions and failed attempts. Call first in each conversation.",
        "{\"project\":\"my-app\"}");
  }

  @Override
  protected Answer run(Call call, Arguments given) {
    if (given.project() == null) {
      return Answer.of(list(call));
    }
    Optional<Ledger> known = Ledger.find(call, given.project());
    if (known.isPresent() && given.name() == null && given.description() == null) {
      return Answer.of(brief(known.get(), false));
    }
    Written<Projects.Opened> opened =
        call.core()
            .projects()
            .open(
                call.caller(),
                known.isPresent()
                    ? known.get().ref()
                    : call.project(Ledger.checkedSlug(given.project())),
                (project, now) ->
                    project.describedAs(
                        given.name() == null ? project.name() : Texts.first(given.name(), 120),
                        given.description() == null
                            ? project.description()
                            : Texts.first(given.description(), 2000)));
    return Answer.of(
        opened.report(brief(new Ledger(call, opened.value().project()), opened.value().created())));
  }

  private static String list(Call call) {
    List<ProjectTable.Activity> all = call.core().projects().list(call.caller());
    if (all.isEmpty()) {
      return "No projects yet. Create one with project_open and a slug such as my-app.";
    }
    StringJoiner lines = new StringJoiner("\n").add(all.size() + " project(s):");
    for (ProjectTable.Activity activity : all.subList(0, Math.min(LISTED, all.size()))) {
      Ledger ledger = new Ledger(call, activity.project());
      lines.add(
          "- "
              + ledger.slug()
              + " — "
              + ledger.name()
              + " ("
              + ledger.size()
              + " entries, updated "
              + Texts.date(activity.updatedAt())
              + ")"
              + ledger.status().map(line -> ": " + Texts.excerpt(line.text(), 80)).orElse(""));
    }
    return lines.toString();
  }

  private static String brief(Ledger ledger, boolean created) {
    String description = ledger.project().description();
    List<String> lines = new ArrayList<>();
    if (created) {
      lines.add("Created project '" + ledger.slug() + "'.");
    }
    lines.add(
        "Project '"
            + ledger.slug()
            + "' — "
            + ledger.name()
            + (description == null ? "" : ": " + Texts.excerpt(description, 200)));
    lines.add(
        "Status: "
            + ledger
                .status()
                .map(line -> Texts.oneLine(line.text()))
                .orElse("(none set; project_status sets it)"));
    lines.add("Entries: " + counts(ledger));
    lines.addAll(group(ledger, "Open tasks:", Lines.OPEN_TASKS, 5));
    lines.addAll(group(ledger, "Active decisions (latest):", Lines.ACTIVE_DECISIONS, 5));
    lines.addAll(group(ledger, "Failed attempts (latest):", Lines.FAILED_ATTEMPTS, 3));
    lines.add(
        "Call plan_check before a change, recall to search, and remember to save what you learn.");
    return Lines.cut(String.join("\n", lines), MAX_CHARS);
  }

  private static List<String> group(Ledger ledger, String heading, Filter among, int limit) {
    return Lines.group(ledger.call().workingCopy(), heading, ledger.newest(among, limit), EXCERPT);
  }

  private static String counts(Ledger ledger) {
    Map<Kind, Long> counts = ledger.counts();
    return (counts.isEmpty()
            ? "none yet"
            : Stream.of(EntryKind.values())
                .map(EntryKind::kind)
                .filter(counts::containsKey)
                .map(kind -> counts.get(kind) + " " + Texts.label(kind) + "s")
                .collect(joining(", ")))
        + " ("
        + ledger.size()
        + " total)";
  }
}
