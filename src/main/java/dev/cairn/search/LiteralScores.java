package dev.cairn.search;

import static java.util.Objects.requireNonNullElse;

import dev.cairn.model.Content;
import dev.cairn.model.Memory;
import dev.cairn.store.MemoryTable;
import dev.cairn.store.Sql;
import dev.cairn.text.Letters;
import java.util.ArrayList;
import java.util.List;

/** Finds a text as it stands, in any letter case, by reading every memory of a scope. */
final class LiteralScores {
  private final String wanted;
  private final boolean wholeWords;

  private LiteralScores(String text, boolean wholeWords) {
    this.wanted = Letters.caseless(text);
    this.wholeWords = wholeWords;
  }

  static LiteralScores anywhere(String text) {
    return new LiteralScores(text, false);
  }

  /** Does not find "and" in "command". */
  static LiteralScores wholeWords(String text) {
    return new LiteralScores(text, true);
  }

  /** A match in the title scores above one elsewhere. */
  float[] in(Sql sql, Scope scope) {
    float[] scores = new float[scope.size()];
    for (int slot = 0; slot < scores.length; slot++) {
      scores[slot] =
          MemoryTable.byNumber(sql, scope.entry(slot).number()).map(this::score).orElse(0);
    }
    return scores;
  }

  private int score(Memory memory) {
    Content content = memory.content();
    if (content.title() != null && occursIn(content.title())) {
      return 2;
    }
    List<String> fields =
        new ArrayList<>(List.of(content.body(), requireNonNullElse(content.description(), "")));
    fields.addAll(content.aliases());
    fields.addAll(content.tags());
    fields.addAll(content.files());
    return fields.stream().anyMatch(this::occursIn) ? 1 : 0;
  }

  private boolean occursIn(String field) {
    String text = Letters.caseless(field);
    for (int at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + 1)) {
      if (!wholeWords || !(splitsWord(text, at) || splitsWord(text, at + wanted.length()))) {
        return true;
      }
    }
    return false;
  }

  private static boolean splitsWord(String text, int at) {
    return at > 0
        && at < text.length()
        && Letters.isSpaced(text.charAt(at - 1))
        && Letters.isSpaced(text.charAt(at));
  }
}
