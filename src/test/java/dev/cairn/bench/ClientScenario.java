package dev.cairn.bench;

import dev.cairn.clients.TimedClient;
import dev.cairn.clients.driver.ClaudeCode;
import dev.cairn.clients.driver.Codex;
import dev.cairn.clients.driver.CopilotCli;
import dev.cairn.clients.driver.Driver;
import dev.cairn.clients.driver.GeminiCli;
import dev.cairn.clients.driver.OpenCode;
import dev.cairn.clients.driver.Pi;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** What Cairn adds to the waits of each real client, beside the same client without it. */
final class ClientScenario implements Scenario {
  private static final List<Driver> DRIVERS =
      List.of(
          new ClaudeCode(),
          new Codex(),
          new GeminiCli(),
          new CopilotCli(),
          new OpenCode(),
          new Pi());

  @Override
  public String name() {
    return "clients";
  }

  @Override
  public void run(Workbench bench, Report report) {
    report.columns("With Cairn", "Without");
    for (Driver driver : DRIVERS) {

      try (TimedClient with =
              new TimedClient(driver, bench.emptyHome(driver.name() + "-with").directory(), true);
          TimedClient without =
              new TimedClient(driver, bench.emptyHome(driver.name()).directory(), false)) {
        Waits slowed = new Waits();
        Waits plain = new Waits();
        Timings.interleave(
            bench.starts(),
            round -> slowed.add(with.converse()),
            round -> plain.add(without.converse()));
        report.compare(driver.name() + ", first request", slowed.firstRequest, plain.firstRequest);
        report.compare(driver.name() + ", shell call", slowed.commands, plain.commands);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static final class Waits {
    private final Timings firstRequest = new Timings();
    private final Timings commands = new Timings();

    void add(TimedClient.Waits waits) {
      firstRequest.add(waits.firstRequest());
      waits.commands().forEach(commands::add);
    }
  }
}
