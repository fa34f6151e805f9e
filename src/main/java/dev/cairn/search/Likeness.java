package dev.cairn.search;

import dev.cairn.base.Texts;
import dev.cairn.model.Memory;
import dev.cairn.text.Analyzer;
import dev.cairn.text.Letters;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/**
 * How alike two memories are on their face, by title and opening words alone. A restatement is
 * alike, and so is a clash: "we use npm" and "we use yarn" are one sentence but for a word.
 */
final class Likeness {
  /** From here on, two memories probably speak of the same thing. */
  static final float ALIKE = 0.6f;

  private static final int OPENING_LENGTH = 240;

  private final Set<String> headline;
  private final Set<String> wording;
  private final Set<String> opening;

  Likeness(Memory memory) {
    headline = MemoryTerms.headline(memory);
    wording = wording(memory);
    opening = Analyzer.words(Texts.head(memory.content().body(), OPENING_LENGTH));
    opening.addAll(headline);
  }

  /** From 0 to 1. */
  float to(Likeness other) {
    float headlines = overlap(headline, other.headline);
    if (headlines == 0) {
      return 0;
    }
    return Math.max(
        Math.max(headlines, overlap(wording, other.wording)), overlap(opening, other.opening));
  }

  /** Whether two titles are the same sentence, but for one word at most. */
  static boolean areVariants(Memory one, Memory other) {
    Set<String> some = wording(one);
    Set<String> others = wording(other);
    return shared(some, others) >= Math.max(some.size(), others.size()) - 1
        && overlap(some, others) >= ALIKE;
  }

  /** The title's words as written. Its small words are the frame that two clashing claims share. */
  private static Set<String> wording(Memory memory) {
    String title = Letters.caseless(Texts.head(memory.displayTitle(), Passages.MAX_TITLE_LENGTH));
    return new HashSet<>(Arrays.asList(title.split(" ", -1)));
  }

  /** Dice's coefficient. */
  private static float overlap(Set<String> some, Set<String> others) {
    return some.isEmpty() ? 0 : 2f * shared(some, others) / (some.size() + others.size());
  }

  private static int shared(Set<String> some, Set<String> others) {
    int shared = 0;
    for (String word : some) {
      shared += others.contains(word) ? 1 : 0;
    }
    return shared;
  }
}
