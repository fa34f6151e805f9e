package dev.cairn.store.search;

import dev.cairn.model.base.Texts;
import dev.cairn.model.text.Analyzer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Shows why a memory was found. */
public final class Excerpts {
  private static final String ELLIPSIS = "…";

  /** Enough to find a good window in any text, and a bound on the work for a huge one. */
  private static final int MAX_MATCHES = 2_000;

  private record Match(String term, int start, int end) {}

  private record Parsed(String typed, Query query) {}

  /** An answer's excerpts are all for one query. */
  private static volatile @Nullable Parsed latest;

  private Excerpts() {}

  /**
   * The stretch of a text that has the most of a query's words, or else its opening, on one line.
   * Each match stands between {@code open} and {@code close}, and an ellipsis marks each cut. The
   * result, marks included, is at most {@code maxChars} long.
   */
  public static String around(String text, String query, int maxChars, String open, String close) {
    if (maxChars <= 0) {
      return "";
    }
    String line = Texts.oneLine(text);
    if (open.isEmpty() && close.isEmpty() && line.length() <= maxChars) {
      return line;
    }
    List<Match> matches = matches(line, parse(query));
    int marks = open.length() + close.length();
    boolean fits = line.length() + (long) marks * matches.size() <= maxChars;
    int start = fits || matches.isEmpty() ? 0 : windowStart(line, matches, maxChars - marks - 2);
    return render(line, start, joined(matches), maxChars, open, close);
  }

  private static Query parse(String typed) {
    Parsed known = latest;
    if (known == null || !known.typed().equals(typed)) {
      known = new Parsed(typed, Query.parse(typed));
      latest = known;
    }
    return known.query();
  }

  private static List<Match> matches(String line, Query query) {
    List<Match> matches = new ArrayList<>();
    if (!query.words().isEmpty()) {
      Analyzer.analyze(
          line,
          token -> {
            if (matches.size() < MAX_MATCHES && query.isAnsweredBy(token.term())) {
              matches.add(new Match(token.term(), token.start(), token.end()));
            }
          });
    }
    String literal = Texts.oneLine(query.text());
    for (int at = 0;
        matches.isEmpty() && !literal.isEmpty() && at <= line.length() - literal.length();
        at++) {
      if (line.regionMatches(true, at, literal, 0, literal.length())) {
        matches.add(new Match(literal, at, at + literal.length()));
      }
    }
    matches.sort(Comparator.comparingInt(Match::start));
    return matches;
  }

  /** A little before the earliest run of matches that has the most distinct terms. */
  private static int windowStart(String line, List<Match> matches, int width) {
    int bestStart = matches.get(0).start();
    int bestEnd = matches.get(0).end();
    int most = 0;
    for (int i = 0; i < matches.size(); i++) {
      int start = matches.get(i).start();
      int end = start;
      Set<String> terms = new HashSet<>();
      for (int j = i; j < matches.size() && matches.get(j).end() - start <= width; j++) {
        end = terms.add(matches.get(j).term()) ? Math.max(end, matches.get(j).end()) : end;
      }
      if (terms.size() > most) {
        most = terms.size();
        bestStart = start;
        bestEnd = end;
      }
    }
    int spare = Math.max(0, width - (bestEnd - bestStart));
    if (bestStart <= spare / 2) {
      return 0;
    }
    int start =
        Math.max(
            0, Math.min(bestStart - spare / 3, Math.min(bestStart, line.length() - width * 7 / 8)));
    int space = line.indexOf(' ', start - 1);
    if (start > 0 && space >= 0 && space < bestStart) {
      return space + 1;
    }
    return Texts.head(line, start).length();
  }

  /** Overlapping and touching matches as one. */
  private static List<Match> joined(List<Match> matches) {
    List<Match> joined = new ArrayList<>();
    for (Match match : matches) {
      Match last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
      if (last != null && match.start() <= last.end()) {
        joined.set(
            joined.size() - 1,
            new Match(last.term(), last.start(), Math.max(last.end(), match.end())));
      } else {
        joined.add(match);
      }
    }
    return joined;
  }

  private static String render(
      String line, int start, List<Match> matches, int maxChars, String open, String close) {
    StringBuilder excerpt = new StringBuilder(start > 0 && maxChars > 1 ? ELLIPSIS : "");
    int at = start;
    for (Match match : matches) {
      if (match.start() < at) {
        continue;
      }
      int cutMark = match.end() < line.length() ? ELLIPSIS.length() : 0;
      if (excerpt.length() + (match.end() - at) + open.length() + close.length() + cutMark
          > maxChars) {
        break;
      }
      excerpt
          .append(line, at, match.start())
          .append(open)
          .append(line, match.start(), match.end())
          .append(close);
      at = match.end();
    }
    return excerpt + Texts.cut(line.substring(at), maxChars - excerpt.length());
  }
}
