package dev.cairn.store.sql.sqlite;

import dev.cairn.store.sql.Sql;
import dev.cairn.store.sql.TermIndex;
import java.util.List;
import java.util.Map;

/**
 * The {@link TermIndex} of SQLite.
 *
 * <p>FTS5's own {@code bm25()} takes its statistics from the whole table, where other projects and
 * unreadable memories would sway them, and it is slow for common words. So FTS5 serves as a store
 * of posting lists. Each term of a memory is one token that carries its frequency: {@code cache!h4}
 * is "cache", in the headline, with frequency 4. A term's postings are then one range of tokens.
 */
final class Fts5Index implements TermIndex {
  /** Sorts before every character of a term. */
  private static final char MARK = '!';

  private static final char AFTER_MARK = MARK + 1;
  private static final char HEADLINE = 'h';
  private static final char ELSEWHERE = 'b';
  private static final String LAST_CHARACTER = Character.toString(Character.MAX_CODE_POINT);

  @Override
  public void put(Sql sql, Document document) {
    StringBuilder tokens = new StringBuilder();
    for (Map.Entry<String, Integer> term : document.frequencies().entrySet()) {
      tokens.append(term.getKey()).append(MARK);
      tokens.append(document.headline().contains(term.getKey()) ? HEADLINE : ELSEWHERE);
      tokens.append(term.getValue().intValue()).append(' ');
    }
    remove(sql, document.number());
    sql.update(
        "INSERT INTO search_entry (number, length, headline_length, text_key) VALUES (?, ?, ?, ?)",
        document.number(),
        document.length(),
        document.headline().size(),
        document.textKey());
    sql.update(
        "INSERT INTO search_term (rowid, terms) VALUES (?, ?)",
        document.number(),
        tokens.toString());
  }

  @Override
  public void remove(Sql sql, long number) {
    if (sql.update("DELETE FROM search_entry WHERE number = ?", number) > 0) {
      sql.update("DELETE FROM search_term WHERE rowid = ?", number);
    }
  }

  @Override
  public void clear(Sql sql) {
    sql.update("DELETE FROM search_entry");
    sql.update("INSERT INTO search_term (search_term) VALUES ('delete-all')");
  }

  @Override
  public void scan(Sql sql, String term, Match match, Visitor visitor) {
    switch (match) {
      case EXACT -> scan(sql, term + MARK, term + AFTER_MARK, visitor);
      case IN_HEADLINE -> scan(sql, term + MARK + HEADLINE, term + AFTER_MARK, visitor);
      case COMPLETION -> scan(sql, term + AFTER_MARK, term + LAST_CHARACTER, visitor);
    }
  }

  @Override
  public List<String> termsStartingWith(Sql sql, String prefix, int limit) {
    return sql.list(
        "SELECT term FROM search_posting WHERE term >= ? AND term <= ? LIMIT ?",
        row -> {
          String token = row.getString(1);
          return token.substring(0, token.lastIndexOf(MARK));
        },
        prefix,
        prefix + LAST_CHARACTER,
        limit);
  }

  /** Numbers come joined into one value, since each row that crosses into Java has its price. */
  private static void scan(Sql sql, String from, String to, Visitor visitor) {
    sql.scan(
        "SELECT term, group_concat(doc) FROM search_posting WHERE term >= ? AND term <= ? GROUP BY term",
        row -> {
          String token = row.getString(1);
          int frequency = Integer.parseInt(token, token.lastIndexOf(MARK) + 2, token.length(), 10);
          long number = 0;
          for (byte digit : row.getBytes(2)) {
            if (digit == ',') {
              visitor.visit(number, frequency);
              number = 0;
            } else {
              number = 10 * number + (digit - '0');
            }
          }
          visitor.visit(number, frequency);
          return true;
        },
        from,
        to);
  }
}
