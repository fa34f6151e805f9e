/** Moves memories into and out of a store as JSON Lines. */
@NullMarked
package dev.cairn.transfer;

import org.jspecify.annotations.NullMarked;
