package dev.cairn.promotion;

import dev.cairn.promotion.Tally.Count;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Sorts entries into those that may be offered and, by reason, those that may not. */
final class Screening {
  private final Workspace workspace;
  private final Stability stability;
  private final Duplicates duplicates;
  private final Set<String> rejected;
  private final Tally tally;

  Screening(
      Workspace workspace,
      Stability stability,
      Duplicates duplicates,
      Set<String> rejected,
      Tally tally) {
    this.workspace = workspace;
    this.stability = stability;
    this.duplicates = duplicates;
    this.rejected = rejected;
    this.tally = tally;
  }

  /**
   * The entries that pass, each once and in their order.
   *
   * @param isSound checks an entry's citations
   */
  List<Entry> eligible(List<Entry> entries, Predicate<Entry> isSound) {
    Set<String> seen = new HashSet<>();
    List<Entry> eligible = new ArrayList<>();
    for (Entry entry : entries) {
      Stability.Score score = stability.score(entry);
      tally.add(Count.TOTAL_ENTRIES, 1);
      tally.add(
          switch (score) {
            case STABLE -> Count.STABLE_ENTRIES;
            case RECENT -> Count.RECENT_ENTRIES;
            case VOLATILE -> Count.VOLATILE_ENTRIES;
          },
          1);
      if (score == Stability.Score.STABLE) {
        objection(entry, seen, isSound)
            .ifPresentOrElse(reason -> tally.add(reason, 1), () -> eligible.add(entry));
      }
    }
    return eligible;
  }

  private Optional<Count> objection(Entry entry, Set<String> seen, Predicate<Entry> isSound) {
    if (entry.form() == Entry.Form.POINTER) {
      return Optional.of(Count.POINTERS_SKIPPED);
    }
    Optional<Fitness.Bar> bar = Fitness.bar(entry);
    if (bar.isPresent()) {
      return Optional.of(barred(entry, bar.get()));
    }
    if (!seen.add(entry.hash())) {
      return Optional.of(Count.DUPLICATES_SKIPPED);
    }
    if (!isSound.test(entry)) {
      return Optional.of(Count.STALE_FILTERED);
    }
    if (duplicates.holds(entry)) {
      return Optional.of(Count.DUPLICATES_SKIPPED);
    }
    return rejected.contains(entry.hash()) ? Optional.of(Count.REJECTED_EARLIER) : Optional.empty();
  }

  private Count barred(Entry entry, Fitness.Bar bar) {
    return switch (bar) {
      case SECRET -> {
        workspace
            .notices()
            .accept(
                "Withheld an entry of "
                    + entry.origin()
                    + " that seems to hold a secret: "
                    + entry.preview());
        yield Count.SECRETS_WITHHELD;
      }
      case MALFORMED -> {
        workspace
            .notices()
            .accept(
                "Withheld an entry of "
                    + entry.origin()
                    + " with an unclosed fence or a control character: "
                    + entry.preview());
        yield Count.MALFORMED_SKIPPED;
      }
      case BOOKKEEPING -> Count.BOOKKEEPING_SKIPPED;
    };
  }
}
