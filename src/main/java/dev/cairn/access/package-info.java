/**
 * Who is asking, and what they may do. Every operation takes a {@link dev.cairn.access.Caller} and
 * asks the one {@link dev.cairn.access.AccessPolicy}, which refuses when in doubt.
 */
@NullMarked
package dev.cairn.access;

import org.jspecify.annotations.NullMarked;
