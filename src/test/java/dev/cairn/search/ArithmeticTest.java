package dev.cairn.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cairn.embedding.Embedding;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The quick loops of search, against the plain way of working out the same. */
class ArithmeticTest {
  private final Random random = new Random(7);

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 7, 60, 1000})
  void theBestSlotsAreThoseThatSortingGives(int count) {
    for (int size : List.of(0, 1, 5, 300)) {
      float[] scores = new float[size];
      IntStream.range(0, size).forEach(slot -> scores[slot] = random.nextInt(12) / 4f);
      int[] sorted =
          IntStream.range(0, size)
              .filter(slot -> scores[slot] > 0)
              .boxed()
              .sorted(
                  Comparator.<Integer>comparingDouble(slot -> -scores[slot])
                      .thenComparingInt(slot -> -slot))
              .limit(count)
              .mapToInt(Integer::intValue)
              .toArray();
      assertThat(Slots.best(scores, count)).containsExactly(sorted);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 64, 101, 384, 1536})
  void signsAndBytesStandInForTheVector(int dimensions) {
    float[] one = unit(dimensions);
    float[] other = unit(dimensions);
    float[] opposite = new float[dimensions];
    int differing = 0;
    double cosine = 0;
    double cosineWithSigns = 0;
    for (int i = 0; i < dimensions; i++) {
      opposite[i] = -one[i];
      differing += (one[i] > 0) == (other[i] > 0) ? 0 : 1;
      cosine += one[i] * other[i];
      cosineWithSigns += one[i] * Math.signum(other[i]) / Math.sqrt(dimensions);
    }
    long[] both = Signs.unpack(Signs.pack(List.of(opposite, other), dimensions));

    assertThat(Signs.difference(Signs.of(one), both, 0)).isEqualTo(dimensions);
    assertThat(Signs.difference(Signs.of(one), both, Signs.width(dimensions))).isEqualTo(differing);
    assertThat((double) new Signs.Probe(one).bestCosine(both))
        .isCloseTo(cosineWithSigns, within(1e-4));
    assertThat((double) Vectors.of(List.of(new Embedding(other))).dot(0, one))
        .isCloseTo(cosine, within(0.01));
  }

  private float[] unit(int dimensions) {
    float[] vector = new float[dimensions];
    IntStream.range(0, dimensions).forEach(i -> vector[i] = (float) random.nextGaussian());
    return new Embedding(vector).vector();
  }
}
