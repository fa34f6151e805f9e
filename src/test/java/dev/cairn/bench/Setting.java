package dev.cairn.bench;

import dev.cairn.testing.HelpOption;
import java.nio.file.Path;
import java.time.Duration;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The options that every timed benchmark has. */
final class Setting {
  @Parameters(
      arity = "0..1",
      paramLabel = "CORPUS",
      description =
          "JSON Lines with `title` and `body` or `text`, or a folder with corpus.jsonl and, optionally, queries.jsonl. Without it, text is generated.")
  private Path corpus;

  @Option(names = "--calls", paramLabel = "N", description = "Timed calls of each kind.")
  private int calls = 200;

  @Option(names = "--starts", paramLabel = "N", description = "Timed starts of each program.")
  private int starts = 15;

  @Mixin private final KeptVectors vectors = new KeptVectors();

  @Mixin
  @SuppressWarnings("UnusedVariable") // picocli acts on it.
  private HelpOption help;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  static void requirePositive(CommandSpec command, String options, int least) {
    if (least < 1) {
      throw new ParameterException(command.commandLine(), options + " must be at least 1.");
    }
  }

  Corpus corpus(int size) {
    requirePositive(command, "--calls and --starts", Math.min(calls, starts));
    return corpus == null ? Corpus.generated(size) : Corpus.read(corpus);
  }

  Workbench workbench(Corpus texts, int size, Duration loadTime) {
    return new Workbench(texts, size, calls, starts, loadTime, vectors.file());
  }
}
