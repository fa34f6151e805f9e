package dev.cairn.catalog;

import dev.cairn.access.Audience;
import dev.cairn.advice.Mutes;
import dev.cairn.memory.MemoryView;
import dev.cairn.operation.Argument;
import dev.cairn.operation.Call;
import dev.cairn.operation.Effect;
import dev.cairn.operation.Operation;

final class Mute extends Operation<Mute.Arguments, Mute.Result> {
  record Arguments(
      @Argument(value = "An id or a path", positional = true) String id,
      @Argument(value = "Let hooks show it again", fallback = "false") boolean undo) {}

  record Result(Entry memory, boolean muted) {}

  Mute() {
    super(
        "mute",
        Arguments.class,
        Effect.CHANGES,
        Audience.LOCAL,
        "Keep hooks from showing a memory. recall and check still find it.",
        "{\"id\":\"3f9c2a71\"}");
  }

  @Override
  protected Result run(Call call, Arguments given) {
    MemoryView view =
        call.core()
            .reader()
            .read(call.caller(), Inputs.reference(call, given.id()), null, false)
            .view();
    new Mutes(call.home().settings().home()).set(view.memory().id(), !given.undo());
    return new Result(Entry.of(view), !given.undo());
  }

  @Override
  protected String text(Arguments given, Result result) {
    return (result.muted() ? "Muted " : "Unmuted ") + result.memory().heading();
  }
}
