/**
 * Cairn's entry point. {@code ARCHITECTURE.md} maps the packages below. Every Java class is
 * internal: the tools, commands and file formats are the interface.
 */
@NullMarked
package dev.cairn;

import org.jspecify.annotations.NullMarked;
