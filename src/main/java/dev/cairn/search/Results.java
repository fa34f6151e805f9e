package dev.cairn.search;

import java.util.List;

/**
 * One page of a search, best first.
 *
 * @param total the number of hits on all pages
 * @param notices sentences for the caller on why the results may be incomplete
 */
public record Results(List<Hit> hits, int total, List<String> notices) {
  static final Results NONE = new Results(List.of(), 0, List.of());

  public Results {
    hits = List.copyOf(hits);
    notices = List.copyOf(notices);
  }
}
