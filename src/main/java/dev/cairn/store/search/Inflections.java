package dev.cairn.store.search;

import dev.cairn.model.text.Analyzer;
import dev.cairn.model.text.Language;
import dev.cairn.model.text.LanguageDetector;
import dev.cairn.model.text.Token;
import dev.cairn.store.sql.Sql;
import dev.cairn.store.sql.TermIndex;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The forms that a query's words take in memories that are not in English. A word or two do not
 * show their language, so they are stemmed in each language that the scope has. In an English scope
 * this costs one look-up, and loads no stemmer.
 */
final class Inflections {
  private static final int MAX_ENDING_LENGTH = 3;
  private static final int MIN_LATIN_STEM_LENGTH = 5;
  private static final int MIN_STEM_LENGTH = 4;

  private final Query query;
  private final BitSet foreignSlots = new BitSet();
  private final List<Language> languages = new ArrayList<>();

  /** How each of the query's words was typed. Filled on first need. */
  private final Map<String, String> spellings = new HashMap<>();

  Inflections(Sql sql, Postings index, Query query, SearchScope scope) {
    this.query = query;
    collect(sql, index, MemoryTerms.NOT_ENGLISH, scope, foreignSlots);
    if (!foreignSlots.isEmpty()) {
      for (Language language : Language.values()) {
        BitSet slots = new BitSet();
        collect(sql, index, MemoryTerms.writtenIn(language), scope, slots);
        if (!slots.isEmpty()) {
          languages.add(language);
        }
      }
    }
  }

  private static void collect(
      Sql sql, Postings index, String term, SearchScope scope, BitSet slots) {
    index.scan(
        sql,
        term,
        TermIndex.Match.EXACT,
        (number, frequency) -> {
          int slot = scope.slotOf(number);
          if (slot >= 0) {
            slots.set(slot);
          }
        });
  }

  /** The memories in a {@link Language}. Do not modify it. */
  BitSet foreignSlots() {
    return foreignSlots;
  }

  /** The word's stem in each language of the scope, but for those that no memory can have. */
  List<String> stems(Sql sql, Postings index, String word) {
    List<String> stems = new ArrayList<>();
    for (Language language : languages) {
      String stem = language.stem(spelling(word));
      if (index.mayHave(sql, language.stemPrefix(), stem)) {
        stems.add(stem);
      }
    }
    return stems;
  }

  /** Whether a word is known not to be English, by its letters or by the rest of the query. */
  boolean isForeign(String word) {
    return !isLatin(word) || !LanguageDetector.detect(query.text()).isEmpty();
  }

  /**
   * The word with ever more of its end cut off. That finds what no stemmer does: an irregular form,
   * a German compound, or a word in a text too short to show its language.
   */
  List<String> truncations(String word) {
    String typed = spelling(word);
    int shortest =
        Math.max(
            isLatin(word) ? MIN_LATIN_STEM_LENGTH : MIN_STEM_LENGTH,
            typed.length() - MAX_ENDING_LENGTH);
    List<String> truncations = new ArrayList<>();
    if (typed.chars().allMatch(Character::isLetter)) {
      for (int length = typed.length(); length >= shortest; length--) {
        truncations.add(typed.substring(0, length));
      }
    }
    return truncations;
  }

  private static boolean isLatin(String term) {
    return term.charAt(0) <= 'z';
  }

  private String spelling(String word) {
    if (spellings.isEmpty()) {
      for (Token token : Analyzer.tokens(query.text())) {
        spellings.putIfAbsent(token.term(), query.text().substring(token.start(), token.end()));
      }
    }
    return spellings.getOrDefault(word, word);
  }
}
