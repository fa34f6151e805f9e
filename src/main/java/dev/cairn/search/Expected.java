package dev.cairn.search;

import org.jspecify.annotations.Nullable;

/**
 * The query that the next search is likely to bring, so that the model runs while that search's
 * project and scope are still being worked out. Thread-safe.
 */
final class Expected {
  private final Model model;
  private @Nullable HeadStart next;

  Expected(Model model) {
    this.model = model;
  }

  /** The search may never come, so this loads no model, and runs one query at a time. */
  synchronized void announce(String query) {
    if (model.hasAnswered() && (next == null || next.isDone())) {
      next = HeadStart.begun(model, query);
    }
  }

  synchronized @Nullable HeadStart claim(String query) {
    HeadStart claimed = next;
    if (claimed == null || !claimed.isFor(query)) {
      return null;
    }
    next = null;
    return claimed;
  }
}
