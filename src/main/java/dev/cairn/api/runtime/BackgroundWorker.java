package dev.cairn.api.runtime;

import dev.cairn.model.base.Failure;
import dev.cairn.model.base.Log;
import dev.cairn.model.base.Progress;
import dev.cairn.store.sql.Follower;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The thread on which the slow followers catch up, shortly after changes stop coming. */
final class BackgroundWorker implements AutoCloseable {
  private static final Duration QUIET = Duration.ofMillis(400);

  /**
   * What earlier processes left undone can wait until a start has no more need of the processors.
   */
  private static final Duration FIRST_DELAY = Duration.ofSeconds(1);

  private static final Duration MAX_DELAY = Duration.ofSeconds(3);

  /** No follower works longer than this before the others have had a turn. */
  private static final Duration TURN = Duration.ofSeconds(5);

  private final Semaphore changes = new Semaphore(0);
  private volatile boolean stopped;
  private @Nullable Thread thread;

  /** Notes that there is work. It is cheap, and may be called before {@link #start}. */
  void wake() {
    changes.release();
  }

  boolean isStopped() {
    return stopped;
  }

  /**
   * What must happen although this process has changed nothing, since another may have, or may have
   * died at its work.
   *
   * @param heartbeat runs at least once in every {@link HostGuard#HEARTBEAT}
   */
  record Rounds(Duration interval, List<Follower> followers, Runnable heartbeat) {}

  synchronized void start(List<Follower> followers, Rounds rounds) {
    thread = new Thread(() -> run(followers, rounds), "cairn-follow");
    thread.setDaemon(true);
    thread.start();
  }

  private void run(List<Follower> followers, Rounds rounds) {
    Map<Follower, String> faults = new HashMap<>();
    long pause = rounds.interval().toNanos();
    try {
      changes.tryAcquire(FIRST_DELAY.toNanos(), TimeUnit.NANOSECONDS);
      wake();
      while (!stopped) {
        if (changes.tryAcquire(pause, TimeUnit.NANOSECONDS) || !faults.isEmpty()) {
          awaitQuiet();
          followers.forEach(follower -> giveTurn(follower, faults));
        } else {
          long began = System.nanoTime();
          rounds.followers().forEach(follower -> giveTurn(follower, faults));
          // Work that keeps failing, as with a model that is away, gets a small share of the time.
          pause =
              Math.max(
                  rounds.interval().toNanos(),
                  Math.min(HostGuard.HEARTBEAT.toNanos(), 5 * (System.nanoTime() - began)));
        }
        rounds.heartbeat().run();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void awaitQuiet() throws InterruptedException {
    long deadline = System.nanoTime() + MAX_DELAY.toNanos();
    do {
      changes.drainPermits();
    } while (!stopped
        && System.nanoTime() - deadline < 0
        && changes.tryAcquire(QUIET.toMillis(), TimeUnit.MILLISECONDS));
  }

  private void giveTurn(Follower follower, Map<Follower, String> faults) {
    long deadline = System.nanoTime() + TURN.toNanos();
    try {
      follower.catchUp(Progress.NONE, () -> stopped || System.nanoTime() - deadline > 0);
      faults.remove(follower);
      if (System.nanoTime() - deadline > 0) {
        wake();
      }
    } catch (RuntimeException e) {
      String fault = Failure.of(e).getMessage();
      if (!fault.equals(faults.put(follower, fault))) {
        Log.warn(follower.name() + " is behind. " + fault);
      }
    }
  }

  /** Lets the step in hand finish: an interrupt would close the file channels that hold locks. */
  @Override
  public synchronized void close() {
    stopped = true;
    wake();
    try {
      if (thread != null) {
        thread.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
