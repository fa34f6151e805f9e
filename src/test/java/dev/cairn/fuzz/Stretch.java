package dev.cairn.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/**
 * An input of which one run of bytes is repeated. Jazzer's inputs are short, so they never show
 * quadratic time or deep recursion, and these do. Each part has a character for each byte.
 */
record Stretch(String before, String unit, String after) {
  /** Of a file that holds one, with its unit in a {@code repeat} element. */
  static final String SUFFIX = ".stretched";

  /** Just within the limit on a body. */
  static final int FULL_BYTES = 1_000_000;

  private static final int MAX_UNIT = 12;

  static Stretch within(byte[] input, Random random) {
    String text = new String(input, ISO_8859_1);
    int start = random.nextInt(text.length());
    int end = Math.min(text.length(), start + 1 + random.nextInt(1 + random.nextInt(MAX_UNIT)));
    return new Stretch(text.substring(0, start), text.substring(start, end), text.substring(end));
  }

  /** The input that a file of findings stands for. */
  static byte[] inputIn(Path file) throws IOException {
    if (!file.toString().endsWith(SUFFIX)) {
      return Files.readAllBytes(file);
    }
    String[] parts = Files.readString(file, ISO_8859_1).split("<repeat>|</repeat>", 3);
    return new Stretch(parts[0], parts[1], parts[2]).to(FULL_BYTES);
  }

  void save(Path file) throws IOException {
    Files.writeString(file, before + "<repeat>" + unit + "</repeat>" + after, ISO_8859_1);
  }

  byte[] to(int bytes) {
    return (before + unit.repeat(bytes / unit.length()) + after).getBytes(ISO_8859_1);
  }
}
