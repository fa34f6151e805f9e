package dev.cairn.store.search;

import dev.cairn.model.base.Failure;
import dev.cairn.model.base.Texts;
import dev.cairn.model.result.Rankings;
import dev.cairn.model.text.LanguageDetector;
import dev.cairn.store.embedding.Embedding;
import dev.cairn.store.sql.Sql;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One search, from the query to the page, within one transaction. */
final class Search {
  private static final String BY_KEYWORD = ", so these results are by keyword only.";

  private final Sql sql;
  private final Postings terms;
  private final @Nullable VectorIndex vectors;
  private final SearchScope scope;

  private final List<String> notices = new ArrayList<>();
  private boolean partial;
  private @Nullable QueryPrefetch queryPrefetch;

  /** The walk of the graph towards the query as it was typed. */
  private @Nullable Supplier<List<Long>> walk;

  /** Without {@code vectors}, search by meaning is off. */
  Search(
      Sql sql,
      Postings terms,
      @Nullable VectorIndex vectors,
      SearchScope scope,
      @Nullable QueryPrefetch queryPrefetch) {
    this.queryPrefetch = queryPrefetch;
    this.sql = sql;
    this.terms = terms;
    this.vectors = vectors;
    this.scope = scope;
  }

  SearchResults run(String text, SearchMode mode, int offset, int limit) {
    Query query = Query.parse(text);
    ResultOrder resultOrder;
    if (mode == SearchMode.LITERAL) {
      resultOrder = literal(LiteralScores.anywhere(Texts.head(text, Query.MAX_LENGTH)));
    } else if (!query.words().isEmpty()) {
      resultOrder = ranked(query, mode);
    } else {
      // Symbols and stop words are not indexed, and mean little to the model.
      resultOrder = literal(LiteralScores.wholeWords(query.text()));
    }
    return resultOrder.page(offset, limit, notices);
  }

  Closeness closeness(String text) {
    Query query = Query.parse(text);
    if (query.words().isEmpty() || scope.size() == 0) {
      return Closeness.NONE;
    }
    prefetch(query);
    KeywordScores keywords = KeywordScores.of(sql, terms, query, scope);
    return new ClosenessScores(scope, keywords, query.words().size())
        .measure(meaning(query, SearchMode.HYBRID, keywords), notices);
  }

  Rankings apart(String text, List<String> tags, int depth) {
    Query parsed = Query.parse(text);
    // Every word is required, so the last one is not taken for the start of another.
    Query query = new Query(parsed.text(), parsed.words(), parsed.compounds(), null);
    KeywordScores keywords = KeywordScores.of(sql, terms, query, scope);
    SemanticScores meaning = scope.size() == 0 ? null : meaning(query, SearchMode.HYBRID, keywords);
    RankerScores rankers = new RankerScores(sql, scope, depth);
    return new Rankings(
        rankers.byMeaning(meaning),
        rankers.byWords(keywords),
        rankers.byTags(tags),
        partial,
        notices);
  }

  private ResultOrder literal(LiteralScores literal) {
    ResultOrder resultOrder = new ResultOrder(sql, scope, literal.in(sql, scope));
    resultOrder.pullInSuccessors();
    return resultOrder;
  }

  /** Lets the model work, and the database walk its graph, while the keywords are scored. */
  private void prefetch(Query query) {
    if (vectors != null && scope.size() > 0 && queryPrefetch == null) {
      queryPrefetch = QueryPrefetch.begun(vectors.model(), query.text());
    }
    VectorIndex index = vectors;
    if (index != null && queryPrefetch != null && scope instanceof PagedScope paged) {
      walk =
          queryPrefetch.then(
              embedding ->
                  embedding.understood() ? index.shortlist().nearest(paged, embedding) : List.of());
    }
  }

  private ResultOrder ranked(Query query, SearchMode mode) {
    if (mode != SearchMode.KEYWORD) {
      prefetch(query);
    }
    KeywordScores keywords = KeywordScores.of(sql, terms, query, scope);
    if (vectors != null && mode != SearchMode.KEYWORD && scope.size() > 0) {
      Map<String, String> corrections =
          new TypoCorrector(sql, terms, scope, vectors.model()).corrections(query.text(), keywords);
      if (!corrections.isEmpty()) {
        corrections.forEach(
            (typed, meant) -> notices.add("Read \"" + typed + "\" as \"" + meant + "\"."));
        query = Query.parse(TypoCorrector.apply(corrections, query.text()));
        keywords = KeywordScores.of(sql, terms, query, scope);
      }
    }
    SemanticScores meaning =
        mode == SearchMode.KEYWORD || scope.size() == 0 ? null : meaning(query, mode, keywords);
    float[] scores =
        meaning == null
            ? keywords.all().clone()
            : Ranking.byMeaning(
                keywords,
                meaning,
                DateRange.slotsNamedBy(query.text(), sql, scope),
                mode == SearchMode.HYBRID,
                new RelevanceFloor(scope.size()));
    ResultOrder resultOrder = new ResultOrder(sql, scope, scores);
    resultOrder.letExactVersionLead(keywords);
    resultOrder.pullInSuccessors();
    if (meaning != null) {
      resultOrder.pullInVariants(terms, keywords);
    }
    resultOrder.letNewestLead(keywords);
    return resultOrder;
  }

  /** Null when keywords must do. */
  private @Nullable SemanticScores meaning(Query query, SearchMode mode, KeywordScores keywords) {
    if (vectors == null) {
      return doWithout(mode == SearchMode.SEMANTIC, "Semantic search is off" + BY_KEYWORD);
    }
    try {
      ScopeVectors known = scope instanceof ListedScope listed ? vectors.of(sql, listed) : null;
      QueryPrefetch ready =
          queryPrefetch != null && queryPrefetch.isFor(query.text()) ? queryPrefetch : null;
      Embedding embedding = ready != null ? ready.await() : vectors.model().embed(query.text());
      if (!embedding.understood()) {
        return doWithout(
            mode == SearchMode.SEMANTIC,
            "The embedding model does not know the words of this query" + BY_KEYWORD);
      }
      if (known == null) {
        PagedScope paged = (PagedScope) scope;
        List<Long> nearest =
            ready != null && walk != null
                ? walk.get()
                : vectors.shortlist().nearest(paged, embedding);
        known =
            vectors
                .shortlist()
                .around(
                    sql, paged, nearest, ScoreSorter.best(keywords.all(), Ranking.KEYWORD_POOL));
      }
      partial = known.waiting() > 0;
      if (partial) {
        notices.add(
            "Results are partial: "
                + (scope instanceof ListedScope ? known.waiting() + " of " + scope.size() : "some")
                + " memories are not indexed for semantic search yet, and are found by keyword only.");
      }
      // To an English model, any two texts in another language are near each other.
      BitSet unreadable =
          vectors.model().isBundled() && !LanguageDetector.isEnglish(query.text())
              ? keywords.foreignSlots()
              : new BitSet();
      return known.waiting() == known.scope().size()
          ? null
          : new SemanticScores(embedding, keywords, scope, known, vectors, unreadable);
    } catch (Failure e) {
      // A server's members read this too, and its paths are not theirs to know.
      boolean namesPath = e.getMessage().contains("/") || e.getMessage().contains("\\");
      return doWithout(
          true,
          "Semantic search is unavailable"
              + BY_KEYWORD
              + " "
              + (namesPath ? "'cairn doctor', run where the store is, says why." : e.getMessage()));
    }
  }

  private @Nullable SemanticScores doWithout(boolean worthSaying, String notice) {
    if (worthSaying) {
      notices.add(notice);
    }
    return null;
  }
}
