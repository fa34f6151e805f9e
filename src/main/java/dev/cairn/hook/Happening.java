package dev.cairn.hook;

import java.util.List;

/** What an event tells of an agent's work, whatever the client. */
sealed interface Happening {
  /** {@code afresh} says that the agent has lost its context, by compaction or clearing. */
  record Start(boolean afresh) implements Happening {}

  /**
   * Context is about to be lost. {@code certain} is false if the client also says so when it only
   * considers that.
   */
  record Compacting(boolean certain) implements Happening {}

  record Prompt(String text) implements Happening {}

  record Plan(String text) implements Happening {}

  record Edit(List<String> files) implements Happening {}

  record Command(CommandLine line) implements Happening {}

  record Passed(CommandLine line) implements Happening {}

  record Failed(CommandLine line, String output) implements Happening {}
}
