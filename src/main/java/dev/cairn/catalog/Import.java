package dev.cairn.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.cairn.access.Audience;
import dev.cairn.base.Failure;
import dev.cairn.base.Progress;
import dev.cairn.base.Texts;
import dev.cairn.operation.Argument;
import dev.cairn.operation.Call;
import dev.cairn.operation.Effect;
import dev.cairn.operation.Operation;
import dev.cairn.transfer.ImportReport;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class Import extends Operation<Import.Arguments, ImportReport> {
  record Arguments(
      @Argument(value = "A file of JSON Lines, or - for standard input", positional = true)
          String path,
      @Argument("For lines that name no project or path. Default: the current one")
          @Nullable String project,
      @Argument(value = "Return before everything is searchable by meaning", fallback = "false")
          boolean noWait) {}

  Import() {
    super(
        "import",
        Arguments.class,
        Effect.CHANGES,
        Audience.LOCAL,
        "Read memories from JSON Lines, as export writes them. Ids and times are kept, importing twice adds nothing, and a bad line holds up no other.",
        "{\"path\":\"memories.jsonl\"}");
  }

  @Override
  protected ImportReport run(Call call, Arguments given) {
    Path file = given.path().equals("-") ? null : call.hostPath(given.path());
    if (file != null && Files.isDirectory(file)) {
      throw Failure.invalid(file + " is a folder. Give a file of JSON Lines.");
    }
    Progress progress = call.streams().progress();
    try (InputStream in = file == null ? call.streams().in() : Files.newInputStream(file)) {
      ImportReport report =
          call.core()
              .importer()
              .run(
                  call.caller(),
                  in,
                  file == null ? 0 : Files.size(file),
                  call.project(given.project()),
                  progress);
      return given.noWait() ? report : report.withWarnings(call.core().upkeep().finish(progress));
    } catch (IOException e) {
      throw Failure.io("read " + requireNonNullElse(file, "standard input"), e);
    }
  }

  @Override
  protected boolean failed(ImportReport report) {
    return report.failed() > 0;
  }

  @Override
  protected String text(Arguments given, ImportReport report) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "Imported "
            + Texts.count(report.added(), "memory", "memories")
            + (report.updated() == 0 ? "" : ", updated " + report.updated())
            + (report.unchanged() == 0 ? "" : ", already had " + report.unchanged())
            + (report.failed() == 0
                ? ""
                : ", refused " + Texts.count(report.failed(), "line", "lines"))
            + ".");
    if (report.sealed() > 0) {
      lines.add(
          "Sealed what looks like a secret in "
              + Texts.count(report.sealed(), "memory", "memories")
              + ".");
    }
    report
        .problems()
        .forEach(problem -> lines.add("line " + problem.line() + ": " + problem.message()));
    if (report.failed() > report.problems().size()) {
      lines.add(
          "… and "
              + (report.failed() - report.problems().size())
              + " more, shown once these are mended");
    }
    lines.addAll(report.warnings());
    return String.join("\n", lines);
  }
}
