package dev.cairn.testing;

import picocli.CommandLine.Option;

/** Gives a harness's command {@code --help}, without picocli's {@code --version}. */
public final class HelpOption {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this text.")
  @SuppressWarnings("UnusedVariable") // picocli acts on it.
  private boolean help;
}
