package dev.cairn.promotion;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.cairn.base.Failure;
import dev.cairn.seal.Secrets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes the numbered list. Only what is on it is compared with the documents line by line. */
final class Listing {
  private final Targets targets;
  private final Stability stability;
  private final Duplicates duplicates;
  private final Set<String> origins;
  private final @Nullable String document;

  Listing(
      Targets targets,
      Stability stability,
      Duplicates duplicates,
      List<Entry> all,
      @Nullable String document) {
    this.targets = targets;
    this.stability = stability;
    this.duplicates = duplicates;
    this.origins = all.stream().map(Entry::origin).collect(toSet());
    this.document = document;
    if (document != null && !targets.nearest(document).name().equals(document)) {
      throw Failure.invalid(
          document + " is missing, or only stands for the other document. Leave out --target.");
    }
  }

  /** The most stable entries, by document, and within one in the order that they were written. */
  List<Candidate> fresh(List<Entry> eligible, int cap) {
    Map<String, Integer> ranks = eligible.stream().collect(toMap(Entry::hash, Fitness::rank));
    Set<String> chosen =
        eligible.stream()
            .sorted(
                Comparator.<Entry>comparingInt(entry -> -stability.snapshots(entry))
                    .thenComparing(entry -> ranks.getOrDefault(entry.hash(), 0)))
            .limit(cap == 0 ? Long.MAX_VALUE : cap)
            .map(Entry::hash)
            .collect(toSet());
    List<Candidate> candidates = new ArrayList<>();
    eligible.stream()
        .filter(entry -> chosen.contains(entry.hash()))
        .collect(groupingBy(this::route, TreeMap::new, Collectors.toList()))
        .forEach(
            (name, entries) ->
                entries.forEach(
                    entry -> candidates.add(candidate(candidates.size() + 1, name, entry))));
    return candidates;
  }

  /** An earlier list with its numbers, less the entries that are no longer eligible. */
  List<Candidate> again(Map<String, String> shown, Map<String, Entry> eligible) {
    List<Candidate> candidates = new ArrayList<>();
    int number = 0;
    for (Map.Entry<String, String> listed : shown.entrySet()) {
      number++;
      Entry entry = eligible.get(listed.getKey());
      if (entry != null) {
        String name = targets.nearest(requireNonNullElse(document, listed.getValue())).name();
        candidates.add(candidate(number, name, entry));
      }
    }
    return candidates;
  }

  private String route(Entry entry) {
    return targets.nearest(document != null ? document : Routing.document(entry)).name();
  }

  private Candidate candidate(int number, String name, Entry entry) {
    return new Candidate(
        number,
        entry.hash(),
        name,
        entry.headline(),
        entry.text(),
        entry.section(),
        entry.subsection(),
        entry.origin(),
        stability.snapshots(entry),
        duplicates.resembling(entry).map(Secrets::hide).orElse(null),
        Fitness.cautions(entry, origins));
  }
}
