package dev.cairn.bench;

import dev.cairn.model.base.Failure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/**
 * What {@code scripts/benchmark} starts. To measure something new, add it to {@link #SCENARIOS}.
 */
@Command(
    name = "scripts/benchmark",
    description = "Measures Cairn, and prints Markdown tables.",
    subcommands = {Speed.class, Million.class, Quality.class, AnswerQuality.class},
    showDefaultValues = true,
    sortOptions = false)
public final class Benchmark implements Runnable {
  /** In the order in which they run. Those that add to the shared store come last. */
  private static final List<Scenario> SCENARIOS =
      List.of(
          new BinsScenario(),
          new AssetScenario(),
          new PromoteScenario(),
          new StaleScenario(),
          new ImportScenario(),
          new LearningScenario(),
          new ClientScenario(),
          new HookScenario(),
          new SyncScenario(),
          new SharingScenario(),
          new MementoScenario(),
          new WebScenario(),
          new LoadScenario());

  @CommandLine.Mixin private final Setting setting = new Setting();

  @Option(names = "--size", paramLabel = "N", description = "Memories in each store.")
  private int size = 10_000;

  @Option(names = "--seconds", paramLabel = "N", description = "How long each load is held.")
  private int seconds = 300;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "NAME",
      completionCandidates = Names.class,
      description = "The scenarios to run, of: ${COMPLETION-CANDIDATES}.")
  private List<String> only;

  @CommandLine.Spec private CommandLine.Model.CommandSpec command;

  public static void main(String[] args) {
    // After a failed assertion, a scenario's threads would keep the process alive.
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, fault) -> {
              fault.printStackTrace();
              System.exit(1);
            });
    System.exit(commandLine().execute(args));
  }

  static CommandLine commandLine() {
    // The script works in the checkout, but paths on its command line are the caller's.
    Path caller = Path.of(System.getProperty("caller.dir", ""));
    return new CommandLine(new Benchmark())
        .registerConverter(Path.class, caller::resolve)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler(
            (fault, command, parsed) -> {
              if (!(fault instanceof Failure)) {
                throw fault;
              }
              command.getErr().println(fault.getMessage());
              return 1;
            });
  }

  @Override
  public void run() {
    Setting.requirePositive(command, "--size and --seconds", Math.min(size, seconds));
    List<Scenario> chosen = chosen();
    Corpus texts = setting.corpus(size);
    Report report = new Report(command.commandLine().getOut());
    report.setting(size, texts);
    try (Workbench bench = setting.workbench(texts, size, Duration.ofSeconds(seconds))) {
      for (Scenario scenario : chosen) {
        report.section(scenario.name());
        scenario.run(bench, report);
      }
    }
  }

  private List<Scenario> chosen() {
    if (only == null) {
      return SCENARIOS;
    }
    for (String name : only) {
      if (!names().contains(name)) {
        throw misuse("No scenario is named " + name + ". There are: " + String.join(", ", names()));
      }
    }
    return SCENARIOS.stream().filter(scenario -> only.contains(scenario.name())).toList();
  }

  private ParameterException misuse(String message) {
    return new ParameterException(command.commandLine(), message);
  }

  private static List<String> names() {
    return SCENARIOS.stream().map(Scenario::name).toList();
  }

  private static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return names().iterator();
    }
  }
}
