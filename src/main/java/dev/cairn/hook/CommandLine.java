package dev.cairn.hook;

import static java.util.stream.Collectors.joining;

import dev.cairn.base.Texts;
import dev.cairn.seal.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A shell command, read only as far as it takes to see what it runs. */
record CommandLine(String text) {
  private static final int MAX_LENGTH = 2000;
  private static final int MAX_STEPS = 4;

  /** A comment, a redirection, an operator, or a word with whatever is quoted or escaped in it. */
  private static final String TOKEN =
      "#[^\\n]*|\\d?>[>&]? ?[^\\s;|&]+|[;|&\\n()]"
          + "|(?:\"(?:\\\\.|[^\"\\\\])*+\"|'[^']*'|\\\\.|[^\\s;|&()])++";

  /** Programs and keywords that another command follows. */
  private static final Set<String> WRAPPERS =
      Set.of(
          "sudo", "time", "env", "nohup", "exec", "timeout", "bash", "sh", "if", "then", "elif",
          "else", "while", "until", "do", "!", "{");

  /** Programs that look around or only dress up another's output, and the frames of loops. */
  private static final Set<String> LOOKING =
      Set.of(
          "cd", "ls", "pwd", "cat", "head", "tail", "less", "grep", "egrep", "rg", "find", "fd",
          "wc", "echo", "printf", "sort", "uniq", "cut", "tr", "awk", "sed", "jq", "tee", "which",
          "stat", "file", "tree", "diff", "du", "test", "true", "sleep", "export", "set", "nl", "[",
          "[[", "for", "done", "fi", "}");

  private static final Set<String> GIT_LOOKING =
      Set.of("status", "diff", "log", "show", "blame", "grep", "branch", "ls-files", "rev-parse");

  /** As much as is read: the start, without any here-document. */
  String head() {
    String head = Texts.head(text, MAX_LENGTH);
    int document = head.indexOf("<<");
    return document < 0 ? head : head.substring(0, document);
  }

  /** The words of each simple command that does work. */
  List<List<String>> steps() {
    String bare = head().replace("\\\n", " ");
    List<List<String>> steps = new ArrayList<>();
    List<String> words = new ArrayList<>();
    Matcher token = Pattern.compile(TOKEN).matcher(bare + "\n");
    while (token.find() && steps.size() < MAX_STEPS) {
      String word = token.group();
      if (word.length() == 1 && ";|&\n()".contains(word)) {
        if (doesWork(words)) {
          steps.add(List.copyOf(words));
        }
        words.clear();
      } else if (!word.matches("(?s)(#|\\d?>).*") && !(words.isEmpty() && isPreamble(word))) {
        words.add(word.replaceFirst("(?s)^([\"'])(.*)\\1$", "$2"));
      }
    }
    return steps;
  }

  /** The same for the same work, however its output is dressed up; empty if it does none. */
  String work() {
    return steps().stream().map(words -> String.join(" ", words)).collect(joining(" && "));
  }

  /** Whether it throws work away. */
  boolean reverts() {
    return steps().stream().anyMatch(words -> reverts(gitVerb(words), words));
  }

  /** What follows Git's own options; empty for any other program. */
  private static String gitVerb(List<String> words) {
    int at = 1;
    while (at < words.size() && words.get(at).startsWith("-")) {
      at += words.get(at).equalsIgnoreCase("-c") ? 2 : 1;
    }
    return words.get(0).equals("git") && at < words.size() ? words.get(at) : "";
  }

  private static boolean reverts(String verb, List<String> words) {
    return switch (verb) {
      case "revert" -> !words.contains("--abort");
      case "reset" -> words.contains("--hard");
      case "restore" -> !words.contains("--staged") || words.contains("--worktree");
      case "checkout" -> words.contains("--") || words.contains(".");
      default -> false;
    };
  }

  /** For showing: short, and without secrets. */
  String shown() {
    return "`" + Texts.excerpt(Secrets.hide(work()), 80) + "`";
  }

  private static boolean isPreamble(String word) {
    return WRAPPERS.contains(word) || word.matches("(?s)\\w+=.*|-.*|\\d+[smh]?");
  }

  private static boolean doesWork(List<String> words) {
    return !words.isEmpty()
        && !LOOKING.contains(words.get(0))
        && !GIT_LOOKING.contains(gitVerb(words));
  }
}
