package dev.cairn.disk;

import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/**
 * What tells cheaply whether a file has changed.
 *
 * @param modified nanoseconds since the epoch
 */
public record FileStat(long size, long modified) {
  public static FileStat of(BasicFileAttributes attributes) {
    return new FileStat(attributes.size(), attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS));
  }

  public Instant modifiedAt() {
    return Instant.ofEpochSecond(0, modified);
  }
}
