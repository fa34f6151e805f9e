package dev.cairn.store.search;

import dev.cairn.model.Content;
import dev.cairn.model.Memory;
import dev.cairn.model.base.Checkpoints;
import dev.cairn.model.base.Failure;
import dev.cairn.model.base.Log;
import dev.cairn.model.base.Progress;
import dev.cairn.model.result.Rankings;
import dev.cairn.model.result.SemanticStatus;
import dev.cairn.store.embedding.Embedder;
import dev.cairn.store.embedding.Embedding;
import dev.cairn.store.sql.Database;
import dev.cairn.store.sql.Filter;
import dev.cairn.store.sql.Follower;
import dev.cairn.store.sql.KeywordIndex;
import dev.cairn.store.sql.Sql;
import dev.cairn.store.sql.TermIndex;
import dev.cairn.store.sql.VectorCache;
import dev.cairn.store.sql.sqlite.SqliteVectorCache;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Searches one store. Thread-safe. Each call joins the read transaction of its thread, or else runs
 * in one of its own, and sees only the live memories that its filter admits. What it reads is
 * cached by revision, so do not search inside a write transaction, which may yet roll back.
 */
public final class SearchEngine implements AutoCloseable {
  /**
   * Up to this size, a scan of a scope's vectors is about as quick as a walk of the graph, and
   * misses nothing.
   */
  public static final int EXACT_LIMIT = 20_000;

  private static final int ADOPTED_AT_ONCE = 200;
  private static final long EMBEDDING_PATIENCE_NANOS = 2_000_000_000L;

  /** The parts that exist only when search by meaning is on. */
  private record Semantics(
      GuardedEmbedder model,
      VectorCache cache,
      VectorIndex index,
      Follower follower,
      ExpectedText expected) {}

  private final Database database;
  private final TermIndex terms;
  private final InlineEmbeddingPolicy inlineEmbeddingPolicy;
  private final ScopeCache scopes;
  private final boolean shared;
  private final @Nullable Semantics semantics;
  private final AtomicReference<@Nullable Postings> latestPostings = new AtomicReference<>();

  /**
   * Opens nothing until it is needed.
   *
   * @param embedder empty to search by keyword alone; the engine closes it
   */
  public SearchEngine(
      Database database,
      Path cacheDirectory,
      Optional<Embedder> embedder,
      Checkpoints checkpoints) {
    this(database, cacheDirectory, embedder, checkpoints, EXACT_LIMIT);
  }

  /**
   * In PostgreSQL, a scope of more than {@code exactLimit} memories is searched through the HNSW
   * graph.
   */
  public SearchEngine(
      Database database,
      Path cacheDirectory,
      Optional<Embedder> embedder,
      Checkpoints checkpoints,
      int exactLimit) {
    this.database = database;
    this.shared = database.isShared();
    this.scopes =
        shared
            ? new ScopeCache(exactLimit, null)
            : new ScopeCache(Integer.MAX_VALUE, new ScopeSnapshots(cacheDirectory));
    this.terms = database.termIndex();
    this.inlineEmbeddingPolicy = new InlineEmbeddingPolicy(new KeywordIndexer(terms));
    if (embedder.isPresent()) {
      GuardedEmbedder model = new GuardedEmbedder(embedder.get());
      VectorCache cache = database.vectorCache(cacheDirectory, cacheName(model));
      VectorSnapshot snapshot =
          shared ? null : new VectorSnapshot(cacheDirectory, cacheName(model));
      VectorIndex index = new VectorIndex(model, cache, snapshot, inlineEmbeddingPolicy);

      semantics =
          new Semantics(
              model,
              cache,
              index,
              new EmbeddingFollower(database, model, cache, index, snapshot, checkpoints),
              new ExpectedText(model));
    } else {
      semantics = null;
    }
  }

  private static String cacheName(GuardedEmbedder model) {
    return model.name() + "/" + Passages.VERSION;
  }

  /**
   * Copies what an embedded store's cache has of this store's memories, which then need no
   * embedding.
   */
  public void adoptVectors(Path cacheDirectory, Progress progress) {
    if (semantics == null) {
      return;
    }
    List<Long> keys =
        database.read(
            sql -> sql.list("SELECT DISTINCT text_key FROM search_entry", row -> row.getLong(1)));
    try (VectorCache theirs = SqliteVectorCache.in(cacheDirectory, cacheName(semantics.model()))) {
      for (int done = 0; done < keys.size(); ) {
        int end = Math.min(keys.size(), done + ADOPTED_AT_ONCE);
        semantics.index().adopt(theirs, keys.subList(done, end));
        done = end;
        progress.report("Copying embeddings", done, keys.size());
      }
    }
  }

  /** What the write path must call for each change. */
  public KeywordIndex keywordIndex() {
    return inlineEmbeddingPolicy;
  }

  /** Keeps the vectors up to date. A fault of the model or its cache shows in {@link #status}. */
  public Follower embeddingFollower() {
    return semantics != null ? semantics.follower() : new NothingToEmbed();
  }

  /** Hears that a search is about to come, which then ends sooner. Returns at once. */
  public void expect(String query, SearchMode mode) {
    if (semantics != null && !shared && mode.usesModel() && !query.isBlank()) {
      semantics.expected().announce(Query.textOf(query));
    }
  }

  /**
   * Hears that a memory is about to be saved, so that the model runs while the disk syncs. Returns
   * at once.
   */
  public void expectSave(Content content) {
    if (semantics != null && !shared) {
      semantics.expected().announce(content);
    }
  }

  /** Frees the model and all that is cached. The next search loads what it needs again. */
  public void unload() {
    scopes.clear();
    latestPostings.set(null);
    if (semantics != null) {
      semantics.index().unload();
      semantics.model().unload();
    }
  }

  /** The memories that answer a query. Any text is a valid query, and a blank one finds nothing. */
  public SearchResults find(String query, SearchMode mode, Filter filter, int offset, int limit) {
    if (offset < 0 || limit < 0) {
      throw Failure.invalid("offset and limit must not be negative.");
    }
    return query.isBlank()
        ? SearchResults.NONE
        : search(query, mode, filter, search -> search.run(query, mode, offset, limit));
  }

  /** Whether a text has a word that no memory within a filter has. */
  public boolean lacksAWordOf(String text, Filter filter) {
    Query query = Query.parse(text);
    return within(
        filter,
        (sql, postings, scope) ->
            query.words().stream().anyMatch(word -> !postings.has(sql, word, scope)));
  }

  /** Every memory that matches, best first, with no floor. */
  public SearchResults match(Expression.Parsed query, Filter filter, int offset, int limit) {
    return within(
        filter,
        (sql, postings, scope) ->
            new ExpressionSearch(sql, postings, scope).run(query, offset, limit));
  }

  /** How close the nearest memories are to a text that tells what an agent is doing. */
  public Closeness closeness(String text, Filter filter) {
    return search(text, SearchMode.HYBRID, filter, search -> search.closeness(text));
  }

  /**
   * The numbers of the memories that have each term of the keyword index. A term that none has, or
   * more than {@code most}, is left out.
   */
  public Map<String, List<Long>> holders(Collection<String> terms, Filter filter, int most) {
    if (terms.isEmpty()) {
      return Map.of();
    }
    return within(
        filter,
        (sql, postings, scope) -> {
          Map<String, List<Long>> holders = new LinkedHashMap<>();
          for (String term : terms) {
            Set<Long> numbers = new TreeSet<>();
            postings.scan(
                sql,
                term,
                TermIndex.Match.EXACT,
                (number, frequency) -> {
                  if (numbers.size() <= most && scope.slotOf(number) >= 0) {
                    numbers.add(number);
                  }
                });
            if (!numbers.isEmpty() && numbers.size() <= most) {
              holders.put(term, List.copyOf(numbers));
            }
          }
          return holders;
        });
  }

  /**
   * What each ranker puts first by itself. A missing vector would show in the ranks, so this spends
   * a moment on the latest edits if they are not embedded yet. Do not call it in a transaction.
   */
  public Rankings rankings(String query, List<String> tags, Filter filter, int depth) {
    VectorIndex vectors = semantics == null ? null : semantics.index();
    QueryPrefetch ready = embedAhead(query);
    Work<Rankings> work =
        (sql, postings, scope) ->
            new Search(sql, postings, vectors, scope, ready).apart(query, tags, depth);
    Rankings rankings = within(filter, work);
    if (!rankings.partial()) {
      return rankings;
    }
    long deadline = System.nanoTime() + EMBEDDING_PATIENCE_NANOS;
    embeddingFollower().catchUp(Progress.NONE, () -> System.nanoTime() - deadline > 0);
    return within(filter, work);
  }

  /**
   * Up to two other memories that a saved one may repeat or contradict: those with nearly its
   * title, and those with nearly its meaning, taking turns. It may wait for the model, so do not
   * call it in a transaction.
   */
  public List<Memory> neighbours(Memory saved, Filter filter) {
    List<Memory> byTitle =
        within(
            filter,
            (sql, postings, scope) -> new SimilarMemories(sql, postings, scope, saved).nearest());
    List<Memory> byMeaning = semantics == null ? List.of() : restated(saved, filter, semantics);
    return IntStream.range(0, SimilarMemories.MAX_NEIGHBOURS)
        .boxed()
        .flatMap(i -> Stream.of(byTitle, byMeaning).flatMap(all -> all.stream().skip(i).limit(1)))
        .distinct()
        .limit(SimilarMemories.MAX_NEIGHBOURS)
        .toList();
  }

  /** Empty when the model fails, which shows in the {@link #status}. */
  private List<Memory> restated(Memory saved, Filter filter, Semantics semantics) {
    // The first memory of a scope loads no model.
    if (within(filter, (sql, postings, scope) -> scope.size()) < 2) {
      return List.of();
    }
    VectorIndex index = semantics.index();
    inlineEmbeddingPolicy.searchStarts();
    try {
      Embedding opening = index.embedSaved(saved).orElse(null);
      return opening == null
          ? List.of()
          : within(
              filter,
              (sql, postings, scope) ->
                  new ParaphraseFinder(saved, opening, index, sql, scope).find());
    } catch (Failure e) {
      Log.debug("comparing by meaning: " + e.getMessage());
      return List.of();
    } finally {
      inlineEmbeddingPolicy.searchEnds();
    }
  }

  /** Never loads the model. */
  public SemanticStatus status() {
    return semantics == null
        ? new SemanticStatus(null, 0, 0, null)
        : database.read(semantics.index()::status);
  }

  private <T> T search(String text, SearchMode mode, Filter filter, Function<Search, T> work) {
    VectorIndex vectors = semantics == null ? null : semantics.index();
    inlineEmbeddingPolicy.searchStarts();
    try {
      QueryPrefetch ready = !mode.usesModel() ? null : shared ? embedAhead(text) : expected(text);
      return within(
          filter,
          (sql, postings, scope) -> work.apply(new Search(sql, postings, vectors, scope, ready)));
    } finally {
      inlineEmbeddingPolicy.searchEnds();
    }
  }

  /** A pooled connection should not be kept waiting for the model. */
  private @Nullable QueryPrefetch embedAhead(String text) {
    return semantics == null ? null : QueryPrefetch.finished(semantics.model(), Query.textOf(text));
  }

  private @Nullable QueryPrefetch expected(String text) {
    return semantics == null ? null : semantics.expected().claim(Query.textOf(text));
  }

  private interface Work<T> {
    T run(Sql sql, Postings postings, SearchScope scope);
  }

  private <T> T within(Filter filter, Work<T> work) {
    return database.read(
        sql -> {
          // Taken before the first statement takes the snapshot, so that it is never ahead of that.
          Postings known = latestPostings.get();
          ScopeCache.Dated dated = scopes.of(sql, filter);
          Postings current =
              known == null
                  ? new Postings(terms, dated.revision())
                  : known.at(sql, dated.revision());
          latestPostings.updateAndGet(
              latest ->
                  latest == null || latest.equals(known) || latest.isOlderThan(current)
                      ? current
                      : latest);
          return work.run(sql, current, dated.scope());
        });
  }

  @Override
  public void close() {
    if (semantics != null) {
      semantics.cache().close();
      semantics.model().close();
    }
  }

  /** Which memories within a filter are not embedded yet. Never loads the model. */
  public EmbeddingCoverage coverage(Filter filter) {
    return semantics == null
        ? new EmbeddingCoverage(null, false, Set.of())
        : database.read(sql -> semantics.index().coverage(sql, filter));
  }

  private static final class NothingToEmbed implements Follower {
    @Override
    public String name() {
      return EmbeddingFollower.NAME;
    }

    @Override
    public void catchUp(Progress progress, BooleanSupplier stop) {}
  }
}
