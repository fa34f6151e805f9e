package dev.cairn.soak;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the stores have acknowledged. Each note has one writer, and each board has them all. */
final class Model {
  private static final String LETTERS = "bcdfghjklmnpqrtvwxz";
  private static final Pattern KEY = Pattern.compile("\\bqk[a-z]{9}\\b");
  private static final Pattern LINE = Pattern.compile("\\bql[a-z]{9}\\b");

  /** A memory at one moment. Every line is a word that is written once in a whole run. */
  record State(String path, List<String> lines, boolean live) {
    State at(String other) {
      return new State(other, lines, live);
    }

    State plus(String line) {
      return new State(path, Stream.concat(lines.stream(), Stream.of(line)).toList(), live);
    }

    State replacing(String old, String line) {
      return new State(path, lines.stream().map(l -> l.equals(old) ? line : l).toList(), live);
    }

    State forgotten() {
      return new State(path, lines, false);
    }
  }

  /** A memory whose exact state is known, and which the key in its title identifies. */
  static final class Note {
    final String key;
    final List<String> steps = new ArrayList<>();
    State state;

    /** The tree whose trash must hold its last text. */
    Path trashedIn;

    Note(String key, State state) {
      this.key = key;
      this.state = state;
    }

    @Override
    public String toString() {
      return key + " after " + steps;
    }
  }

  /** A memory to which everyone appends. A line that was sent and not answered may be missing. */
  record Board(String key, String path, Set<String> sent, Set<String> acknowledged) {
    Board(String key) {
      this(
          key,
          "/boards/" + key + ".md",
          ConcurrentHashMap.newKeySet(),
          ConcurrentHashMap.newKeySet());
    }
  }

  final Queue<Note> notes = new ConcurrentLinkedQueue<>();
  final List<Board> boards = new ArrayList<>();

  /** What went wrong while the processes ran. */
  final Queue<String> faults = new ConcurrentLinkedQueue<>();

  private final Map<String, Integer> steps = new TreeMap<>();

  synchronized void count(String step) {
    steps.merge(step, 1, Integer::sum);
  }

  synchronized Map<String, Integer> steps() {
    return new TreeMap<>(steps);
  }

  synchronized int stepCount() {
    return steps.values().stream().mapToInt(Integer::intValue).sum();
  }

  static String newKey(Random random) {
    return word("qk", random);
  }

  static String newLine(Random random) {
    return word("ql", random);
  }

  static String keyIn(String text) {
    return KEY.matcher(text).results().map(MatchResult::group).findFirst().orElse("");
  }

  static List<String> linesIn(String text) {
    return LINE.matcher(text).results().map(MatchResult::group).toList();
  }

  /** Without vowels, so that search neither stems nor splits it. */
  private static String word(String prefix, Random random) {
    StringBuilder word = new StringBuilder(prefix);
    random.ints(9, 0, LETTERS.length()).forEach(at -> word.append(LETTERS.charAt(at)));
    return word.toString();
  }
}
