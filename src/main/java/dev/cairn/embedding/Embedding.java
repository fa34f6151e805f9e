package dev.cairn.embedding;

import java.util.Map;

/** What a model made of one text. The arrays belong to this object: do not modify them. */
public final class Embedding {
  private final float[] vector;
  private final Map<String, float[]> words;

  /** For a model that has nothing to say about single words. */
  public Embedding(float[] vector) {
    this(vector, Map.of());
  }

  /**
   * @param vector of any length but zero; the same number of dimensions for every text
   * @param words a vector for each distinct word, as the model understood it in this text
   */
  public Embedding(float[] vector, Map<String, float[]> words) {
    this.vector = unit(vector);
    this.words = words;
  }

  /** The meaning of the whole text, at unit length. */
  public float[] vector() {
    return vector;
  }

  public Map<String, float[]> words() {
    return words;
  }

  private static float[] unit(float[] vector) {
    double squares = 0;
    for (float component : vector) {
      squares += component * component;
    }
    float scale = squares > 0 ? (float) (1 / Math.sqrt(squares)) : 0;
    float[] unit = new float[vector.length];
    for (int i = 0; i < unit.length; i++) {
      unit[i] = vector[i] * scale;
    }
    return unit;
  }
}
