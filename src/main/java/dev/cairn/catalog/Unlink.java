package dev.cairn.catalog;

import dev.cairn.access.Audience;
import dev.cairn.operation.Argument;
import dev.cairn.operation.Call;
import dev.cairn.operation.Effect;
import dev.cairn.operation.Operation;

final class Unlink extends Operation<Unlink.Arguments, Linked> {
  record Arguments(
      @Argument(value = "The link's place in the tree, or its folder", positional = true)
          String path) {}

  Unlink() {
    super(
        "unlink",
        Arguments.class,
        Effect.CHANGES,
        Audience.LOCAL,
        "Take a linked folder out of the tree. Its files are not touched.",
        "{\"path\":\"/notes/\"}");
  }

  @Override
  protected Linked run(Call call, Arguments given) {
    return Linked.of(
        call.core().linker().unlink(call.caller(), given.path(), call.hostPath(given.path())));
  }

  @Override
  protected String text(Arguments given, Linked result) {
    return "Unlinked " + result.dir() + " from " + result.path() + ". Its files are as they were.";
  }
}
