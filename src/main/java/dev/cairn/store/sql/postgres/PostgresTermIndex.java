package dev.cairn.store.sql.postgres;

import static java.util.Objects.requireNonNullElse;

import dev.cairn.store.sql.Sql;
import dev.cairn.store.sql.TermIndex;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * The {@link TermIndex} of PostgreSQL: a row for each term of each memory. Its own {@code ts_rank}
 * ignores how rare a word is, and a {@code tsvector} would have to be fetched for each frequency.
 */
final class PostgresTermIndex implements TermIndex {
  private static final String LAST_CHARACTER = Character.toString(Character.MAX_CODE_POINT);

  /** Postings come packed into one value, since each row that crosses into Java has its price. */
  private static final String POSTINGS =
      "SELECT string_agg(int8send(number) || int2send(weight), ''::bytea) FROM search_term WHERE ";

  @Override
  public void put(Sql sql, Document document) {
    String[] names = document.frequencies().keySet().toArray(String[]::new);
    short[] weights = new short[names.length];
    for (int i = 0; i < names.length; i++) {
      weights[i] =
          (short)
              (2 * document.frequencies().getOrDefault(names[i], 0)
                  + (document.headline().contains(names[i]) ? 1 : 0));
    }
    remove(sql, document.number());
    sql.defer(
        "INSERT INTO search_entry (number, length, headline_length, text_key) VALUES (?, ?, ?, ?)",
        document.number(),
        document.length(),
        document.headline().size(),
        document.textKey());
    sql.defer(
        "INSERT INTO search_term (number, weight, term) SELECT ?, * FROM unnest(?::smallint[], ?::text[])",
        document.number(),
        weights,
        names);
  }

  @Override
  public void remove(Sql sql, long number) {
    sql.defer("DELETE FROM search_entry WHERE number = ?", number);
    sql.defer("DELETE FROM search_term WHERE number = ?", number);
  }

  /** Not by truncating, which would show an empty index to the searches that are under way. */
  @Override
  public void clear(Sql sql) {
    sql.update("DELETE FROM search_entry");
    sql.update("DELETE FROM search_term");
  }

  @Override
  public void scan(Sql sql, String term, Match match, Visitor visitor) {
    switch (match) {
      case EXACT -> scan(sql, "term = ?", visitor, term);
      case IN_HEADLINE -> scan(sql, "term = ? AND weight % 2 = 1", visitor, term);
      case COMPLETION -> scan(sql, "term > ? AND term <= ?", visitor, term, term + LAST_CHARACTER);
    }
  }

  @Override
  public List<String> termsStartingWith(Sql sql, String prefix, int limit) {
    return sql.texts(
        "SELECT term FROM search_term WHERE term >= ? AND term <= ? ORDER BY term LIMIT ?",
        prefix,
        prefix + LAST_CHARACTER,
        limit);
  }

  private static void scan(Sql sql, String condition, Visitor visitor, Object... parameters) {
    sql.scan(
        POSTINGS + condition,
        row -> {
          ByteBuffer postings = ByteBuffer.wrap(requireNonNullElse(row.getBytes(1), new byte[0]));
          while (postings.hasRemaining()) {
            visitor.visit(postings.getLong(), postings.getShort() / 2);
          }
          return true;
        },
        parameters);
  }
}
