package dev.cairn.store.search;

import java.util.ArrayList;
import java.util.List;

/**
 * The memories that show what is usual in a wide scope. They go by their numbers, so a scan and the
 * graph judge by the same ones, and a change to the scope leaves most in place.
 */
final class ScopeSample {
  /** Enough for a steady mean. */
  static final int SIZE = 512;

  private ScopeSample() {}

  /** Between once and twice {@link #SIZE} of the scope's numbers, in order. */
  static List<Long> of(SearchScope scope) {
    int skipped = Integer.highestOneBit(Math.max(1, scope.size() / SIZE)) - 1;
    List<Long> sample = new ArrayList<>();
    for (int slot = 0; slot < scope.slots(); slot++) {
      long number = scope.number(slot);
      // Fibonacci hashing, so that no pattern in the numbers shows in the sample.
      long hash = (number * 0x9e3779b97f4a7c15L) >>> Integer.SIZE;
      if ((hash & skipped) == 0 && scope.slotOf(number) >= 0) {
        sample.add(number);
      }
    }
    return sample;
  }
}
