package dev.cairn.search;

import dev.cairn.embedding.Embedding;
import org.jspecify.annotations.Nullable;

/**
 * How near each memory of a scope is to a query in meaning. Measured only where it is asked for.
 */
final class MeaningScores {
  private final Embedding query;
  private final Scope scope;
  private final VectorIndex.View view;

  /** The cosine of the nearest passage, and which passage that is. */
  record Nearness(float cosine, int passage) {}

  MeaningScores(Embedding query, Scope scope, VectorIndex.View view) {
    this.query = query;
    this.scope = scope;
    this.view = view;
  }

  /** The slots that are nearest by the signs of their vectors. */
  int[] roughlyNearest(int count) {
    long[] signs = Signs.of(query.vector());
    float[] agreement = new float[scope.size()];
    for (int slot = 0; slot < agreement.length; slot++) {
      Vectors vectors = view.at(slot);
      if (vectors != null) {
        agreement[slot] = 1 + signs.length * Long.SIZE - vectors.roughDistance(signs);
      }
    }
    return Slots.best(agreement, count);
  }

  /** Null for a memory that is not embedded yet. */
  @Nullable Nearness nearness(int slot) {
    Vectors vectors = view.at(slot);
    Nearness nearest = null;
    for (int passage = 0; vectors != null && passage < vectors.passages(); passage++) {
      float cosine = vectors.cosine(passage, query.vector());
      if (nearest == null || cosine > nearest.cosine()) {
        nearest = new Nearness(cosine, passage);
      }
    }
    return nearest;
  }
}
