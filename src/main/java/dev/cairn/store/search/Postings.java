package dev.cairn.store.search;

import dev.cairn.model.Memory;
import dev.cairn.model.write.Revision;
import dev.cairn.store.sql.MemoryTable;
import dev.cairn.store.sql.Sql;
import dev.cairn.store.sql.TermIndex;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The keyword index at one revision, with the posting lists that were read lately. Thread-safe.
 *
 * <p>Reading the lists of common words is most of a search's time, and those words keep coming
 * back. The lists stay valid across saves, because they are corrected rather than read again: a
 * memory that has changed is skipped in every list, and answered for from its own terms.
 */
final class Postings {
  /** Beyond any of these, starting afresh is cheaper than correcting. */
  private static final int MAX_CHANGED_MEMORIES = 200;

  private static final int MAX_CHANGED_CHARACTERS = 30_000;

  /** All the lists of 10,000 memories take about a megabyte, so this only stops a huge store. */
  private static final long MAX_KEPT_BYTES =
      Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 16);

  /**
   * Ten times what a list costs besides its postings, so that words asked for once do not pile up.
   */
  private static final int LIST_OVERHEAD = 2_000;

  /** Of a prefix with more postings, each term is looked up by itself. */
  private static final int MAX_LISTED_TERMS = 2_000;

  private static final int SIEVE_BITS = 4096;

  /** A list, and the change at which it was read. */
  private record Kept(PostingList list, long seq) {}

  /**
   * The terms with some prefix, unless there are too many, and the change at which they were read.
   */
  private record KeptTerms(@Nullable Set<String> terms, long seq) {}

  private static final MemoryTerms DELETED = new MemoryTerms(Map.of(), 0, Set.of());

  private final TermIndex index;
  private final Revision revision;

  /** Shared with the other revisions of one line. */
  private final Map<String, Kept> lists;

  private final Map<String, KeptTerms> termsByPrefix;
  private final AtomicLong keptBytes;

  /** The memories that have changed since the oldest list may have been read. */
  private final Map<Long, MemoryTerms> changed;

  /** The low bits of the changed numbers, which spare nearly every posting a look-up. */
  private final long[] sieve = new long[SIEVE_BITS / Long.SIZE];

  Postings(TermIndex index, Revision revision) {
    this(
        index,
        revision,
        new ConcurrentHashMap<>(),
        new ConcurrentHashMap<>(),
        new AtomicLong(),
        Map.of());
  }

  private Postings(
      TermIndex index,
      Revision revision,
      Map<String, Kept> lists,
      Map<String, KeptTerms> termsByPrefix,
      AtomicLong keptBytes,
      Map<Long, MemoryTerms> changed) {
    this.index = index;
    this.revision = revision;
    this.lists = lists;
    this.termsByPrefix = termsByPrefix;
    this.keptBytes = keptBytes;
    this.changed = changed;
    for (long number : changed.keySet()) {
      sieve[((int) number & (SIEVE_BITS - 1)) >> 6] |= 1L << number;
    }
  }

  boolean isOlderThan(Postings other) {
    return revision.precedes(other.revision);
  }

  /** The index as a transaction at the given revision sees it. */
  Postings at(Sql sql, Revision now) {
    if (now.equals(revision)) {
      return this;
    }
    if (!revision.precedes(now)) {
      return new Postings(index, now);
    }
    int room = MAX_CHANGED_MEMORIES - changed.size();
    List<Long> numbers =
        sql.list(
            "SELECT number FROM memory WHERE seq > ? LIMIT ?",
            row -> row.getLong(1),
            revision.seq(),
            room + 1);
    if (numbers.size() > room) {
      return new Postings(index, now);
    }
    Map<Long, MemoryTerms> next = new HashMap<>(changed);
    int characters = 0;
    for (long number : numbers) {
      Memory memory = MemoryTable.byNumber(sql, number).orElseThrow();
      characters += memory.content().body().length();
      if (characters > MAX_CHANGED_CHARACTERS) {
        return new Postings(index, now);
      }
      next.put(number, memory.deleted() ? DELETED : MemoryTerms.of(memory));
    }
    return new Postings(index, now, lists, termsByPrefix, keptBytes, next);
  }

  void scan(Sql sql, String term, TermIndex.Match match, TermIndex.Visitor visitor) {
    list(sql, term, match)
        .forEach(
            changed.isEmpty()
                ? visitor
                : (number, frequency) -> {
                  if (!hasChanged(number)) {
                    visitor.visit(number, frequency);
                  }
                });
    for (Map.Entry<Long, MemoryTerms> memory : changed.entrySet()) {
      int frequency = memory.getValue().frequency(term, match);
      if (frequency > 0) {
        visitor.visit(memory.getKey(), frequency);
      }
    }
  }

  /** Whether any memory of a scope has a term. */
  boolean has(Sql sql, String term, SearchScope scope) {
    boolean[] found = {false};
    scan(
        sql,
        term,
        TermIndex.Match.EXACT,
        (number, frequency) -> found[0] = found[0] || scope.slotOf(number) >= 0);
    return found[0];
  }

  /**
   * False if no memory has a term. For a prefix that few terms have, one look-up then answers for
   * all of them, which spares a store with a few memories in each of many languages most of its
   * look-ups.
   */
  boolean mayHave(Sql sql, String prefix, String term) {
    KeptTerms kept = termsByPrefix.get(prefix);
    if (kept == null || kept.seq() > revision.seq()) {
      List<String> terms = index.termsStartingWith(sql, prefix, MAX_LISTED_TERMS);
      kept =
          new KeptTerms(
              terms.size() < MAX_LISTED_TERMS ? new HashSet<>(terms) : null, revision.seq());
      termsByPrefix.put(prefix, kept);
    }
    Set<String> terms = kept.terms();
    return terms == null
        || terms.contains(term)
        || changed.values().stream().anyMatch(memory -> memory.frequencies().containsKey(term));
  }

  private boolean hasChanged(long number) {
    return (sieve[((int) number & (SIEVE_BITS - 1)) >> 6] & 1L << number) != 0
        && changed.containsKey(number);
  }

  private PostingList list(Sql sql, String term, TermIndex.Match match) {
    String key = match.name() + " " + term;
    Kept kept = lists.get(key);
    if (kept != null && kept.seq() <= revision.seq()) {
      return kept.list();
    }
    PostingList list = new PostingList();
    index.scan(sql, term, match, list);
    if (keptBytes.addAndGet((long) list.trim() + LIST_OVERHEAD) > MAX_KEPT_BYTES) {
      keptBytes.set(0);
      lists.clear();
    } else {
      lists.put(key, new Kept(list, revision.seq()));
    }
    return list;
  }
}
