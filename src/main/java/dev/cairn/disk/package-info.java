/**
 * Looking at folders of Markdown that other programs and people change: listing, reading and
 * watching them.
 */
@NullMarked
package dev.cairn.disk;

import org.jspecify.annotations.NullMarked;
