/**
 * The one write path. A {@link dev.cairn.change.Committer} turns a {@link
 * dev.cairn.change.PendingChange} into a synced transaction, checking access to every path that it
 * touches. A {@link dev.cairn.change.Writer} also brings the files up to date before it answers.
 */
@NullMarked
package dev.cairn.change;

import org.jspecify.annotations.NullMarked;
