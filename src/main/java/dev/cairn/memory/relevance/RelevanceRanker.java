package dev.cairn.memory.relevance;

import dev.cairn.memory.recall.MemoryFinder;
import dev.cairn.memory.recall.SearchCriteria;
import dev.cairn.memory.relevance.AgentActivity.Occasion;
import dev.cairn.model.MemoryView;
import dev.cairn.model.StaleReason;
import dev.cairn.model.Status;
import dev.cairn.model.WorkingCopy;
import dev.cairn.model.result.FoundMemories;
import dev.cairn.store.access.AccessPolicy;
import dev.cairn.store.access.Caller;
import dev.cairn.store.commit.FileMirror;
import dev.cairn.store.search.Closeness;
import dev.cairn.store.search.SearchEngine;
import dev.cairn.store.search.SearchMode;
import dev.cairn.store.sql.Database;
import dev.cairn.store.sql.Filter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The one ranking behind hooks and {@code check}. A memory's score is its closeness to the moment's
 * text, or else to the conversation's {@link Goal}, plus its {@link Signal}. Below zero it is not
 * shown, since wrong context makes an agent worse. Access applies before anything is weighed.
 */
public final class RelevanceRanker {
  /**
   * How far an unasked memory may trail the best. One that trails further only shares its topic.
   */
  private static final float MAX_GAP = 0.18f;

  /**
   * A warning with this score, or about the function at hand, is shown however good the best is.
   */
  private static final float CERTAIN = 0.3f;

  /** Asking the working copy about a memory takes a file's reading, and sometimes Git. */
  private static final int MAX_JUDGED = 6;

  private final Database database;
  private final AccessPolicy policy;
  private final SearchEngine engine;
  private final FileMirror mirror;
  private final MemoryFinder finder;

  public RelevanceRanker(
      Database database,
      AccessPolicy policy,
      SearchEngine engine,
      FileMirror mirror,
      MemoryFinder finder) {
    this.database = database;
    this.policy = policy;
    this.engine = engine;
    this.mirror = mirror;
    this.finder = finder;
  }

  /**
   * What bears on a moment.
   *
   * @param reasons for each of the memories, what spoke for it
   * @param goal what a prompt adds to the conversation's goal
   */
  public record Relevant(FoundMemories found, List<String> reasons, Goal goal) {}

  /** Lets the model start on an intent whose check will follow in a moment. */
  public void expect(String intent) {
    engine.expect(intent, SearchMode.HYBRID);
  }

  /** The memories in force within {@code among} that should change a plan, or concern its files. */
  public FoundMemories check(
      Caller caller, String intent, List<String> files, WorkingCopy code, Filter among, int limit) {
    MemoryFinder.requireBounded("intent", intent);
    return rank(caller, AgentActivity.check(intent, files), Goal.UNKNOWN, code, among, limit)
        .found();
  }

  /** What {@link #check} finds, and then what a search finds that shares a word with the intent. */
  public List<MemoryView> touching(Caller caller, String intent, Filter among, int limit) {
    Set<MemoryView> found =
        new LinkedHashSet<>(
            check(caller, intent, List.of(), WorkingCopy.NONE, among, limit).memories());
    if (found.size() < limit && MemoryFinder.hasWords(intent)) {
      SearchCriteria criteria = SearchCriteria.within(Filter.CURRENT.and(among));
      List<MemoryView> sharingWords =
          finder.search(caller, intent, SearchMode.KEYWORD, criteria, 0, 4 * limit).memories();
      finder.search(caller, intent, SearchMode.HYBRID, criteria, 0, 2 * limit).memories().stream()
          .filter(sharingWords::contains)
          .forEach(found::add);
    }
    return found.stream().limit(limit).toList();
  }

  /** The memories in force within {@code among} that bear on a moment, best first. */
  public Relevant rank(
      Caller caller, AgentActivity moment, Goal goal, WorkingCopy code, Filter among, int limit) {
    Filter readable = policy.readable(caller);
    Filter scope = Filter.CURRENT.and(Filter.status(Status.DONE).negate()).and(among).and(readable);
    Supplier<Relevant> ranking = () -> rankWithin(scope, caller, moment, goal, code, limit);
    // Taking in hand edits can wait for the next prompt, and reads must be quick.
    return moment.concernsFiles()
        ? ranking.get()
        : mirror.answer(
            ranking,
            relevant -> relevant.found().plain(),
            () -> moment.passages().stream().anyMatch(text -> engine.lacksAWordOf(text, scope)));
  }

  private Relevant rankWithin(
      Filter scope, Caller caller, AgentActivity moment, Goal goal, WorkingCopy code, int limit) {
    List<String> passages = moment.passages();
    List<String> files = finder.byFiles().withFormerNames(caller, moment.files(), code);
    // Neither the model nor Git is asked within the transaction, which holds a pooled connection.
    List<Closeness> closeness =
        passages.stream().map(text -> engine.closeness(text, scope)).toList();
    CandidateScorer.Outcome weighed =
        database.read(
            sql ->
                new CandidateScorer(sql, engine, finder.byFiles(), scope, moment, goal, closeness)
                    .weigh(files, limit));
    List<ScoredMemory> worthy =
        worthShowing(
            switch (moment.occasion()) {
              // The agent's own edit says nothing on whether a memory held until then.
              case CHECK, EDITED -> weighed.bestFirst();
              case PROMPT, FILES, COMMAND, FAILURE, DOUBTFUL ->
                  withStaleness(weighed.bestFirst(), code);
            },
            moment);
    List<ScoredMemory> shown = worthy.subList(0, Math.min(limit, worthy.size()));
    return new Relevant(
        finder.found(
            policy.readable(caller),
            shown.stream().map(candidate -> candidate.memory).toList(),
            worthy.size() + weighed.unweighed(),
            closeness.stream().flatMap(each -> each.notices().stream()).distinct().toList()),
        shown.stream().map(ScoredMemory::reasons).toList(),
        moment.occasion() == Occasion.PROMPT && !closeness.isEmpty()
            ? Goal.stated(
                VaguePrompts.count(passages.get(0)),
                closeness.get(0).byMeaning(),
                weighed.margins())
            : Goal.UNKNOWN);
  }

  /** The best few, in their order once the working copy has been asked about them. */
  private static List<ScoredMemory> withStaleness(List<ScoredMemory> bestFirst, WorkingCopy code) {
    List<ScoredMemory> best =
        bestFirst.stream().filter(candidate -> candidate.score() >= 0).limit(MAX_JUDGED).toList();
    for (ScoredMemory candidate : best) {
      // What failed has failed, and a rule holds, whatever became of the code.
      if (!candidate.isWarning()
          && code.doubts(candidate.memory).stream().anyMatch(RelevanceRanker::concernsContent)) {
        candidate.add(Signal.STALE);
      }
    }
    return best.stream().sorted(ScoredMemory.BEST_FIRST).toList();
  }

  private static boolean concernsContent(StaleReason doubt) {
    return switch (doubt.reason()) {
      case CHANGED,
          LINES_CHANGED,
          SYMBOL_CHANGED,
          SYMBOL_GONE,
          SYMBOL_ADDED,
          MOVED_AND_CHANGED,
          GONE ->
          true;
      case SYMBOL_MOVED, MOVED, MISSING, UNMERGED, UNKNOWN_BRANCH, ABANDONED -> false;
    };
  }

  /** Each passage's best comes before any runner-up, so that one step of a plan hides no other. */
  private static List<ScoredMemory> worthShowing(
      List<ScoredMemory> bestFirst, AgentActivity moment) {
    Map<Integer, Float> best = new HashMap<>();
    List<ScoredMemory> leaders = new ArrayList<>();
    List<ScoredMemory> others = new ArrayList<>();
    for (ScoredMemory candidate : bestFirst) {
      float score = candidate.score();
      Float leading = best.putIfAbsent(candidate.passage, score);
      if (score >= 0 && leading == null) {
        leaders.add(candidate);
      } else if (candidate.isWanted()
          || (score >= 0
              && leading != null
              && (moment.occasion() == Occasion.CHECK
                  || score >= leading - MAX_GAP
                  || (candidate.isWarning()
                      && (score >= CERTAIN || candidate.has(Signal.FUNCTION)))))) {
        others.add(candidate);
      }
    }
    leaders.addAll(others);
    return leaders;
  }
}
