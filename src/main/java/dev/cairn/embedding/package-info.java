/**
 * Turns text into vectors, on this machine.
 *
 * <p>Nothing here needs a key, a download or a network, and nothing loads before the first
 * embedding: a process that never searches by meaning never pays for the model.
 */
@NullMarked
package dev.cairn.embedding;

import org.jspecify.annotations.NullMarked;
