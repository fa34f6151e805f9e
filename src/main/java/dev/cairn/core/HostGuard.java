package dev.cairn.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cairn.base.DurableFiles;
import dev.cairn.base.ErrorCode;
import dev.cairn.base.Failure;
import dev.cairn.base.Log;
import dev.cairn.base.Texts;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Keeps a second machine out of a store that one has open. SQLite's write-ahead log relies on
 * shared memory, which a network file system or a virtual machine's mount does not carry.
 */
final class HostGuard {
  static final Duration HEARTBEAT = Duration.ofSeconds(30);
  private static final Duration EXPIRY = HEARTBEAT.multipliedBy(3);

  /**
   * A machine. Containers on one kernel share a boot and may share a store; after a reboot, only
   * the name is the same.
   */
  record Host(String name, String boot) {
    static Host current() {
      String system = System.getProperty("os.name") + " of " + System.getProperty("user.name");
      return new Host(kernelValue("hostname", system), kernelValue("random/boot_id", system));
    }

    private static String kernelValue(String name, String otherwise) {
      try (InputStream in = new FileInputStream("/proc/sys/kernel/" + name)) {
        return new String(in.readNBytes(256), UTF_8).strip();
      } catch (IOException e) {
        return otherwise;
      }
    }
  }

  private final Settings settings;
  private final Path file;
  private final Host host;
  private final Clock clock;

  HostGuard(Settings settings, Host host, Clock clock) {
    this.settings = settings;
    this.file = settings.lock("host");
    this.host = host;
    this.clock = clock;
  }

  /** Call before opening the database. SQLite removes the log when the last process closes it. */
  void claim() {
    try {
      List<String> holder =
          Files.exists(file)
              ? new String(Files.readAllBytes(file), UTF_8).lines().toList()
              : List.of();
      if (holder.size() == 2
          && !holder.get(0).equals(host.name())
          && !holder.get(1).equals(host.boot())
          && Files.exists(Path.of(settings.database() + "-wal"))
          && isClaimAlive()) {
        throw new Failure(
            ErrorCode.UNAVAILABLE,
            settings.home()
                + " is open on another machine ("
                + Texts.excerpt(holder.get(0), 64)
                + "), and sharing it would damage the database. Close it there and wait "
                + EXPIRY.toSeconds()
                + " seconds at most, or give each machine a CAIRN_HOME of its own and exchange memories through Git or export and import.");
      }
      if (holder.equals(List.of(host.name(), host.boot()))) {
        beat();
      } else {
        DurableFiles.createPrivateDirectory(DurableFiles.parent(file));
        Files.writeString(file, host.name() + "\n" + host.boot() + "\n");
      }
    } catch (IOException e) {
      Log.debug("claiming the store for this host: " + e);
    }
  }

  /** One from a clock that was ahead is dated now, so it runs out unless its holder renews it. */
  private boolean isClaimAlive() throws IOException {
    Instant renewed = Files.getLastModifiedTime(file).toInstant();
    if (renewed.isAfter(clock.instant().plus(HEARTBEAT))) {
      beat();
    }
    return renewed.plus(EXPIRY).isAfter(clock.instant());
  }

  void beat() {
    try {
      Files.setLastModifiedTime(file, FileTime.from(clock.instant()));
    } catch (IOException e) {
      Log.debug("renewing this host's claim: " + e);
    }
  }
}
