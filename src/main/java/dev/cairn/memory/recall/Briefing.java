package dev.cairn.memory.recall;

import dev.cairn.memory.MemoryViews;
import dev.cairn.model.CallerLocation;
import dev.cairn.model.Memory;
import dev.cairn.model.MemoryId;
import dev.cairn.model.MemoryView;
import dev.cairn.model.Project;
import dev.cairn.model.Space;
import dev.cairn.model.StaleReason;
import dev.cairn.model.Status;
import dev.cairn.model.WorkingCopy;
import dev.cairn.model.result.BriefSection;
import dev.cairn.store.access.AccessPolicy;
import dev.cairn.store.access.Caller;
import dev.cairn.store.commit.FileMirror;
import dev.cairn.store.sql.Database;
import dev.cairn.store.sql.Facet;
import dev.cairn.store.sql.Filter;
import dev.cairn.store.sql.MemoryTable;
import dev.cairn.store.sql.Sql;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Chooses what an agent should know when it starts work. */
public final class Briefing {
  private static final int MAX_AT_HAND = 6;
  private static final int MAX_USEFUL = 4;
  private static final int MAX_CHANGED_FILES = 500;

  /** The files that were changed last are the likeliest to be changed next. */
  private static final int LAST_FILES = 5;

  private final Database database;
  private final AccessPolicy policy;
  private final FileMirror mirror;
  private final FacetCache facets = new FacetCache();

  private final Clock clock;

  public Briefing(Database database, AccessPolicy policy, FileMirror mirror, Clock clock) {
    this.clock = clock;
    this.database = database;
    this.policy = policy;
    this.mirror = mirror;
  }

  /** Takes memories for as long as it has room. */
  @FunctionalInterface
  public interface Page {
    /** False if the memory does not fit, which closes its section. */
    boolean offer(BriefSection section, MemoryView memory);
  }

  /**
   * What a brief does not show.
   *
   * @param leftOut how many rules, failures, tasks and decisions
   * @param others how many live memories that are none of those
   */
  public record Totals(Map<BriefSection, Long> leftOut, long others, List<String> notices) {}

  private record Composed(List<Memory> taken, Totals totals) {}

  /**
   * What is known of the work that a brief is for.
   *
   * @param recurring the memories that hooks keep bringing up
   */
  public record Work(CallerLocation place, WorkingCopy code, List<MemoryId> recurring) {}

  /**
   * Offers the memories in force, as {@link BriefSelection} orders them. Within a section, what
   * concerns this branch, directory or caller comes first, and then the newest. Old tasks are
   * counted, but not offered. If a memory turns out to have been edited by hand, it starts again on
   * another page.
   */
  public Totals compose(
      Caller caller,
      Optional<Project> project,
      Work work,
      Filter among,
      int maxEntries,
      Supplier<Page> blankPage) {
    return mirror
        .answer(
            () -> fill(caller, project, work, among, maxEntries, blankPage.get()),
            Composed::taken,
            () -> false)
        .totals();
  }

  private Composed fill(
      Caller caller,
      Optional<Project> project,
      Work work,
      Filter among,
      int maxEntries,
      Page page) {
    Filter readable = policy.readable(caller).and(among);
    Filter own =
        Filter.in(
                Stream.concat(
                        project.stream().map(Project::space), Stream.of(caller.personalSpace()))
                    .toList())
            .and(readable);
    Filter applying = Filter.CURRENT.and(RecallScope.filter(null, caller, project)).and(readable);
    Filter others = Filter.CURRENT.and(own).and(Filter.RULE.negate());
    Filter here =
        project
            .map(Project::space)
            .filter(space -> work.code().project().equals(Optional.of(space)))
            .map(space -> Filter.CURRENT.and(Filter.in(space)).and(readable))
            .orElse(Filter.NONE);
    List<String> changed =
        work.code().lastChanged(database.read(sql -> facets.values(sql, Facet.WATCHED, here)));
    return database.read(
        sql -> {
          List<Filter> nearby = nearby(sql, work.place());
          List<Filter> familiar =
              List.of(Filter.in(Space.SHARED).negate(), Filter.updatedBy(caller.name()));
          Filter offered = others.and(oldTasks(clock).or(Filter.status(Status.DONE)).negate());
          Map<BriefSection, List<Long>> queues = new EnumMap<>(BriefSection.class);
          queues.put(BriefSection.AT_HAND, atHand(sql, offered, here, work.place(), changed));
          queues.put(
              BriefSection.USEFUL,
              useful(
                  sql,
                  offered,
                  work.recurring(),
                  Stream.concat(nearby.stream(), familiar.stream()).toList()));
          Map<BriefSection, Filter> sorts = new EnumMap<>(BriefSection.class);
          sorts.put(BriefSection.RULES, Filter.RULE.fewWithin(applying, sql));
          sorts.put(BriefSection.FAILURES, others.and(MemoryFinder.FAILURES));
          sorts.put(BriefSection.TASKS, others.and(MemoryFinder.OPEN_TASKS));
          sorts.put(BriefSection.DECISIONS, others.and(MemoryFinder.DECISIONS));
          sorts.forEach(
              (section, members) ->
                  queues.put(
                      section,
                      MemoryTable.newestNumbers(
                          sql,
                          section == BriefSection.TASKS ? members.and(offered) : members,
                          nearby,
                          familiar,
                          maxEntries)));
          List<Memory> taken =
              new BriefSelection(
                      number ->
                          MemoryViews.of(
                              sql, readable, MemoryTable.byNumber(sql, number).orElseThrow()),
                      work.code(),
                      page)
                  .fill(queues);
          return new Composed(taken, totals(sql, sorts, own, taken));
        });
  }

  /** What was saved on this branch, then what cites the files that were changed last. */
  private static List<Long> atHand(
      Sql sql, Filter offered, Filter here, CallerLocation place, List<String> changed) {
    String branch = place.sideBranch();
    if (branch == null && changed.isEmpty()) {
      return List.of();
    }
    Filter onBranch = branch == null ? Filter.NONE : Filter.savedOn(branch);
    List<String> files = changed.subList(0, Math.min(changed.size(), MAX_CHANGED_FILES));
    return MemoryTable.newestNumbers(
        sql,
        offered.and(here).and(onBranch.or(Filter.having(Facet.WATCHED, files))),
        List.of(
            onBranch,
            Filter.having(Facet.WATCHED, files.subList(0, Math.min(files.size(), LAST_FILES))),
            MemoryFinder.FAILURES,
            MemoryFinder.OPEN_TASKS.or(MemoryFinder.DECISIONS)),
        MAX_AT_HAND);
  }

  /** An open task is confirmed to keep it listed, which says nothing of its use. */
  private static List<Long> useful(
      Sql sql, Filter offered, List<MemoryId> recurring, List<Filter> nearby) {
    Filter lasting = offered.and(MemoryFinder.OPEN_TASKS.negate());
    List<Long> useful = new ArrayList<>();
    if (!recurring.isEmpty()) {
      useful.addAll(
          MemoryTable.newestNumbers(
              sql, Filter.ids(recurring).fewWithin(lasting, sql), nearby, MAX_USEFUL));
    }
    useful.addAll(
        MemoryTable.newestNumbers(
            sql, Filter.confirmedSince(Instant.EPOCH).fewWithin(lasting, sql), nearby, MAX_USEFUL));
    return useful.stream().distinct().limit(MAX_USEFUL).toList();
  }

  /**
   * It subtracts, since a count is quickest where an index has all that it counts in one stretch.
   */
  private Totals totals(Sql sql, Map<BriefSection, Filter> sorts, Filter own, List<Memory> taken) {
    Filter shown = Filter.numbers(taken.stream().map(Memory::number).toList());
    ToLongFunction<Filter> unshown =
        filter ->
            MemoryTable.count(sql, filter) - MemoryTable.count(sql, shown.fewWithin(filter, sql));
    Map<BriefSection, Long> leftOut = new EnumMap<>(BriefSection.class);
    long others =
        unshown.applyAsLong(Filter.LIVE.and(own))
            - unshown.applyAsLong(Filter.RULE.fewWithin(Filter.CURRENT.and(own), sql));
    for (Map.Entry<BriefSection, Filter> sort : sorts.entrySet()) {
      long count = unshown.applyAsLong(sort.getValue());
      leftOut.put(sort.getKey(), count);
      others -= sort.getKey() == BriefSection.RULES ? 0 : count;
    }
    return new Totals(
        leftOut, others, mirror.isRebuilding() ? List.of(MemoryFinder.REBUILDING) : List.of());
  }

  /**
   * Whether a memory belongs to a branch that came to nothing. What failed there is still worth
   * knowing, and a rule holds on every branch.
   */
  public static boolean isLeftBehind(Memory memory, List<StaleReason> doubts) {
    Status status = memory.content().status();
    return !memory.content().isRule()
        && status != Status.FAILED
        && status != Status.PARTIAL
        && !doubts.isEmpty()
        && doubts.get(0).reason() == StaleReason.Reason.ABANDONED;
  }

  /** Open tasks that nobody has changed or confirmed for a month. */
  public static Filter oldTasks(Clock clock) {
    Instant monthAgo = clock.instant().minus(WorkingCopy.MONTH);
    return MemoryFinder.OPEN_TASKS
        .and(Filter.updatedBefore(monthAgo))
        .and(Filter.confirmedSince(monthAgo).negate());
  }

  /** How many live memories there are of each kind and status. */
  public List<MemoryTable.Tally> tally(Caller caller, Filter scope) {
    mirror.awaitFirstScan();
    return database.read(sql -> MemoryTable.tally(sql, scope.and(policy.readable(caller))));
  }

  private static List<Filter> nearby(Sql sql, CallerLocation place) {
    List<Filter> preferred = new ArrayList<>();
    if (place.sideBranch() != null) {
      preferred.add(Filter.savedOn(place.sideBranch()));
    }
    if (!place.directory().isEmpty()) {
      preferred.add(CitedFiles.overlapping(sql, List.of(place.directory())));
    }

    return preferred;
  }
}
