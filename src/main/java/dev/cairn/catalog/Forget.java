package dev.cairn.catalog;

import dev.cairn.access.Audience;
import dev.cairn.operation.Argument;
import dev.cairn.operation.Call;
import dev.cairn.operation.Effect;
import dev.cairn.operation.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class Forget extends Operation<Forget.Arguments, Changed> {
  record Arguments(
      @Argument(help = "An id or a path", positional = true) String id,
      @Argument(value = "Fail unless at this version", min = 1) @Nullable Integer version) {}

  Forget() {
    super(
        "forget",
        Arguments.class,
        Effect.CHANGES,
        Audience.MEMBERS,
        "Delete a memory, which can be undone. Call when it was never true or useful; one that is only outdated is better superseded.",
        "{\"id\":\"3f9c2a71\"}");
  }

  @Override
  protected Changed run(Call call, Arguments given) {
    return Changed.of(
        call,
        call.core()
            .memories()
            .forget(call.caller(), Inputs.reference(call, given.id()), given.version(), null),
        List.of(),
        List.of());
  }

  @Override
  protected String text(Arguments given, Changed result) {
    return result.text() + "\n'cairn restore " + result.shortId() + "' brings it back.";
  }
}
