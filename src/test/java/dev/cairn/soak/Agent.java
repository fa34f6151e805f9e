package dev.cairn.soak;

import dev.cairn.testing.Mcp;
import dev.cairn.testing.Run;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Keeps one server busy, and starts another whenever it has been killed. */
final class Agent implements Runnable {
  private static final int MAX_PAUSE_MILLIS = 5000;

  /** One process, from its start to its end. */
  static final class Life {
    final Mcp server;
    volatile boolean ready;
    volatile boolean calling;
    volatile boolean killed;

    Life(Mcp server) {
      this.server = server;
    }

    void kill() {
      killed = true;
      server.kill();
    }
  }

  final Site site;
  private final Model model;
  private final Workload workload;
  private final Random pauses;
  private final BooleanSupplier stop;
  private volatile Life life;

  Agent(Site site, Model model, long seed, BooleanSupplier stop) {
    this.site = site;
    this.model = model;
    this.workload = new Workload(site, model, new Random(seed), this::call);
    this.pauses = new Random(~seed);
    this.stop = stop;
  }

  Optional<Life> life() {
    return Optional.ofNullable(life).filter(current -> !current.killed);
  }

  @Override
  public void run() {
    do {
      life = new Life(site.cairn().spawnMcp());
      try (Mcp server = life.server) {
        work(server);
        Run end = server.finish();
        if (end.err().contains("internal error") || (end.status() != 0 && !life.killed)) {
          model.faults.add("A server ended with status " + end.status() + ": " + end.err());
        }
      } catch (RuntimeException | AssertionError | InterruptedException e) {
        model.faults.add("A server of the " + site.name() + " store broke down: " + e);
      }
    } while (life.killed && model.faults.isEmpty());
  }

  private void work(Mcp server) throws InterruptedException {
    try {
      server.initialize();
      workload.resume();
      life.ready = true;
      while (!stop.getAsBoolean()) {
        workload.step();
        // Steps come in bursts, so that one meets what the last has left unfinished.
        if (pauses.nextBoolean()) {
          server.process().waitFor(pauses.nextInt(MAX_PAUSE_MILLIS), TimeUnit.MILLISECONDS);
        }
      }
    } catch (RuntimeException | AssertionError e) {
      if (!life.killed) {
        throw e;
      }
      server.kill();
    }
  }

  private Mcp.Answer call(String tool, Object... arguments) {
    life.calling = true;
    try {
      return life.server.call(tool, arguments);
    } finally {
      life.calling = false;
    }
  }
}
