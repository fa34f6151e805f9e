package dev.cairn.app.cli;

import dev.cairn.model.base.Threads;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Gives back the heap that a burst of work left behind, once a conversation falls quiet. A person
 * may keep a dozen servers for days, and the JVM shrinks a heap only when it collects all of it,
 * which an idle process never does.
 */
final class HeapTrimmer {
  private static final Duration QUIET = Duration.ofSeconds(2);

  /** By then, background work that still held its memory at the first collection is over. */
  private static final Duration LONG_QUIET = Duration.ofSeconds(30);

  /** A heap that has grown by less is not worth a collection. */
  private static final double GROWTH = 1.15;

  /** Longer than the pauses within a conversation, since the next search has to load again. */
  private static final Duration IDLE = Duration.ofMinutes(5);

  private final Runnable unload;
  private final Semaphore activity = new Semaphore(0);

  /** Zero at first, since a heap starts with room to spare. */
  private long trimmedTo;

  private boolean started;

  /** {@code unload} frees the model and the caches, once the process has long been idle. */
  HeapTrimmer(Runnable unload) {
    this.unload = unload;
  }

  /** It does nothing in a JVM that Cairn's launcher did not set up. */
  synchronized void noteActivity() {
    if (!started && System.getProperty("cairn.app") != null) {
      Threads.inBackground("cairn-trim", this::run);
    }
    started = true;
    activity.drainPermits();
    activity.release();
  }

  private void run() {
    try {
      while (true) {
        if (!activity.tryAcquire(IDLE.toMillis(), TimeUnit.MILLISECONDS)) {
          unload.run();
          trim();
          activity.acquire();
        }
        awaitQuiet(QUIET);
        if (Runtime.getRuntime().totalMemory() > GROWTH * trimmedTo) {
          trim();
          awaitQuiet(LONG_QUIET);
          trim();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void awaitQuiet(Duration time) throws InterruptedException {
    while (activity.tryAcquire(time.toMillis(), TimeUnit.MILLISECONDS)) {
      activity.drainPermits();
    }
  }

  private void trim() {
    System.gc();
    trimmedTo = Runtime.getRuntime().totalMemory();
  }
}
