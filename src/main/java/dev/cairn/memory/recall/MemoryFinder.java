package dev.cairn.memory.recall;

import dev.cairn.memory.MemoryViews;
import dev.cairn.model.Content;
import dev.cairn.model.Kind;
import dev.cairn.model.Memory;
import dev.cairn.model.MemoryView;
import dev.cairn.model.Status;
import dev.cairn.model.base.Failure;
import dev.cairn.model.base.Texts;
import dev.cairn.model.result.FoundMemories;
import dev.cairn.model.result.Rankings;
import dev.cairn.model.text.Analyzer;
import dev.cairn.model.text.TimeBounds;
import dev.cairn.model.text.TimeParser;
import dev.cairn.model.text.TimePhrase;
import dev.cairn.store.access.AccessPolicy;
import dev.cairn.store.access.Caller;
import dev.cairn.store.commit.FileMirror;
import dev.cairn.store.search.Hit;
import dev.cairn.store.search.SearchEngine;
import dev.cairn.store.search.SearchMode;
import dev.cairn.store.search.SearchResults;
import dev.cairn.store.sql.Database;
import dev.cairn.store.sql.Filter;
import dev.cairn.store.sql.MemoryTable;
import java.time.Clock;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts a caller's questions to the store, with access applied before anything is ranked or counted.
 */
public final class MemoryFinder {
  public static final int MAX_QUERY_LENGTH = 100_000;

  static final String REBUILDING =
      "The index is being rebuilt from the Markdown files, so this answer is partial. Ask again shortly.";

  /** Attempts that did not work, and are still thought relevant. */
  public static final Filter FAILURES =
      Filter.kind(Kind.ATTEMPT).and(Filter.statuses(List.of(Status.FAILED, Status.PARTIAL)));

  public static final Filter DECISIONS =
      Filter.kind(Kind.DECISION).and(Filter.status(Status.ACTIVE));
  public static final Filter OPEN_TASKS = Filter.kind(Kind.TASK).and(Filter.status(Status.OPEN));

  private final Database database;
  private final AccessPolicy policy;
  private final SearchEngine engine;
  private final FileMirror mirror;
  private final FacetCache facets = new FacetCache();
  private final Clock clock;

  public MemoryFinder(
      Database database, AccessPolicy policy, SearchEngine engine, FileMirror mirror, Clock clock) {
    this.database = database;
    this.policy = policy;
    this.engine = engine;
    this.mirror = mirror;
    this.clock = clock;
  }

  public ExpressionFinder expressions() {
    return new ExpressionFinder(policy, engine, mirror);
  }

  public FileFinder byFiles() {
    return new FileFinder(database, policy, this, facets);
  }

  /** Lets the model start on a query whose search will follow in a moment. */
  public void expect(String query, SearchMode mode) {
    engine.expect(query, mode);
  }

  /** The memories from between two times, each as {@link TimeBounds} reads it. */
  public Filter writtenBetween(@Nullable String since, @Nullable String until) {
    return since == null && until == null
        ? Filter.ANY
        : Filter.writtenIn(TimeBounds.between(since, until, now()));
  }

  /** Like {@link #search}, for a question that someone typed, which may name a time. */
  public FoundMemories ask(
      Caller caller,
      String question,
      SearchMode mode,
      SearchCriteria criteria,
      int offset,
      int limit) {
    Optional<TimePhrase> time =
        mode == SearchMode.LITERAL || question.isBlank()
            ? Optional.empty()
            : TimeParser.find(question, this::now);
    if (time.isEmpty()) {
      return search(caller, question, mode, criteria, offset, limit);
    }
    TimedSearch.Searcher searcher =
        (query, how, within, from, count) ->
            search(caller, query, how, criteria.and(within), from, count);
    return new TimedSearch(searcher, question, mode, time.get(), now().getZone())
        .page(offset, limit);
  }

  private ZonedDateTime now() {
    return clock.instant().atZone(ZoneId.systemDefault());
  }

  /** Searches; with a blank query, lists the newest. */
  public FoundMemories search(
      Caller caller,
      String query,
      SearchMode mode,
      SearchCriteria criteria,
      int offset,
      int limit) {
    requireBounded("query", query);
    Filter readable = policy.readable(caller);
    Supplier<Filter> filter = () -> database.read(criteria::toFilter).and(readable);
    return mirror.answer(
        () -> searchIndex(query, mode, filter.get(), readable, offset, limit),
        FoundMemories::plain,
        () ->
            query.isBlank()
                || mode == SearchMode.LITERAL
                || engine.lacksAWordOf(query, filter.get()));
  }

  private FoundMemories searchIndex(
      String query, SearchMode mode, Filter filter, Filter readable, int offset, int limit) {
    if (query.isBlank()) {
      return database.read(
          sql ->
              found(
                  readable,
                  MemoryTable.newest(sql, filter, offset, limit),
                  (int) MemoryTable.count(sql, filter),
                  List.of()));
    }
    SearchResults results = engine.find(query, mode, filter, offset, limit);
    return found(readable, memories(results), results.total(), results.notices());
  }

  /** The first {@code depth} of each ranker by itself. The tags rank, and leave nothing out. */
  public Rankings rankings(
      Caller caller, String query, List<String> tags, Filter among, int depth) {
    requireBounded("query", query);
    mirror.freshen();
    return engine.rankings(query, tags, among.and(policy.readable(caller)), depth);
  }

  /** The live memories within a narrow filter, such as one id. */
  public List<MemoryView> among(Caller caller, Filter filter) {
    return newest(caller, filter, Integer.MAX_VALUE);
  }

  List<MemoryView> newest(Caller caller, Filter filter, int limit) {
    mirror.awaitFirstScan();
    Filter readable = policy.readable(caller);
    return database.read(
        sql ->
            MemoryViews.of(
                sql,
                readable,
                MemoryTable.newest(sql, Filter.LIVE.and(filter).and(readable), 0, limit)));
  }

  /** Whether a text has anything to search by, beyond words such as "the". */
  public static boolean hasWords(String text) {
    return !Analyzer.tokens(Texts.head(text, MAX_QUERY_LENGTH)).isEmpty();
  }

  /** Memories in force beside a new one that say nearly the same, or may contradict it. */
  public List<MemoryView> neighbours(Caller caller, Memory saved) {
    Filter readable = policy.readable(caller);
    List<Memory> near =
        engine.neighbours(saved, Filter.CURRENT.and(policy.readable(caller, saved.space())));
    return database.read(sql -> MemoryViews.of(sql, readable, near));
  }

  /** Hears that {@link #neighbours} is about to be asked about such a memory. Returns at once. */
  public void expectSave(Content content) {
    engine.expectSave(content);
  }

  /** Memories that were found within {@code readable}, as an answer. */
  public FoundMemories found(
      Filter readable, List<Memory> memories, int total, List<String> notices) {
    return new FoundMemories(
        database.read(sql -> MemoryViews.of(sql, readable, memories)),
        total,
        mirror.isRebuilding()
            ? Stream.concat(Stream.of(REBUILDING), notices.stream()).toList()
            : notices);
  }

  private static List<Memory> memories(SearchResults results) {
    return results.hits().stream().map(Hit::memory).toList();
  }

  /** Refuses a text that is too long to search by. */
  public static void requireBounded(String argument, String text) {
    if (text.length() > MAX_QUERY_LENGTH) {
      throw Failure.limit(
          argument
              + " is longer than the limit of "
              + MAX_QUERY_LENGTH
              + " characters. Say it in a few sentences.");
    }
  }
}
