package dev.cairn.cli;

import static java.util.stream.Collectors.joining;

import dev.cairn.base.Texts;
import dev.cairn.operation.Records;
import dev.cairn.setup.Doctor;
import dev.cairn.setup.Finding;
import dev.cairn.setup.Machine;
import java.util.List;

/** {@code cairn doctor}. It ends with status 1 if it finds a fault. */
final class DoctorCommand {
  static final String SUMMARY =
      "Check Java, the store, the model and each agent's connection, and give the fix for each fault.";

  private DoctorCommand() {}

  record Result(boolean healthy, List<Finding> findings) {}

  static int run(Surroundings surroundings, boolean asJson) {
    List<Finding> findings =
        surroundings.withHome(
            home ->
                new Doctor(
                        home,
                        Machine.of(home.settings(), surroundings.environment()),
                        surroundings.projectDirectory().orElse(surroundings.directory()))
                    .examine());
    boolean healthy =
        findings.stream().noneMatch(finding -> finding.level() == Finding.Level.FAULT);
    Output output = new Output(surroundings);
    if (asJson) {
      output.json(Records.toJson(new Result(healthy, findings)));
    } else {
      output.text(findings.stream().map(DoctorCommand::line).collect(joining("\n")));
    }
    return healthy ? ExitStatus.SUCCESS : ExitStatus.FAILURE;
  }

  private static String line(Finding finding) {
    String lead = String.format("%-8s %-15s ", Texts.label(finding.level()), finding.subject());
    return lead
        + Texts.oneLine(finding.text())
        + (finding.fix() == null ? "" : "\n" + " ".repeat(lead.length()) + "Fix: " + finding.fix());
  }
}
