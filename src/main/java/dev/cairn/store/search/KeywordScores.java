package dev.cairn.store.search;

import dev.cairn.model.text.Analyzer;
import dev.cairn.model.text.Letters;
import dev.cairn.store.sql.Sql;
import dev.cairn.store.sql.TermIndex;
import java.util.BitSet;
import java.util.Map;

/** How well each memory of a scope matches a query's words: BM25, with that scope's statistics. */
final class KeywordScores {
  private static final float K1 = 1.2f;
  private static final float B = 0.75f;

  /** A compound adds to what its words have scored already. */
  private static final float COMPOUND_WEIGHT = 0.5f;

  /** A word that only starts like the one asked for may be another word altogether. */
  private static final float PREFIX_WEIGHT = 0.4f;

  /** A word cut off within its suffix, like "migrati", is longer than its stem by up to this. */
  private static final int MAX_SUFFIX_LENGTH = 4;

  private static final int MIN_STEM_LENGTH = 5;

  /** Among a few memories every word seems common, so rarity is judged as if there were more. */
  private static final int PRIOR_SIZE = 20;

  /** How likely it may be that some memory has all of a query's words by accident. */
  private static final double MAX_CHANCE = 0.2;

  private static final long ALL_WORDS = (1L << Query.MAX_WORDS) - 1;

  /** The rarity of every set of so many words is summed ahead, since thousands of memories ask. */
  private static final int TABLED_WORDS = 8;

  private final Query query;
  private final SearchScope scope;
  private final Inflections inflections;
  private final float[] scores;

  /** For each slot, the set of the query's words that it has, and above those its compounds. */
  private final long[] matched;

  private final byte[] titleWords;

  private final float[] rarities;

  /** The set of the query's words, and of those compounds that some memory has. */
  private long everything;

  /**
   * The set of those compounds that are versions which some memory has, and that of their words.
   */
  private long versions;

  private long versionWords;

  private final float[] tabledRarities = new float[1 << TABLED_WORDS];
  private float totalRarity;
  private float best;

  /** The postings of the term in hand. */
  private final int[] frequencies;

  private final int[] holders;
  private int holderCount;

  private KeywordScores(Query query, SearchScope scope, Inflections inflections) {
    this.inflections = inflections;
    this.query = query;
    this.scope = scope;
    this.scores = new float[scope.slots()];
    this.matched = new long[scope.slots()];
    this.titleWords = new byte[scope.slots()];
    this.rarities = new float[query.words().size()];
    this.frequencies = new int[scope.slots()];
    this.holders = new int[scope.slots()];
  }

  static KeywordScores of(Sql sql, Postings index, Query query, SearchScope scope) {
    KeywordScores scores =
        new KeywordScores(query, scope, new Inflections(sql, index, query, scope));
    scores.score(sql, index);
    return scores;
  }

  private void score(Sql sql, Postings index) {
    long unheardOf = 0;
    for (int word = 0; word < rarities.length; word++) {
      index.scan(sql, query.words().get(word), TermIndex.Match.EXACT, this::collect);
      for (String stem : inflections.stems(sql, index, query.words().get(word))) {
        index.scan(sql, stem, TermIndex.Match.EXACT, this::collect);
      }
      int exact = holderCount;
      unheardOf |= exact == 0 ? 1L << word : 0;
      rarities[word] = rarity(exact);
      totalRarity += rarities[word];
      for (int others = 0; word < TABLED_WORDS && others < 1 << word; others++) {
        tabledRarities[others | 1 << word] = tabledRarities[others] + rarities[word];
      }
      everything |= 1L << word;
      credit(rarities[word], 1L << word, false);
      if (query.unfinished() != null && query.unfinished().word() == word) {
        collectCompletions(sql, index, query.unfinished().prefix(), exact == 0);
        credit(
            PREFIX_WEIGHT * rarity(Math.min(scope.size(), exact + holderCount)), 1L << word, true);
      }
    }
    scoreTruncations(sql, index, unheardOf);
    long itself = 1L << Query.MAX_WORDS;
    for (Map.Entry<String, Long> compound : query.compounds().entrySet()) {
      if (!query.words().contains(compound.getKey())) {
        index.scan(sql, compound.getKey(), TermIndex.Match.EXACT, this::collect);
        if (Analyzer.isVersion(compound.getKey())) {
          if (holderCount == 0) {
            // Nothing names 3.11 itself, so 3.11.4 is the nearest.
            index.scan(sql, compound.getKey() + ".", TermIndex.Match.COMPLETION, this::collect);
          }
          versions |= holderCount > 0 ? itself : 0;
          versionWords |= holderCount > 0 ? compound.getValue() : 0;
        }
        everything |= holderCount > 0 ? itself : 0;
        credit(COMPOUND_WEIGHT * rarity(holderCount), compound.getValue() | itself, false);
        itself <<= 1;
      }
    }
  }

  /** A last resort for words that no memory has. English ones get it only if nothing matched. */
  private void scoreTruncations(Sql sql, Postings index, long words) {
    boolean nothingMatched = best == 0;
    for (long rest = words; rest != 0; rest &= rest - 1) {
      String word = query.words().get(Long.numberOfTrailingZeros(rest));
      if (nothingMatched || inflections.isForeign(word)) {
        for (String head : inflections.truncations(word)) {
          if (holderCount == 0) {
            index.scan(sql, Letters.fold(head), TermIndex.Match.COMPLETION, this::collect);
            for (String term : Analyzer.words(head)) {
              index.scan(sql, term, TermIndex.Match.EXACT, this::collect);
            }
          }
        }
        credit(PREFIX_WEIGHT * rarity(holderCount), Long.lowestOneBit(rest), true);
      }
    }
  }

  private void collectCompletions(Sql sql, Postings index, String prefix, boolean unknownWord) {
    index.scan(sql, prefix, TermIndex.Match.COMPLETION, this::collect);
    if (unknownWord && Character.isLetter(prefix.charAt(0))) {
      int shortest = Math.max(MIN_STEM_LENGTH, prefix.length() - MAX_SUFFIX_LENGTH);
      for (int length = prefix.length(); holderCount == 0 && length >= shortest; length--) {
        index.scan(sql, prefix.substring(0, length), TermIndex.Match.EXACT, this::collect);
      }
    }
  }

  private void collect(long number, int frequency) {
    int slot = scope.slotOf(number);
    if (slot >= 0) {
      if (frequencies[slot] == 0) {
        holders[holderCount++] = slot;
      }
      frequencies[slot] = Math.max(frequencies[slot], frequency);
    }
  }

  /** Scores the collected postings, and forgets them. */
  private void credit(float weight, long words, boolean unlessMatched) {
    float lengthWeight = B / scope.averageLength();
    for (int i = 0; i < holderCount; i++) {
      int slot = holders[i];
      if (!unlessMatched || (matched[slot] & words) == 0) {
        float frequency = frequencies[slot];
        scores[slot] +=
            weight
                * frequency
                * (K1 + 1)
                / (frequency + K1 * (1 - B + lengthWeight * scope.length(slot)));
        matched[slot] |= words;
        if (frequency >= MemoryTerms.TITLE && Long.bitCount(words) == 1) {
          titleWords[slot]++;
        }
        best = scores[slot] > best ? scores[slot] : best;
      }
      frequencies[slot] = 0;
    }
    holderCount = 0;
  }

  private float rarity(int holding) {
    return (float) Math.log(1 + (scope.size() + PRIOR_SIZE - holding + 0.5) / (holding + 0.5));
  }

  /** The score of each slot, zero where no word matches. Do not modify it. */
  float[] all() {
    return scores;
  }

  /** The score as a share of the best in the scope. */
  float relative(int slot) {
    return best > 0 ? scores[slot] / best : 0;
  }

  /** The share of the query that a memory has, rare words counting more. */
  float coverage(int slot) {
    if ((matched[slot] & ALL_WORDS) == (everything & ALL_WORDS)) {
      return 1;
    }
    float covered = tabledRarities[(int) matched[slot] & (tabledRarities.length - 1)];
    for (long words = (matched[slot] & ALL_WORDS) >>> TABLED_WORDS;
        words != 0;
        words &= words - 1) {
      covered += rarities[TABLED_WORDS + Long.numberOfTrailingZeros(words)];
    }
    return covered == 0 ? 0 : covered / totalRarity;
  }

  /**
   * Whether a memory has every word of the query, and those are too rare to meet by chance. Among
   * thousands of memories, some will have both "run" and "tests". A rarity is about the logarithm
   * of one over the share that has the word.
   */
  boolean hasAllBeyondChance(int slot) {
    return coverage(slot) == 1 && scope.size() * Math.exp(-totalRarity) <= MAX_CHANCE;
  }

  /** Whether the query names a version that some memory has. */
  boolean namesKnownVersion() {
    return versions != 0;
  }

  /**
   * Whether one memory has a version of the query, and so as much of the query as another that has
   * none. The other's digits do not count: 1.21.0 has all those of 1.0.21.
   */
  boolean winsByVersion(int slot, int other) {
    return (matched[slot] & versions) != 0
        && (matched[other] & versions) == 0
        && sumOfRarities(matched[slot]) >= sumOfRarities(matched[other] & ~versionWords);
  }

  private float sumOfRarities(long words) {
    float sum = 0;
    for (long rest = words & ALL_WORDS; rest != 0; rest &= rest - 1) {
      sum += rarities[Long.numberOfTrailingZeros(rest)];
    }
    return sum;
  }

  /** The memories in a language other than English. Do not modify it. */
  BitSet foreignSlots() {
    return inflections.foreignSlots();
  }

  /** How many of the query's words a memory has in its title, or else as often as that counts. */
  int titleWords(int slot) {
    return titleWords[slot];
  }

  boolean matchesEverything(int slot) {
    return matched[slot] == everything;
  }

  /** Whether one memory has every word and compound of the query that another has. */
  boolean matchesAllOf(int slot, int other) {
    return (matched[other] & ~matched[slot]) == 0;
  }

  /** Whether any other memory has every word and compound of the query that this one has. */
  boolean isRivalled(int slot) {
    long wanted = matched[slot];
    for (int other = 0; other < matched.length; other++) {
      if ((wanted & ~matched[other]) == 0 && other != slot) {
        return true;
      }
    }
    return false;
  }

  /** How much a word, as it is spelled in the query, says about what is wanted. */
  float rarityOf(String spelling) {
    float rarity = 0;
    for (String term : Analyzer.words(spelling)) {
      int word = query.words().indexOf(term);
      rarity = word < 0 ? rarity : Math.max(rarity, rarities[word]);
    }
    return rarity;
  }

  /** Whether no memory of the scope has a word, as it is spelled in the query. */
  boolean isUnheardOf(String spelling) {
    return rarityOf(spelling) >= rarity(0);
  }
}
