package dev.cairn.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.cairn.access.Audience;
import dev.cairn.base.Log;
import dev.cairn.link.Linker;
import dev.cairn.operation.Argument;
import dev.cairn.operation.Call;
import dev.cairn.operation.Effect;
import dev.cairn.operation.Operation;
import org.jspecify.annotations.Nullable;

final class LinkFolder extends Operation<LinkFolder.Arguments, Linked> {
  record Arguments(
      @Argument(value = "A folder of Markdown files", positional = true) String dir,
      @Argument(
              value =
                  "Its place in the tree: /docs/ is shared by all projects, and docs is within this one. Default: the folder's name, within this project",
              positional = true)
          @Nullable String path,
      @Argument("For a path without a leading slash. Default: the current one")
          @Nullable String project,
      @Argument(value = "Let agents change its files", fallback = "false") boolean writable) {}

  LinkFolder() {
    super(
        "link",
        Arguments.class,
        Effect.ADDS,
        Audience.LOCAL,
        "Make an outside folder of Markdown searchable by every agent. Its files stay where and as they are.",
        "{\"dir\":\"~/notes\",\"path\":\"/notes/\"}");
  }

  @Override
  protected Linked run(Call call, Arguments given) {

    Linker.State state =
        call.core()
            .linker()
            .link(
                call.caller(),
                call.hostPath(given.dir()),
                requireNonNullElse(given.path(), ""),
                call.project(given.project()),
                given.writable(),
                call.streams().progress());
    call.core().upkeep().finish(call.streams().progress()).forEach(Log::warn);
    return Linked.of(state);
  }

  @Override
  protected String text(Arguments given, Linked result) {
    return "Linked " + result.line();
  }
}
