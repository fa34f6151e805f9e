/** What every other package may use: failures, JSON, hashes, durable files, locks and the log. */
@NullMarked
package dev.cairn.base;

import org.jspecify.annotations.NullMarked;
