package dev.cairn.search;

import dev.cairn.embedding.Embedding;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How near the memories of a scope are to one query in meaning, measured as they are asked for. */
final class MeaningScores {
  /** Which of a memory's passages is nearest, and its cosine. */
  record Nearness(float cosine, int passage) {
    private static final int NO_PASSAGE = -1;

    /** For a memory without vectors: about what others have that share as much of a query. */
    static Nearness guessedFrom(float coverage) {
      return new Nearness(0.2f + 0.5f * coverage, NO_PASSAGE);
    }
  }

  /** A word of the query, and how much it matters. */
  private static final class Word {
    final float[] vector;
    final long[] signs;
    final float rarity;

    Word(float[] vector, float rarity) {
      this.vector = vector;
      this.signs = Signs.of(vector);
      this.rarity = rarity;
    }
  }

  private final Embedding query;
  private final ScopeVectors vectors;
  private final VectorIndex index;
  private final List<Word> words = new ArrayList<>();

  MeaningScores(Embedding query, KeywordScores keywords, ScopeVectors vectors, VectorIndex index) {
    this.query = query;
    this.vectors = vectors;
    this.index = index;
    for (Map.Entry<String, float[]> word : query.words().entrySet()) {
      float rarity = keywords.rarityOf(word.getKey());
      if (rarity > 0) {
        words.add(new Word(word.getValue(), rarity));
      }
    }
  }

  /** The slots that are nearest by the signs of their vectors. */
  int[] roughlyNearest(int count) {
    return vectors.roughlyNearest(query.vector(), count);
  }

  /** Null for a memory that is not embedded yet. */
  @Nullable Nearness nearness(int slot) {
    Vectors memory = vectors.at(slot);
    Nearness nearest = null;
    for (int passage = 0; memory != null && passage < memory.passages(); passage++) {
      float cosine = memory.dot(passage, query.vector());
      if (nearest == null || cosine > nearest.cosine()) {
        nearest = new Nearness(cosine, passage);
      }
    }
    return nearest;
  }

  /** The passage's mean cosine with the memories of the scope. */
  float typicality(int slot, Nearness nearness) {
    return vectors.typicality(slot, nearness.passage());
  }

  /**
   * How well each of the query's words is answered by some word of the passage, rare words counting
   * more: ColBERT's MaxSim, on words kept as sign bits. One vector for a whole passage blurs its
   * details, and this recovers them. Without word vectors the cosine, of like size, stands in.
   */
  float alignment(int slot, Nearness nearness) {
    long[] passage =
        nearness.passage() == Nearness.NO_PASSAGE
            ? new long[0]
            : index.words(vectors.scope().textKey(slot), nearness.passage());
    if (words.isEmpty() || passage.length < words.get(0).signs.length) {
      return nearness.cosine();
    }
    float sum = 0;
    float weight = 0;
    for (Word word : words) {
      sum += word.rarity * Signs.cosine(word.vector, passage, Signs.nearest(word.signs, passage));
      weight += word.rarity;
    }
    return sum / weight;
  }
}
