/**
 * Where a store is opened and its parts are wired together, by constructors alone. A {@link
 * dev.cairn.core.Home} opens its {@link dev.cairn.core.Core} on first need, and again after a
 * fault.
 */
@NullMarked
package dev.cairn.core;

import org.jspecify.annotations.NullMarked;
