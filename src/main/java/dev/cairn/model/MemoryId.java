package dev.cairn.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.UUID;

/** A memory's permanent identity. */
public record MemoryId(UUID value) {
  /** The length of a short id that no other memory shares. */
  public static final int SHORT_LENGTH = 8;

  public static MemoryId random() {
    return new MemoryId(UUID.randomUUID());
  }

  /** The same id for the same name, for a file or record that states no UUID. */
  public static MemoryId derivedFrom(String name) {
    return new MemoryId(UUID.nameUUIDFromBytes(name.getBytes(UTF_8)));
  }

  /** Reads the usual 36-character spelling, in either letter case. */
  public static Optional<MemoryId> parse(String text) {
    try {
      return text.length() == 36
          ? Optional.of(new MemoryId(UUID.fromString(text)))
          : Optional.empty();
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  /** Reads an id that Cairn itself stored. */
  public static MemoryId of(String text) {
    return new MemoryId(UUID.fromString(text));
  }

  /** The first eight hex digits, whether or not they are unique. */
  public String prefix() {
    return toString().substring(0, SHORT_LENGTH);
  }

  @Override
  public String toString() {
    return value.toString();
  }
}
