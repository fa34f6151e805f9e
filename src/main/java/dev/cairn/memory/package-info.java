/**
 * Saving, revising, forgetting, restoring and reading single memories. Where the toolsets'
 * contracts disagree, the rule is a {@link dev.cairn.memory.WritePolicy} that comes with the call.
 */
@NullMarked
package dev.cairn.memory;

import org.jspecify.annotations.NullMarked;
