package dev.cairn.search;

import dev.cairn.model.Memory;
import dev.cairn.store.MemoryTable;
import dev.cairn.store.Sql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Turns scores into the order of the hits, so that what holds today comes before what it replaced.
 * The order does not depend on the page that is asked for.
 */
final class Lineup {
  /** How many of the best hits are examined for successors, and for clashes. */
  private static final int EXAMINED_FOR_SUCCESSORS = 100;

  private static final int EXAMINED_FOR_CLASHES = 10;

  private final Sql sql;
  private final Scope scope;
  private final float[] scores;
  private final Map<Integer, Optional<Memory>> loaded = new HashMap<>();

  /** Takes over the scores, in which zero means no hit. */
  Lineup(Sql sql, Scope scope, float[] scores) {
    this.sql = sql;
    this.scope = scope;
    this.scores = scores;
  }

  /** Makes the successor of each retired hit a hit that is at least as good. */
  void pullInSuccessors() {
    for (int slot : Slots.best(scores, EXAMINED_FOR_SUCCESSORS)) {
      if (scope.entry(slot).retired()) {
        int successor =
            load(slot)
                .flatMap(memory -> MemoryTable.successor(sql, memory, scope.filter()))
                .map(memory -> scope.slotOf(memory.number()))
                .orElse(-1);
        if (successor >= 0) {
          scores[successor] = Math.max(scores[successor], Math.nextUp(scores[slot]));
        }
      }
    }
  }

  /**
   * Among current hits that are nearly the same, hands the better score to the newer. It does not
   * when the query has a word that only the older one has: then that one was asked for.
   */
  void letNewestLead(KeywordScores keywords) {
    List<Integer> slots = new ArrayList<>();
    Map<Integer, Likeness> faces = new HashMap<>();
    for (int slot : Slots.best(scores, EXAMINED_FOR_CLASHES)) {
      if (!scope.entry(slot).retired() && load(slot).isPresent()) {
        slots.add(slot);
      }
    }
    Function<Integer, Likeness> face = slot -> new Likeness(load(slot).orElseThrow());
    for (int i = 0; i < slots.size(); i++) {
      for (int j = i + 1; j < slots.size(); j++) {
        int ahead = slots.get(i);
        int behind = slots.get(j);
        if (keywords.matchesAllOf(behind, ahead)
            && isNewer(load(behind).orElseThrow(), load(ahead).orElseThrow())
            && faces.computeIfAbsent(ahead, face).to(faces.computeIfAbsent(behind, face))
                >= Likeness.ALIKE) {
          float better = scores[ahead];
          scores[ahead] = Math.min(scores[behind], Math.nextDown(better));
          scores[behind] = better;
          Collections.swap(slots, i, j);
        }
      }
    }
  }

  /** By creation, since retagging an old claim does not make it the latest word. */
  private static boolean isNewer(Memory one, Memory other) {
    int order = one.createdAt().compareTo(other.createdAt());
    return order != 0 ? order > 0 : one.number() > other.number();
  }

  /** One page of the hits, the retired ones after all others. */
  Results page(int offset, int limit, List<String> notices) {
    float[] current = scores.clone();
    float[] retired = new float[scores.length];
    int total = 0;
    for (int slot = 0; slot < scores.length; slot++) {
      if (scores[slot] > 0) {
        total++;
        if (scope.entry(slot).retired()) {
          retired[slot] = scores[slot];
          current[slot] = 0;
        }
      }
    }
    int end = (int) Math.min(total, (long) offset + limit);
    List<Hit> hits = new ArrayList<>();
    int position = 0;
    for (float[] group : List.of(current, retired)) {
      for (int slot : Slots.best(group, end - position)) {
        if (position++ >= offset) {
          load(slot).ifPresent(memory -> hits.add(new Hit(memory, scope.entry(slot).retired())));
        }
      }
    }
    return new Results(hits, total, notices);
  }

  private Optional<Memory> load(int slot) {
    return loaded.computeIfAbsent(slot, unused -> scope.load(sql, slot));
  }
}
