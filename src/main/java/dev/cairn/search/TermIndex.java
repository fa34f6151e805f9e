package dev.cairn.search;

import dev.cairn.store.KeywordIndex;
import dev.cairn.store.Sql;

/** The keyword index as a database keeps it: for each term, the memories that have it. */
interface TermIndex extends KeywordIndex {
  /** Hears of one memory that has a term, and how often, weighted by field. */
  @FunctionalInterface
  interface Postings {
    void accept(long number, int frequency);
  }

  void withTerm(Sql sql, String term, Postings postings);

  /** Reports a memory once for each of its terms that is longer than the prefix. */
  void withPrefix(Sql sql, String prefix, Postings postings);

  void withHeadlineTerm(Sql sql, String term, Postings postings);
}
