package dev.cairn.toolset.bins;

import static java.util.stream.Collectors.joining;

import dev.cairn.base.Texts;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.StringJoiner;

/** The index of bins and their files, as text. */
final class Index {
  private static final String EMPTY = "No bins yet. write_memory makes the first.";

  /** Kept free for the line on what is left out. */
  private static final int CLOSING = 100;

  private Index() {}

  static String whole(Bins bins) {
    Map<BinFile, String> lines = new LinkedHashMap<>();
    bins.all().forEach(listed -> lines.put(listed.file(), line(bins, listed)));
    return lines.isEmpty() ? EMPTY : byBin(lines);
  }

  /** All of it if that fits, and otherwise the newest files. Only those that are shown are read. */
  static String within(Bins bins, int maxChars) {
    List<Bins.Listed> all = bins.all();
    PriorityQueue<Bins.Listed> newest =
        new PriorityQueue<>(Comparator.comparing(Bins.Listed::modified).reversed());
    newest.addAll(all);
    Map<BinFile, String> lines = new LinkedHashMap<>();
    Deque<BinFile> taken = new ArrayDeque<>();
    while (!newest.isEmpty() && byBin(lines).length() <= maxChars) {
      Bins.Listed listed = newest.remove();
      lines.put(listed.file(), line(bins, listed));
      taken.push(listed.file());
    }
    if (byBin(lines).length() <= maxChars) {
      return whole(bins);
    }
    while (byBin(lines).length() > maxChars - CLOSING) {
      lines.remove(taken.pop());
    }
    return byBin(lines)
        + "\n… the newest "
        + lines.size()
        + " of "
        + all.size()
        + " files, in "
        + Texts.count(
            all.stream().map(listed -> listed.file().bin()).distinct().count(), "bin", "bins")
        + "; list_bins shows them all.";
  }

  private static String line(Bins bins, Bins.Listed listed) {
    return "- "
        + listed.file().name()
        + " ("
        + Texts.date(listed.modified())
        + "): "
        + bins.summary(listed.file());
  }

  private static String byBin(Map<BinFile, String> lines) {
    Map<String, StringJoiner> sections = new LinkedHashMap<>();
    lines.forEach(
        (file, line) ->
            sections
                .computeIfAbsent(file.bin(), bin -> new StringJoiner("\n").add("## " + bin))
                .add(line));
    return sections.values().stream().map(StringJoiner::toString).collect(joining("\n"));
  }
}
