package dev.cairn.catalog;

import dev.cairn.access.Audience;
import dev.cairn.base.Failure;
import dev.cairn.base.Progress;
import dev.cairn.base.Texts;
import dev.cairn.operation.Argument;
import dev.cairn.operation.Call;
import dev.cairn.operation.Effect;
import dev.cairn.operation.Operation;
import dev.cairn.recall.Scope;
import dev.cairn.store.Filter;
import dev.cairn.transfer.Exporter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

final class Export extends Operation<Export.Arguments, Export.Result> {
  record Arguments(
      @Argument(value = "A new file. Default: standard output", positional = true)
          @Nullable String file,
      @Argument("Only this project") @Nullable String project,
      @Argument(value = "Include forgotten memories", fallback = "false") boolean forgotten) {}

  record Result(int exported, @Nullable Path file) {}

  Export() {
    super(
        "export",
        Arguments.class,
        Effect.ADDS,
        Audience.LOCAL,
        "Write memories as JSON Lines, one a line. Sealed text stays masked.",
        "{\"file\":\"memories.jsonl\"}");
  }

  @Override
  protected Result run(Call call, Arguments given) {
    Filter filter =
        (given.forgotten() ? Filter.ANY : Filter.LIVE)
            .and(
                given.project() == null
                    ? Filter.ANY
                    : Scope.filter(
                        Scope.PROJECT, call.caller(), call.findProject(given.project())));
    Exporter exporter = call.core().exporter();
    if (given.file() == null || given.file().equals("-")) {
      return new Result(
          exporter.export(call.caller(), filter, call.streams().out(), Progress.NONE), null);
    }
    Path file = call.hostPath(given.file());
    try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)) {
      try {
        return new Result(
            exporter.export(call.caller(), filter, out, call.streams().progress()), file);
      } catch (RuntimeException e) {
        Files.deleteIfExists(file);
        throw e;
      }
    } catch (IOException e) {
      throw Failure.io("create " + file, e);
    }
  }

  @Override
  protected String text(Arguments given, Result result) {
    return result.file() == null
        ? ""
        : "Exported "
            + Texts.count(result.exported(), "memory", "memories")
            + " to "
            + result.file()
            + ".";
  }
}
