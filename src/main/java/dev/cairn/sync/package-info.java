/**
 * Exchanges memories with branches of Git remotes.
 *
 * <p>The remote's history is its own, and linear as far as Cairn writes it. One {@link
 * dev.cairn.sync.Exchange} fetches, {@linkplain dev.cairn.sync.Pull merges} each changed file into
 * its memory, and {@linkplain dev.cairn.sync.Push pushes} what then differs, provided that the
 * branch has not moved meanwhile. The base of each merge is a row that is written in the same
 * transaction as the merged memory, so any step may be repeated after a crash.
 *
 * <p>Merging works on {@link dev.cairn.sync.Copy copies} at local paths. Only {@link
 * dev.cairn.sync.Layout} knows how those are spelt on the remote, and what lies within a pair.
 */
@NullMarked
package dev.cairn.sync;

import org.jspecify.annotations.NullMarked;
