package dev.cairn.search;

import dev.cairn.model.Memory;
import dev.cairn.store.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds what a new memory may repeat or contradict. It runs on every save, so it reads little. */
final class Neighbours {
  private static final int MAX_NEIGHBOURS = 2;
  private static final int MAX_WORDS = 12;
  private static final int MAX_CANDIDATES = 6;

  private record Neighbour(Memory memory, float likeness) {}

  private Neighbours() {}

  /** The most alike first; among equals, the newest. */
  static List<Memory> of(Sql sql, TermIndex index, Scope scope, Memory saved) {
    Likeness face = new Likeness(saved);
    List<Neighbour> neighbours = new ArrayList<>();
    for (int slot :
        Slots.best(headlineOverlaps(sql, index, scope, saved, face.headline()), MAX_CANDIDATES)) {
      Optional<Memory> other = scope.load(sql, slot);
      float likeness = other.isPresent() ? face.to(new Likeness(other.get())) : 0;
      if (likeness >= Likeness.ALIKE) {
        neighbours.add(new Neighbour(other.get(), likeness));
      }
    }
    neighbours.sort((one, other) -> Float.compare(other.likeness(), one.likeness()));
    List<Memory> nearest = new ArrayList<>();
    for (Neighbour neighbour : neighbours.subList(0, Math.min(MAX_NEIGHBOURS, neighbours.size()))) {
      nearest.add(neighbour.memory());
    }
    return nearest;
  }

  private static float[] headlineOverlaps(
      Sql sql, TermIndex index, Scope scope, Memory saved, Set<String> headline) {
    float[] overlaps = new float[scope.size()];
    TermIndex.Postings count =
        (number, frequency) -> {
          int slot = scope.slotOf(number);
          if (slot >= 0 && number != saved.number()) {
            overlaps[slot] += 2f / (headline.size() + scope.entry(slot).headlineLength());
          }
        };
    for (String word : List.copyOf(headline).subList(0, Math.min(MAX_WORDS, headline.size()))) {
      index.withHeadlineTerm(sql, word, count);
    }
    return overlaps;
  }
}
