/**
 * Memories and projects as immutable values. Constructors check only what must hold for every
 * memory; rules that differ between toolsets belong to the write path.
 */
@NullMarked
package dev.cairn.model;

import org.jspecify.annotations.NullMarked;
