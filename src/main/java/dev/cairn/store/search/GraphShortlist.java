package dev.cairn.store.search;

import dev.cairn.store.embedding.Embedding;
import dev.cairn.store.sql.Sql;
import dev.cairn.store.sql.VectorGraph;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Picks the few memories of a scope too wide to scan whose vectors a search weighs. Thread-safe.
 */
final class GraphShortlist {
  /**
   * A few more than a search weighs, since under a filter the graph gives them only roughly in
   * order.
   */
  private static final int FROM_GRAPH = 250;

  /** How many of the newest may not be in the graph yet. */
  private static final int NEWEST = 16;

  private static final int MAX_MEANS = 256;

  private final VectorIndex index;
  private final VectorGraph graph;

  /** Of scopes, by their samples. */
  private final Map<List<Long>, float[]> means = new ConcurrentHashMap<>();

  GraphShortlist(VectorIndex index, VectorGraph graph) {
    this.index = index;
    this.graph = graph;
  }

  /** The numbers of about the nearest memories. It needs no transaction. */
  List<Long> nearest(PagedScope scope, Embedding query) {
    return graph.nearest(query.vector(), scope.filter(), FROM_GRAPH);
  }

  /** The vectors of the {@link #nearest} memories and of the given slots. */
  ScopeVectors around(Sql sql, PagedScope scope, List<Long> nearest, int[] slots) {
    Set<Long> numbers = new HashSet<>(nearest);
    numbers.addAll(scope.newest(NEWEST));
    for (int slot : slots) {
      numbers.add(scope.number(slot));
    }
    // The graph may be newer than this transaction.
    numbers.removeIf(number -> scope.slotOf(number) < 0);
    List<Long> sample = scope.sample();
    float[] mean = means.get(sample);
    if (mean == null) {
      ScopeVectors sampled = index.listed(sql, sample, null);
      mean = sampled.meanOf(sample);
      if (sampled.waiting() == 0) {
        keep(sample, mean);
      } else {
        // So that the search says that its results are partial.
        numbers.addAll(sample);
      }
    }
    return index.listed(sql, numbers, mean);
  }

  private void keep(List<Long> sample, float[] mean) {
    if (means.size() >= MAX_MEANS) {
      means.clear();
    }
    means.put(sample, mean);
  }
}
