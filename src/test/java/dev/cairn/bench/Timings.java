package dev.cairn.bench;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** How long each of several runs of one thing took. */
final class Timings {
  private final List<Double> millis = Collections.synchronizedList(new ArrayList<>());

  /** Times the work, and hands its result on to be checked outside the measurement. */
  <T> T time(Supplier<T> work) {
    long started = System.nanoTime();
    T result = work.get();
    millis.add((System.nanoTime() - started) / 1e6);
    return result;
  }

  /**
   * Runs each of two things so many times. They swap places each round, so noise hits both alike.
   */
  static void interleave(int rounds, IntConsumer one, IntConsumer other) {
    for (int round = 0; round < rounds; round++) {
      (round % 2 == 0 ? one : other).accept(round);
      (round % 2 == 0 ? other : one).accept(round);
    }
  }

  void add(Duration time) {
    millis.add(time.toNanos() / 1e6);
  }

  void clock(Runnable work) {
    time(
        () -> {
          work.run();
          return true;
        });
  }

  static void waitUntil(long nanoTime) {
    while (System.nanoTime() < nanoTime) {
      LockSupport.parkNanos(nanoTime - System.nanoTime());
    }
  }

  int count() {
    return millis.size();
  }

  Duration total() {
    return Duration.ofMillis((long) millis.stream().mapToDouble(Double::doubleValue).sum());
  }

  double median() {
    return percentile(50);
  }

  /** In milliseconds, by nearest rank. */
  double percentile(int percent) {
    List<Double> sorted = millis.stream().sorted().toList();
    return sorted.get((int) Math.ceil(sorted.size() * percent / 100.0) - 1);
  }
}
