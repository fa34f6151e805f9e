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

  /** The fewest bits in which one vector differs from any of several that lie end to end. */
  static int leastDifference(long[] one, long[] several) {
    int least = one.length * Long.SIZE;
    for (int start = 0; start + one.length <= several.length; start += one.length) {
      int difference = 0;
      for (int i = 0; i < one.length; i++) {
        difference += Long.bitCount(one[i] ^ several[start + i]);
      }
      least = difference < least ? difference : least;
    }
    return least;
  }
}
