package dev.cairn.bench;

import dev.cairn.testing.Mcp;

/** A memory server on a loaded store, as the speed benchmark drives it. It checks each answer. */
interface Contender {
  String name();

  /** A new process that has answered {@code initialize}. */
  Mcp start();

  /** A peer has one search, which stands in for each of Cairn's. */
  void search(Mcp server, Measure measure, String question);

  /** Saves a text that the store does not hold yet. */
  void save(Mcp server);

  /** Whether each measure gets a new process, with cold caches. A peer keeps its warm one. */
  default boolean startsCold() {
    return false;
  }
}
