package dev.cairn.project;

import org.jspecify.annotations.Nullable;

/**
 * How a call says which project it means.
 *
 * @param named the {@code project} argument, which wins over the place
 */
public record ProjectRef(@Nullable String named, Whereabouts place) {
  public static ProjectRef named(String key) {
    return new ProjectRef(key, Whereabouts.NOWHERE);
  }
}
