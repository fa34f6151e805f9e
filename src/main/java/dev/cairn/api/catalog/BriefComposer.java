package dev.cairn.api.catalog;

import dev.cairn.api.operation.Call;
import dev.cairn.exchange.sync.Conflicts;
import dev.cairn.exchange.sync.Sync;
import dev.cairn.memory.proposal.Proposals;
import dev.cairn.memory.recall.Briefing;
import dev.cairn.model.Project;
import dev.cairn.model.ProjectRef;
import dev.cairn.model.Space;
import dev.cairn.model.StaleReason;
import dev.cairn.model.WorkingCopy;
import dev.cairn.model.base.Failure;
import dev.cairn.model.base.Texts;
import dev.cairn.model.result.BriefSection;
import dev.cairn.store.project.Projects;
import dev.cairn.store.sql.Filter;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Fills a brief with as much as fits its budget. */
public final class BriefComposer {
  /** Kept free for the line on what was left out. */
  private static final int CLOSING = 110;

  private static final int SHORTEST_LINE = 30;
  private static final int EXCERPT = 90;
  private static final int RULE_EXCERPT = 160;

  private final Supplier<Projects> projects;
  private final Supplier<Briefing> briefing;
  private final Supplier<Sync> sync;
  private final Supplier<Conflicts> conflicts;
  private final BooleanSupplier hasSyncPairs;
  private final Supplier<Proposals> proposals;

  BriefComposer(
      Supplier<Projects> projects,
      Supplier<Briefing> briefing,
      Supplier<Sync> sync,
      Supplier<Conflicts> conflicts,
      BooleanSupplier hasSyncPairs,
      Supplier<Proposals> proposals) {
    this.proposals = proposals;
    this.projects = projects;
    this.briefing = briefing;
    this.sync = sync;
    this.conflicts = conflicts;
    this.hasSyncPairs = hasSyncPairs;
  }

  /**
   * The brief for wherever the caller is working, of the memories within a filter; empty if it has
   * nothing to tell.
   */
  public Optional<String> unasked(Call call, Filter among, int maxChars) {
    ProjectRef ref = call.project(null);
    return Optional.of(
            compose(
                call,
                ref,
                projects.get().find(call.caller(), ref),
                among,
                false,
                List.of(),
                maxChars))
        .filter(
            page ->
                !page.sections().isEmpty()
                    || !page.leftOut().isEmpty()
                    || page.status() != null
                    || page.branchStatus() != null
                    || !projects.get().hints(call.caller(), ref).isEmpty())
        .map(page -> page.text(maxChars));
  }

  BriefPage compose(
      Call call,
      ProjectRef ref,
      Optional<Project> project,
      Filter among,
      boolean created,
      List<String> warnings,
      int maxChars) {
    String key =
        project.map(Project::key).or(() -> projects.get().nameAt(call.caller(), ref)).orElse(null);
    String branch = ref.place().sideBranch();
    Map<String, Project.StatusLine> statuses = project.map(Project::statuses).orElse(Map.of());
    List<String> known =
        key != null
            ? List.of()
            : projects.get().list(call.caller()).stream()
                .map(activity -> activity.project().key())
                .toList();
    Map<BriefSection, List<MemorySummary>> sections = new EnumMap<>(BriefSection.class);
    Map<String, Long> leftOut = new LinkedHashMap<>();
    List<String> notices = new ArrayList<>(warnings);
    notices.addAll(projects.get().hints(call.caller(), ref));
    if (hasSyncPairs.getAsBoolean()) {
      notices.addAll(syncNotices(call, project));
    }
    if (call.worksElsewhere()) {
      ProposalOperations.sentBackNotice(proposals.get().sentBack(call.caller()))
          .ifPresent(notices::add);
    }
    if (call.worksElsewhere() && project.isPresent()) {
      projects.get().hiddenBy(call.caller(), project.get()).stream()
          .limit(1)
          .forEach(
              other ->
                  notices.add(
                      "A shared project has this name too; project=" + other + " opens it."));
    }
    BriefPage page =
        new BriefPage(
            key,
            created,
            branch,
            statuses.get(Project.MAIN_LINE),
            branch == null ? null : statuses.get(branch),
            known,
            sections,
            leftOut,
            notices);

    int room = maxChars - page.heading(maxChars).length() - CLOSING - TextBudget.length(notices);
    Briefing.Totals totals =
        briefing
            .get()
            .compose(
                call.caller(),
                project,
                new Briefing.Work(ref.place(), call.workingCopy(), call.workplace().recurring()),
                among,
                maxChars / SHORTEST_LINE,
                () -> filling(sections, room, call.workingCopy()));
    totals.leftOut().forEach((section, count) -> leftOut.put(Texts.label(section), count));
    leftOut.put("others", totals.others());
    leftOut.values().removeIf(count -> count == 0);
    notices.addAll(totals.notices());
    return page;
  }

  /** Empties the sections, and gives a page that fills them with up to so many characters. */
  private static Briefing.Page filling(
      Map<BriefSection, List<MemorySummary>> sections, int characters, WorkingCopy code) {
    sections.clear();
    int[] room = {characters};
    return (section, memory) -> {
      List<StaleReason> doubts = code.doubts(memory.memory());
      int titleCost = sections.containsKey(section) ? 0 : BriefPage.title(section).length() + 1;
      for (MemorySummary entry :
          List.of(
              MemorySummary.of(
                  memory, doubts, "", section == BriefSection.RULES ? RULE_EXCERPT : EXCERPT),
              MemorySummary.of(memory, doubts, "", 0))) {
        int cost = titleCost + BriefPage.line(section, entry).length() + 1;
        if (cost <= room[0]) {
          room[0] -= cost;
          sections.computeIfAbsent(section, unused -> new ArrayList<>()).add(entry);
          return true;
        }
      }
      return false;
    };
  }

  /** What a brief says of sync: nothing, while all is well. A remote's own words stay out of it. */
  private List<String> syncNotices(Call call, Optional<Project> project) {

    Filter here =
        Filter.in(
            Stream.concat(
                    project.stream().map(Project::space),
                    Stream.of(call.caller().personalSpace(), Space.SHARED))
                .toList());
    List<String> lines =
        new ArrayList<>(SyncReports.awaiting(conflicts.get().count(call.caller(), here)));
    try {
      if (call.caller().local()) {
        sync.get()
            .failingSince()
            .ifPresent(
                since ->
                    lines.add(
                        "Sync has failed since "
                            + Texts.date(since)
                            + "; 'cairn status' says why."));
      }
    } catch (Failure e) {
      lines.add("Sync cannot run; 'cairn status' says why.");
    }
    return lines;
  }
}
