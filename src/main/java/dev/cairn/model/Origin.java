package dev.cairn.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The state of the code that a memory was last known to hold for.
 *
 * @param branch the branch on which it was saved or confirmed
 * @param confirmedAt when someone last said that it still holds
 */
public record Origin(
    @Nullable String branch, @Nullable String commit, @Nullable Instant confirmedAt) {
  public static final Origin UNKNOWN = new Origin(null, null, null);
}
