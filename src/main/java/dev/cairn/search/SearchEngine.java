package dev.cairn.search;

import dev.cairn.base.Checkpoints;
import dev.cairn.base.Failure;
import dev.cairn.base.Progress;
import dev.cairn.embedding.Embedder;
import dev.cairn.embedding.Embedding;
import dev.cairn.model.Memory;
import dev.cairn.store.Database;
import dev.cairn.store.Filter;
import dev.cairn.store.Follower;
import dev.cairn.store.KeywordIndex;
import dev.cairn.store.Sql;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Searches one store. Thread-safe. Each call joins the read transaction of its thread, or else runs
 * in one of its own, and sees only the live memories that its filter admits.
 */
public final class SearchEngine implements AutoCloseable {
  /** The parts that exist only when search by meaning is on. */
  private record Semantics(Model model, VectorCache cache, VectorIndex index, Follower follower) {}

  private final Database database;
  private final TermIndex terms = new Fts5Index();
  private final Scopes scopes = new Scopes();
  private final @Nullable Semantics semantics;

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
    this.database = database;
    if (embedder.isPresent()) {
      Model model = new Model(embedder.get());
      VectorCache cache =
          new SqliteVectorCache(
              cacheDirectory.resolve("vectors.db"), model.name() + "/" + Passages.VERSION);
      VectorIndex index = new VectorIndex(model, cache);
      Path lockFile = cacheDirectory.resolve("embedding.lock");
      semantics =
          new Semantics(
              model,
              cache,
              index,
              new EmbeddingFollower(database, model, cache, index, lockFile, checkpoints));
    } else {
      semantics = null;
    }
  }

  /** What the write path must call for each change. */
  public KeywordIndex keywordIndex() {
    return terms;
  }

  /** Keeps the vectors up to date. A fault of the model or its cache shows in {@link #status}. */
  public Follower embeddingFollower() {
    return semantics != null ? semantics.follower() : new NothingToEmbed();
  }

  /** The memories that answer a query. Any text is a valid query, and a blank one finds nothing. */
  public Results find(String query, Mode mode, Filter filter, int offset, int limit) {
    return search(query, mode, Floor.RECALL, filter, offset, limit);
  }

  /** The memories that bear on an intent so clearly that they are worth an interruption. */
  public Results warnings(String intent, Filter filter, int limit) {
    return search(intent, Mode.HYBRID, Floor.WARNING, filter, 0, limit);
  }

  /** Up to two other memories that a saved one may repeat or contradict. Never loads the model. */
  public List<Memory> neighbours(Memory saved, Filter filter) {
    return database.read(sql -> Neighbours.of(sql, terms, scopes.of(sql, filter), saved));
  }

  /** Never loads the model. */
  public SemanticStatus status() {
    return semantics == null
        ? new SemanticStatus(null, 0, 0, null)
        : semantics.index().status(database.read(sql -> scopes.of(sql, Filter.ANY)));
  }

  private Results search(
      String text, Mode mode, Floor floor, Filter filter, int offset, int limit) {
    if (offset < 0 || limit < 0) {
      throw Failure.invalid("offset and limit must not be negative.");
    }
    if (text.isBlank()) {
      return Results.NONE;
    }
    Query query = Query.parse(text);
    if (query.words().isEmpty() && floor == Floor.WARNING) {
      return Results.NONE;
    }
    return database.read(
        sql -> {
          Scope scope = scopes.of(sql, filter);
          if (mode == Mode.LITERAL || query.words().isEmpty()) {
            // Symbols and stop words are not indexed, and mean little to the model.
            LiteralScores literal =
                mode == Mode.LITERAL
                    ? LiteralScores.anywhere(text)
                    : LiteralScores.wholeWords(query.text());
            Lineup lineup = new Lineup(sql, scope, literal.in(sql, scope));
            lineup.pullInSuccessors();
            return lineup.page(offset, limit, List.of());
          }
          List<String> notices = new ArrayList<>();
          KeywordScores keywords = KeywordScores.of(sql, terms, query, scope);
          MeaningScores meaning =
              mode == Mode.KEYWORD ? null : meaning(sql, query, mode, scope, notices);
          float[] scores =
              meaning == null
                  ? Ranking.byKeyword(keywords, floor)
                  : Ranking.fused(keywords, meaning, floor, mode == Mode.HYBRID);
          Lineup lineup = new Lineup(sql, scope, scores);
          lineup.pullInSuccessors();
          lineup.letNewestLead(keywords);
          return lineup.page(offset, limit, notices);
        });
  }

  /** Null when keywords must do, or when there is nothing to search. */
  private @Nullable MeaningScores meaning(
      Sql sql, Query query, Mode mode, Scope scope, List<String> notices) {
    if (semantics == null && mode == Mode.SEMANTIC) {
      notices.add("Semantic search is off, so these results are by keyword only.");
    }
    if (semantics == null || scope.size() == 0) {
      return null;
    }
    try {
      VectorIndex.View view = semantics.index().view(sql, scope);
      Embedding embedding =
          view.waiting() < scope.size() ? semantics.model().embed(query.text()) : null;
      String fault = semantics.model().fault();
      if (embedding == null && fault != null) {
        notices.add(unavailable(fault));
      } else if (view.waiting() > 0) {
        notices.add(
            "Results are partial: "
                + view.waiting()
                + " of "
                + scope.size()
                + " memories are not indexed for semantic search yet, and are found by keyword only.");
      }
      return embedding == null ? null : new MeaningScores(embedding, scope, view);
    } catch (Failure e) {
      notices.add(unavailable(e.getMessage()));
      return null;
    }
  }

  private static String unavailable(String fault) {
    return "Semantic search is unavailable, so these results are by keyword only. " + fault;
  }

  @Override
  public void close() {
    if (semantics != null) {
      semantics.cache().close();
      semantics.model().close();
    }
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
