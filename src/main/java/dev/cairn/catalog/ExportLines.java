package dev.cairn.catalog;

import dev.cairn.access.Audience;
import dev.cairn.catalog.asset.Courier;
import dev.cairn.operation.Argument;
import dev.cairn.operation.Call;
import dev.cairn.operation.Effect;
import dev.cairn.operation.Operation;
import dev.cairn.operation.Records;
import dev.cairn.recall.Scope;
import dev.cairn.store.Filter;
import dev.cairn.transfer.Downloads;
import dev.cairn.transfer.Exporter;
import dev.cairn.transfer.LineSink;
import dev.cairn.transfer.LineSource;
import org.jspecify.annotations.Nullable;

final class ExportLines extends Operation<ExportLines.Arguments, LineSource.Page> {
  record Arguments(
      @Argument("Only this project") @Nullable String project,
      @Argument(value = "Include forgotten memories", fallback = "false") boolean forgotten,
      @Argument("From the previous page") @Nullable String cursor,
      @Argument(
              value = "The most lines on a page",
              fallback = "250",
              min = 1,
              max = LineSink.MAX_LINES)
          int limit) {}

  ExportLines() {
    super(
        "export_lines",
        Arguments.class,
        Effect.READS,
        Audience.MEMBERS,
        "Give a page of memories as lines of the export format, oldest first. Sealed text stays masked.",
        "{\"limit\":100}");
  }

  @Override
  protected LineSource.Page run(Call call, Arguments given) {
    return call.core()
        .exporter()
        .page(
            call.caller(),
            filter(call, given.project(), given.forgotten()),
            given.cursor(),
            given.limit());
  }

  /** The only way in which an export reaches a store. One that is here gives a single snapshot. */
  static Downloads downloads(Call call, @Nullable String project, boolean forgotten) {
    // Where only some projects are on servers, an export of everything means this machine's.
    if (call.route().isEmpty() || (project == null && !call.isAllRemote())) {
      Exporter exporter = call.core().exporter();
      return new Downloads(
          exporter.all(call.caller(), filter(call, project, forgotten)), exporter.archives());
    }
    return new Downloads(
        LineSource.paged(
            cursor ->
                call.result(
                    new ExportLines(),
                    Records.toJson(
                        new Arguments(
                            project, forgotten, cursor.orElse(null), LineSink.MAX_LINES)))),
        new Courier(call)::copy);
  }

  private static Filter filter(Call call, @Nullable String project, boolean forgotten) {
    return (forgotten ? Filter.ANY : Filter.LIVE)
        .and(
            project == null
                ? Filter.ANY
                : Scope.filter(Scope.PROJECT, call.caller(), call.findProject(project)));
  }

  @Override
  protected String text(Arguments given, LineSource.Page page) {
    return text(page);
  }

  static String text(LineSource.Page page) {
    return String.join("\n", page.lines())
        + (page.nextCursor() == null ? "" : "\n… more: repeat with cursor=" + page.nextCursor());
  }

  @Override
  public boolean takesLong() {
    return true;
  }
}
