package dev.cairn.access;

import dev.cairn.model.Space;
import org.jspecify.annotations.Nullable;

/**
 * Who an operation is run for.
 *
 * @param client the program that the call came through, if it said
 * @param toolset the way of speaking, which scopes idempotency keys
 * @param local whether the call comes from a process that could open the store's files itself
 */
public record Caller(String principal, @Nullable String client, String toolset, boolean local) {
  public Space personalSpace() {
    return Space.personal(principal);
  }
}
