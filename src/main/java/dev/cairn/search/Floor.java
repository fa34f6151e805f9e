package dev.cairn.search;

/**
 * The least evidence that makes a memory a hit. Fused scores are relative, and the best of a bad
 * lot scores as high as a true answer, so floors are on absolute measures.
 */
enum Floor {
  /** The caller asked, and can skip a weak hit. */
  RECALL,
  /** A warning interrupts, and false ones teach an agent to ignore the rest. */
  WARNING;

  boolean admits(float coverage) {
    return this == RECALL ? coverage > 0 : coverage >= 0.5f;
  }

  boolean admits(float coverage, float cosine) {
    return this == RECALL
        ? coverage >= 0.5f || cosine + 0.5f * coverage >= 0.35f
        : cosine + 0.3f * coverage >= 0.58f;
  }
}
