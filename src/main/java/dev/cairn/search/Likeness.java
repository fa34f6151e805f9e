package dev.cairn.search;

import dev.cairn.base.Texts;
import dev.cairn.model.Memory;
import dev.cairn.text.Analyzer;
import dev.cairn.text.Letters;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;

/**
 * How alike two memories are on their face, by title and opening words alone. A restatement scores
 * high, and so does a clash: "we use npm" and "we use yarn" are one sentence but for a word.
 */
final class Likeness {
  /** From here on, two memories probably speak of the same thing. */
  static final float ALIKE = 0.6f;

  private static final int OPENING_LENGTH = 240;

  private final Set<String> headline;

  /** The headline as written. Its small words are the frame that two clashing claims share. */
  private final Set<String> wording = new HashSet<>();

  private final Set<String> opening;

  Likeness(Memory memory) {
    String title = Texts.head(memory.displayTitle(), Passages.MAX_TITLE_LENGTH);
    headline = MemoryTerms.headline(memory);
    Collections.addAll(wording, Letters.caseless(title).split(" ", -1));
    opening = Analyzer.words(Texts.head(memory.content().body(), OPENING_LENGTH));
    opening.addAll(headline);
  }

  Set<String> headline() {
    return headline;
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

  /** Dice's coefficient. */
  private static float overlap(Set<String> some, Set<String> others) {
    int shared = 0;
    for (String word : some) {
      shared += others.contains(word) ? 1 : 0;
    }
    return shared == 0 ? 0 : 2f * shared / (some.size() + others.size());
  }
}
