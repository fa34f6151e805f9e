package dev.cairn.soak;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;

/** Sends SIGKILL to a process at the moment when it is seen at a chosen kind of work. */
final class Killer {
  /**
   * Linux names the holder of each lock here. Elsewhere, kills are aimed only at calls and starts.
   */
  private static final Path LOCKS = Path.of("/proc/locks");

  private static final int STEPS_BETWEEN_KILLS = 2;
  private static final int MAX_STARTING = 3;
  private static final Duration AIMING = Duration.ofMillis(250);

  enum Aim {
    TRANSACTION("in a write transaction", "write.lock", 3),
    FILES("writing or taking in files", "files.lock", 5),
    GIT("committing to Git", "git.lock", 100),
    SYNC("syncing", "sync.lock", 100),
    CALL("answering a call", null, 10),
    START("starting or recovering", null, 100);

    final String description;
    private final String lock;

    /** The kill comes up to this long after the work is first seen, so that it hits every part. */
    private final int spreadMillis;

    Aim(String description, String lock, int spreadMillis) {
      this.description = description;
      this.lock = lock;
      this.spreadMillis = spreadMillis;
    }
  }

  private final List<Agent> agents;
  private final Model model;
  private final Random random;
  private final Map<Aim, Integer> hits = new EnumMap<>(Aim.class);

  Killer(List<Agent> agents, Model model, Random random) {
    this.agents = new ArrayList<>(agents);
    this.model = model;
    this.random = random;
  }

  Map<Aim, Integer> hits() {
    return hits;
  }

  /** Returns after one kill, or once there is a fault. */
  void strike() throws IOException {
    int due = model.stepCount() + STEPS_BETWEEN_KILLS;
    while (model.faults.isEmpty() && (model.stepCount() < due || starting() > MAX_STARTING)) {
      pause(10_000);
    }
    Collections.shuffle(agents, random);
    while (model.faults.isEmpty()) {
      Aim aim = Aim.values()[random.nextInt(Aim.values().length)];
      for (long end = System.nanoTime() + AIMING.toNanos(); System.nanoTime() - end < 0; ) {
        boolean seen = victim(aim).isPresent();
        pause(seen ? random.nextInt(aim.spreadMillis * 1000) : 4000);
        Optional<Agent.Life> victim = seen ? victim(aim) : Optional.empty();
        if (victim.isPresent()) {
          victim.get().kill();
          hits.merge(aim, 1, Integer::sum);
          return;
        }
      }
    }
  }

  private long starting() {
    return agents.stream()
        .filter(agent -> agent.life().filter(life -> life.ready).isEmpty())
        .count();
  }

  private Optional<Agent.Life> victim(Aim aim) throws IOException {
    String locks = aim.lock != null && Files.exists(LOCKS) ? Files.readString(LOCKS) : "";
    for (Agent agent : agents) {
      Agent.Life life = agent.life().orElse(null);
      if (life != null
          && switch (aim) {
            case CALL -> life.calling;
            case START -> !life.ready;
            case TRANSACTION, FILES, GIT, SYNC ->
                holds(locks, life, agent.site.store().resolve("locks").resolve(aim.lock));
          }) {
        return Optional.of(life);
      }
    }
    return Optional.empty();
  }

  /**
   * A line ends in the pid, the device and inode, and the first and last byte. Byte 1 is the lock.
   */
  private static boolean holds(String locks, Agent.Life life, Path file) throws IOException {
    String owner = " WRITE " + life.server.process().pid() + " ";
    if (!locks.contains(owner) || !Files.exists(file)) {
      return false;
    }
    String range = ":" + Files.getAttribute(file, "unix:ino") + " 1 1";
    return locks.lines().anyMatch(line -> line.contains(owner) && line.endsWith(range));
  }

  private static void pause(int micros) {
    LockSupport.parkNanos(micros * 1000L);
  }
}
