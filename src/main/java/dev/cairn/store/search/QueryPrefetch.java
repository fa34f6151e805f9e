package dev.cairn.store.search;

import dev.cairn.model.base.Failure;
import dev.cairn.model.base.Threads;
import dev.cairn.store.embedding.Embedding;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A query that is embedded before a search needs it. The model takes a third of a search's time and
 * needs nothing from the store. It gets the query as typed, since asking first whether that has a
 * slip costs every search a fifth of what running the model again costs the few that have one.
 */
final class QueryPrefetch {
  static final Executor THREADS =
      Executors.newCachedThreadPool(work -> Threads.daemon("cairn-query", work));

  private final String query;
  private final CompletableFuture<Embedding> embedding;

  private QueryPrefetch(GuardedEmbedder embedder, String query, Executor executor) {
    this.query = query;
    this.embedding = CompletableFuture.supplyAsync(() -> embedder.embed(query), executor);
  }

  /** Returns at once, so that postings and vectors are read while the model loads and runs. */
  static QueryPrefetch begun(GuardedEmbedder embedder, String query) {
    return new QueryPrefetch(embedder, query, THREADS);
  }

  /** Returns once the model has run, or failed. */
  static QueryPrefetch finished(GuardedEmbedder embedder, String query) {
    return new QueryPrefetch(embedder, query, Runnable::run);
  }

  boolean isFor(String text) {
    return query.equals(text);
  }

  boolean isDone() {
    return embedding.isDone();
  }

  /** Waits, and fails as the model did. */
  Embedding await() {
    return await(embedding);
  }

  /**
   * Starts work that needs the embedding. What this gives waits for the result, and fails as the
   * work did.
   */
  <T> Supplier<T> then(Function<Embedding, T> work) {
    CompletableFuture<T> result = embedding.thenApplyAsync(work, THREADS);
    return () -> await(result);
  }

  private static <T> T await(CompletableFuture<T> result) {
    try {
      return result.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof Failure failure ? failure : e;
    }
  }
}
