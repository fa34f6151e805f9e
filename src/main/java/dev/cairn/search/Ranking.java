package dev.cairn.search;

import java.util.List;

/** Gives each slot of a scope one score, which is zero for a memory below the floor. */
final class Ranking {
  private static final int POOL = 200;

  private Ranking() {}

  static float[] byKeyword(KeywordScores keywords, Floor floor) {
    float[] scores = new float[keywords.all().length];
    for (int slot = 0; slot < scores.length; slot++) {
      if (keywords.all()[slot] > 0 && floor.admits(keywords.coverage(slot))) {
        scores[slot] = keywords.relative(slot);
      }
    }
    return scores;
  }

  static float[] fused(
      KeywordScores keywords, MeaningScores meaning, Floor floor, boolean useWords) {
    float[] scores = new float[keywords.all().length];
    for (int[] pool :
        List.of(meaning.roughlyNearest(POOL), Slots.best(keywords.all(), useWords ? POOL : 0))) {
      for (int slot : pool) {
        MeaningScores.Nearness nearness = meaning.nearness(slot);
        float coverage = useWords ? keywords.coverage(slot) : 0;
        if (nearness == null ? floor.admits(coverage) : floor.admits(coverage, nearness.cosine())) {
          scores[slot] =
              1
                  + (useWords ? 0.4f * keywords.relative(slot) : 0)
                  + (nearness == null ? 0.3f : nearness.cosine());
        }
      }
    }
    return scores;
  }
}
