package dev.cairn.search;

import dev.cairn.base.ErrorCode;
import dev.cairn.base.Failure;
import dev.cairn.base.Log;
import dev.cairn.embedding.Embedder;
import dev.cairn.embedding.Embedding;
import dev.cairn.model.Memory;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@link Embedder} whose every fault is a {@link Failure}, and is remembered. Thread-safe. */
final class Model implements AutoCloseable {
  private final Embedder embedder;
  private volatile @Nullable String fault;

  Model(Embedder embedder) {
    this.embedder = embedder;
  }

  String name() {
    return embedder.model();
  }

  /** Why the latest embedding failed; null if it did not. */
  @Nullable String fault() {
    return fault;
  }

  Embedding embed(String text) {
    try {
      Embedding embedding = embedder.embed(text);
      fault = null;
      return embedding;
    } catch (RuntimeException | LinkageError e) {
      // A native library that does not fit this machine shows as a LinkageError.
      String message =
          e instanceof Failure known
              ? known.getMessage()
              : "The embedding model failed (" + e.getClass().getSimpleName() + ").";
      Log.debug("embedding: " + e);
      fault = message;
      throw new Failure(ErrorCode.UNAVAILABLE, message, e);
    }
  }

  void preload() {
    embedder.preload();
  }

  Encoded encode(Memory memory) {
    List<Embedding> passages = new ArrayList<>();
    for (String passage : Passages.of(memory)) {
      passages.add(embed(passage));
    }
    return Encoded.of(passages);
  }

  @Override
  public void close() {
    embedder.close();
  }
}
