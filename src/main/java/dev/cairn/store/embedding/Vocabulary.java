package dev.cairn.store.embedding;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;

/**
 * The pieces of words that a model knows. They share one run of characters and one open-addressed
 * table, which take a sixth of the memory that a map of 30,000 strings would.
 */
final class Vocabulary {
  static final int ABSENT = -1;

  private final CharBuffer characters;
  private final IntBuffer starts;

  /** Holds each id plus one, so that zero is a free slot. */
  private final IntBuffer slots;

  private Vocabulary(CharBuffer characters, IntBuffer starts, IntBuffer slots) {
    this.characters = characters;
    this.starts = starts;
    this.slots = slots;
  }

  private Vocabulary(String characters, int[] starts) {
    this(
        CharBuffer.wrap(characters),
        IntBuffer.wrap(starts),
        IntBuffer.allocate(4 * Integer.highestOneBit(starts.length)));
    for (int id = 0; id < starts.length - 1; id++) {
      slots.put(slotOf(characters.substring(starts[id], starts[id + 1])), id + 1);
    }
  }

  /** Reads the {@code vocab} object of a Hugging Face {@code tokenizer.json}. */
  static Vocabulary read(InputStream tokenizerJson) throws IOException {
    try (JsonParser parser =
        JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build()
            .createParser(tokenizerJson)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.START_OBJECT && "vocab".equals(parser.currentName())) {
          return readPieces(parser);
        }
      }
    }
    throw new IOException("the tokenizer file has no vocabulary");
  }

  private static Vocabulary readPieces(JsonParser parser) throws IOException {
    StringBuilder characters = new StringBuilder();
    IntStream.Builder starts = IntStream.builder().add(0);
    int id = 0;
    for (String piece = parser.nextFieldName(); piece != null; piece = parser.nextFieldName()) {
      if (parser.nextIntValue(ABSENT) != id++) {
        throw new IOException("the vocabulary is not in the order of its ids");
      }
      starts.add(characters.append(piece).length());
    }
    return new Vocabulary(characters.toString(), starts.build().toArray());
  }

  /** Saves the table as it is, for {@link #map}. */
  void save(Path file) throws IOException {
    int numbers = 2 + starts.limit() + slots.limit();
    ByteBuffer bytes =
        ByteBuffer.allocate(numbers * Integer.BYTES + characters.limit() * Character.BYTES);
    bytes
        .asIntBuffer()
        .put(starts.limit())
        .put(slots.limit())
        .put(starts.duplicate())
        .put(slots.duplicate());
    bytes.position(numbers * Integer.BYTES).asCharBuffer().put(characters.duplicate());
    Files.write(file, bytes.array());
  }

  /** Uses a saved table in place, so that nothing is parsed and processes share its memory. */
  static Vocabulary map(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      ByteBuffer bytes = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
      IntBuffer numbers = bytes.asIntBuffer();
      IntBuffer starts = numbers.slice(2, numbers.get(0));
      IntBuffer slots = numbers.slice(2 + starts.limit(), numbers.get(1));
      return new Vocabulary(
          bytes.position((2 + starts.limit() + slots.limit()) * Integer.BYTES).asCharBuffer(),
          starts,
          slots);
    }
  }

  /** The piece's id, or {@link #ABSENT}. */
  int id(String piece) {
    return slots.get(slotOf(piece)) - 1;
  }

  private int slotOf(String piece) {
    int mask = slots.limit() - 1;
    int slot = ((piece.hashCode() * 0x9e3779b9) >>> 8) & mask;
    while (slots.get(slot) != 0 && !spells(slots.get(slot) - 1, piece)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private boolean spells(int id, String piece) {
    int start = starts.get(id);
    boolean same = starts.get(id + 1) - start == piece.length();
    for (int i = 0; same && i < piece.length(); i++) {
      same = characters.get(start + i) == piece.charAt(i);
    }
    return same;
  }
}
