package dev.cairn.search;

import dev.cairn.base.Failure;
import dev.cairn.base.Threads;
import dev.cairn.embedding.Embedding;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/**
 * Embeds a query on another thread. The model takes half of a search's time and needs nothing from
 * the store, so the postings and vectors are read while it loads and runs.
 */
final class HeadStart {
  private static final Executor THREADS =
      Executors.newCachedThreadPool(work -> Threads.daemon("cairn-query", work));

  private final CompletableFuture<Optional<Embedding>> embedding;

  /** What the search may yet correct is left to it, so that the model runs only once. */
  HeadStart(Model model, String query, boolean mayBeCorrected) {
    embedding =
        CompletableFuture.supplyAsync(
            () ->
                mayBeCorrected && Spelling.isInDoubt(query, model)
                    ? Optional.empty()
                    : Optional.of(model.embed(query)),
            THREADS);
  }

  /** Waits, and fails as the model did. Empty if the query's spelling was in doubt. */
  Optional<Embedding> await() {
    try {
      return embedding.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof Failure failure ? failure : e;
    }
  }
}
