package dev.cairn.search;

import dev.cairn.embedding.Embedding;
import java.util.ArrayList;
import java.util.List;

/**
 * All that the model made of one memory.
 *
 * @param words for each passage, the packed {@link Signs} of its words
 */
record Encoded(Vectors vectors, List<byte[]> words) {
  static Encoded of(List<Embedding> passages) {
    List<byte[]> words = new ArrayList<>();
    for (Embedding passage : passages) {
      words.add(Signs.pack(passage.words().values(), passage.vector().length));
    }
    return new Encoded(Vectors.of(passages), words);
  }
}
