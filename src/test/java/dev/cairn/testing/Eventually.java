package dev.cairn.testing;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Waits for what happens in the background. The limit only keeps a failure from hanging. */
public final class Eventually {
  public static final Duration PATIENCE = Duration.ofMinutes(3);

  private Eventually() {}

  /** Repeats the assertions until they hold. */
  public static void eventually(Runnable assertions) {
    long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
    while (true) {
      try {
        assertions.run();
        return;
      } catch (AssertionError notYet) {
        if (System.nanoTime() - deadline > 0) {
          throw notYet;
        }
        LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
      }
    }
  }
}
