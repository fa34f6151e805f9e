package dev.cairn.store.search;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.toSet;

import dev.cairn.model.Memory;
import dev.cairn.model.base.Texts;
import dev.cairn.model.text.Analyzer;
import dev.cairn.model.text.LanguageDetector;
import dev.cairn.store.embedding.Embedding;
import dev.cairn.store.sealing.SealedValues;
import dev.cairn.store.sql.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Finds the memories that a new one repeats or contradicts in other words. The model cannot tell
 * those two apart, but it tells both from a further fact about the same subject. Shared words add
 * what it blurs, such as the name of a tool.
 */
final class ParaphraseFinder {
  /** The least cosine, plus the share of common words at its weight. */
  private static final float ALIKE = 0.6f;

  private static final float WORDS_WEIGHT = 0.5f;

  /** The least share of common words, for texts that the model cannot read. */
  private static final float ALIKE_IN_WORDS = 0.5f;

  private static final int STEM_LENGTH = 5;

  /**
   * Where many memories share a subject, some are near by chance. The cosine of the fifth nearest
   * shows how near, and what it has beyond the usual is taken off.
   */
  private static final int CROWD = 5;

  private static final float USUAL_CROWD_COSINE = 0.25f;

  /** A crowd may also be the same thing said five times. */
  private static final float MAX_DISCOUNT = 0.35f;

  private static final int POOL = 50;

  private record Near(int slot, int passage, float cosine) {}

  private record Match(Memory memory, float surplus) {}

  private final Sql sql;
  private final boolean bundledModel;
  private final ScopeVectors vectors;
  private final Memory saved;
  private final Embedding opening;

  /** {@code opening} is the saved memory's first passage. */
  ParaphraseFinder(Memory saved, Embedding opening, VectorIndex index, Sql sql, SearchScope scope) {
    this.sql = sql;
    this.bundledModel = index.model().isBundled();
    this.vectors =
        scope instanceof ListedScope listed
            ? index.of(sql, listed)
            : index
                .shortlist()
                .around(
                    sql,
                    (PagedScope) scope,
                    index.shortlist().nearest((PagedScope) scope, opening),
                    new int[0]);
    this.saved = saved;
    this.opening = opening;
  }

  /** The most alike first. */
  List<Memory> find() {
    List<Near> nearest = nearest();
    float crowd = nearest.size() < CROWD ? 0 : nearest.get(CROWD - 1).cosine();
    float needed = ALIKE + Math.max(0, Math.min(MAX_DISCOUNT, crowd - USUAL_CROWD_COSINE));
    String text = Passages.of(saved).get(0);
    Set<String> words = Analyzer.words(text);
    List<Match> matches = new ArrayList<>();
    for (Near near : nearest) {
      Memory other = vectors.scope().load(sql, near.slot()).orElseThrow();
      String passage = Passages.of(other).get(near.passage());
      float surplus =
          modelCanCompare(text, passage)
              ? near.cosine() + WORDS_WEIGHT * overlap(words, Analyzer.words(passage)) - needed
              : overlap(beginnings(text), beginnings(passage)) - ALIKE_IN_WORDS;
      if (surplus >= 0 && !areBothSealed(other)) {
        matches.add(new Match(other, surplus));
      }
    }
    matches.sort(comparingDouble(Match::surplus).reversed());
    return matches.stream().map(Match::memory).toList();
  }

  /** Any two masks look alike. */
  private boolean areBothSealed(Memory other) {
    return SealedValues.isWhole(saved.content().body())
        && SealedValues.isWhole(other.content().body());
  }

  /** To an English model, any two texts in another language are near each other. */
  private boolean modelCanCompare(String text, String other) {
    return opening.understood()
        && (!bundledModel
            || LanguageDetector.isEnglish(text)
            || LanguageDetector.detect(other).isEmpty());
  }

  /** The first letters of each word, which stand in for its stem in any language. */
  private static Set<String> beginnings(String text) {
    return Analyzer.words(text).stream()
        .map(word -> Texts.head(word, STEM_LENGTH))
        .collect(toSet());
  }

  /** Up to a crowd of other memories, each by its nearest passage. */
  private List<Near> nearest() {
    List<Near> nearest = new ArrayList<>();
    for (int slot : vectors.roughlyNearest(opening.vector(), POOL)) {
      Near best = null;
      for (int passage = 0; passage < vectors.passages(slot); passage++) {
        float cosine = vectors.cosine(slot, passage, opening.vector());
        best = best == null || cosine > best.cosine() ? new Near(slot, passage, cosine) : best;
      }
      if (best != null && vectors.scope().number(slot) != saved.number()) {
        nearest.add(best);
      }
    }
    nearest.sort(comparingDouble(Near::cosine).reversed());
    return nearest.subList(0, Math.min(CROWD, nearest.size()));
  }

  /** Dice's coefficient. */
  private static float overlap(Set<String> some, Set<String> others) {
    long shared = some.stream().filter(others::contains).count();
    return shared == 0 ? 0 : 2f * shared / (some.size() + others.size());
  }
}
