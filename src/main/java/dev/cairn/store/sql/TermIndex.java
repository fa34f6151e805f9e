package dev.cairn.store.sql;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** The keyword index as a database keeps it: for each term, the memories that have it. */
public interface TermIndex {
  /**
   * What is indexed of one memory.
   *
   * @param frequencies by term, weighted by field
   * @param headline those of the terms that are in its title
   * @param textKey the key of its vectors in a {@link VectorCache}
   */
  record Document(
      long number,
      Map<String, Integer> frequencies,
      int length,
      Set<String> headline,
      long textKey) {}

  /** Hears of one memory that has a term. */
  @FunctionalInterface
  interface Visitor {
    /** The frequency is weighted by field, and fits a byte. */
    void visit(long number, int frequency);
  }

  /** Which postings are wanted, given a term. */
  enum Match {
    EXACT,
    /** Only where it is one of the {@link Document#headline}. */
    IN_HEADLINE,
    /** Those of every longer term that starts with it. A memory may be visited for several. */
    COMPLETION
  }

  /** Replaces whatever was indexed under the document's number. */
  void put(Sql sql, Document document);

  void remove(Sql sql, long number);

  void clear(Sql sql);

  void scan(Sql sql, String term, Match match, Visitor visitor);

  /** The term of each posting whose term starts with a prefix, up to so many. */
  List<String> termsStartingWith(Sql sql, String prefix, int limit);
}
