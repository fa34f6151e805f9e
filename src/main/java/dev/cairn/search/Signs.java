package dev.cairn.search;

import java.nio.ByteBuffer;
import java.util.Collection;

/**
 * Vectors reduced to one bit a dimension. The share of bits in which two differ estimates the angle
 * between them, at a small fraction of the cost of a dot product.
 */
final class Signs {
  private Signs() {}

  /** How many longs hold the signs of one vector. */
  static int width(int dimensions) {
    return (dimensions + Long.SIZE - 1) / Long.SIZE;
  }

  static long[] of(float[] vector) {
    long[] signs = new long[width(vector.length)];
    for (int i = 0; i < vector.length; i++) {
      signs[i / Long.SIZE] |= (vector[i] > 0 ? 1L : 0L) << i;
    }
    return signs;
  }

  /** The signs of several vectors, one after another. */
  static byte[] pack(Collection<float[]> vectors, int dimensions) {
    ByteBuffer packed = ByteBuffer.allocate(vectors.size() * width(dimensions) * Long.BYTES);
    for (float[] vector : vectors) {
      for (long bits : of(vector)) {
        packed.putLong(bits);
      }
    }
    return packed.array();
  }

  static long[] unpack(byte[] packed) {
    long[] signs = new long[packed.length / Long.BYTES];
    ByteBuffer.wrap(packed).asLongBuffer().get(signs);
    return signs;
  }

  /**
   * Of several vectors that lie end to end, where the one starts that is most like the given one.
   */
  static int nearest(long[] one, long[] several) {
    int nearest = 0;
    int least = Integer.MAX_VALUE;
    for (int start = 0; start + one.length <= several.length; start += one.length) {
      int difference = difference(one, several, start);
      if (difference < least) {
        least = difference;
        nearest = start;
      }
    }
    return nearest;
  }

  /** The number of bits in which a vector differs from the one at {@code start}. */
  static int difference(long[] one, long[] several, int start) {
    int difference = 0;
    for (int i = 0; i < one.length; i++) {
      difference += Long.bitCount(one[i] ^ several[start + i]);
    }
    return difference;
  }

  /**
   * The cosine between a unit vector and the signs at {@code start}, read as plus and minus one.
   */
  static float cosine(float[] unit, long[] several, int start) {
    float dot = 0;
    for (int i = 0; i < unit.length; i++) {
      dot += unit[i] * (2 * ((int) (several[start + (i >>> 6)] >>> i) & 1) - 1);
    }
    return dot / (float) Math.sqrt(unit.length);
  }
}
