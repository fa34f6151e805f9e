package dev.cairn.search;

import java.util.Arrays;

/** Orders slots by their scores, without an object for each. */
final class Slots {
  private Slots() {}

  /** The slots whose score is positive, best first. Ties go to the newer memory. */
  static int[] ranked(float[] scores) {
    return best(scores, scores.length);
  }

  /** The first {@code count} of {@link #ranked}. */
  static int[] best(float[] scores, int count) {
    // Positive floats sort as their bits do. The buffer is cut back to the best whenever it fills.
    long[] kept = new long[Math.min(scores.length, 2 * count) + 1];
    int size = 0;
    float least = 0;
    for (int slot = scores.length - 1; slot >= 0; slot--) {
      if (scores[slot] > least) {
        kept[size++] = -((long) Float.floatToRawIntBits(scores[slot]) << Integer.SIZE | slot);
        if (size == kept.length) {
          Arrays.sort(kept);
          size = count;
          least = scores[(int) -kept[count]];
        }
      }
    }
    Arrays.sort(kept, 0, size);
    int[] slots = new int[Math.min(size, count)];
    for (int i = 0; i < slots.length; i++) {
      slots[i] = (int) -kept[i];
    }
    return slots;
  }
}
