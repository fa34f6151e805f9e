package dev.cairn.store.search;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The vectors of a scope's memories, by slot. Immutable. */
final class ScopeVectors {

  /** The mean of a few memories is mostly those memories, so it is drawn towards zero. */
  private static final int PRIOR_SIZE = 20;

  private final ListedScope scope;
  private final VectorArena arena;
  private final int[] places;
  private final int waiting;

  /** Made on first need, since a save does without. */
  private volatile float @Nullable [] mean;

  /**
   * Takes over the slots' places in the arena, which are absent for memories not embedded yet.
   *
   * @param mean that of the whole, if this scope is only a part of it
   */
  ScopeVectors(ListedScope scope, VectorArena arena, int[] places, float @Nullable [] mean) {
    this.scope = scope;
    this.arena = arena;
    this.places = places;
    this.mean = mean;
    int absent = 0;
    for (int place : places) {
      absent += place == VectorArena.ABSENT ? 1 : 0;
    }
    waiting = absent;
  }

  private float[] mean() {
    float[] known = mean;
    if (known == null) {
      known =
          scope.size() > SearchEngine.EXACT_LIMIT
              ? meanOf(ScopeSample.of(scope))
              : meanAt(evenlySpread(present(places)));
      mean = known;
    }
    return known;
  }

  /** The mean of those of these memories that are embedded. */
  float[] meanOf(List<Long> numbers) {
    return meanAt(
        present(
            numbers.stream()
                .mapToInt(scope::slotOf)
                .filter(slot -> slot >= 0)
                .map(slot -> places[slot])
                .toArray()));
  }

  private static int[] present(int[] places) {
    int[] present = new int[places.length];
    int count = 0;
    for (int place : places) {
      if (place != VectorArena.ABSENT) {
        present[count++] = place;
      }
    }
    return count == present.length ? present : Arrays.copyOf(present, count);
  }

  private static int[] evenlySpread(int[] places) {
    int[] sampled = new int[Math.min(ScopeSample.SIZE, places.length)];
    for (int i = 0; i < sampled.length; i++) {
      sampled[i] = places[(int) ((long) i * places.length / sampled.length)];
    }
    return sampled;
  }

  private float[] meanAt(int[] sampled) {
    return sampled.length == 0
        ? new float[0]
        : arena.sumOfOpenings(sampled, 1f / (sampled.length + PRIOR_SIZE));
  }

  ListedScope scope() {
    return scope;
  }

  /** How many memories are not embedded yet. */
  int waiting() {
    return waiting;
  }

  /** None for a memory that is not embedded yet. */
  int passages(int slot) {
    return places[slot] == VectorArena.ABSENT ? 0 : arena.passages(places[slot]);
  }

  float cosine(int slot, int passage, float[] unit) {
    return arena.dot(places[slot], passage, unit);
  }

  /** The slots with a passage whose signs are most like the vector's. */
  int[] roughlyNearest(float[] vector, int count) {
    return ScoreSorter.best(arena.agreements(places, vector), count);
  }

  /** A passage's mean cosine with the scope; the usual value without a passage. */
  float typicality(int slot, int passage) {
    if (places[slot] != VectorArena.ABSENT && passage >= 0) {
      return arena.dot(places[slot], passage, mean());
    }
    float squares = 0;
    for (float component : mean()) {
      squares += component * component;
    }
    return squares;
  }
}
