package dev.cairn.catalog;

import dev.cairn.access.Audience;
import dev.cairn.base.Failure;
import dev.cairn.change.Written;
import dev.cairn.memory.BodyEdit;
import dev.cairn.memory.Edit;
import dev.cairn.memory.MemoryView;
import dev.cairn.memory.Outcome;
import dev.cairn.memory.Reference;
import dev.cairn.memory.WritePolicy;
import dev.cairn.model.Content;
import dev.cairn.operation.Argument;
import dev.cairn.operation.Call;
import dev.cairn.operation.Effect;
import dev.cairn.operation.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries out a verdict on one memory of a review. */
public final class Settle extends Operation<Settle.Arguments, Changed> {

  /** What becomes of the memory. History can undo each. */
  public enum Verdict {
    CONFIRM,
    RETIRE,
    FORGET
  }

  record Arguments(
      @Argument("An id or a path") String id,
      @Argument("confirm: it still holds; retire: it is outdated; forget: it is of no use")
          Verdict verdict,
      @Argument("With retire: the memory that replaces it") @Nullable String successor,
      @Argument(value = "Fail unless at this version", min = 1) @Nullable Integer version) {}

  public Settle() {
    super(
        "settle",
        Arguments.class,
        Effect.CHANGES,
        Audience.MEMBERS,
        "Confirm, retire or forget a memory. Call for each that review lists, once you have compared it with the code.",
        "{\"id\":\"3f9c2a71\",\"verdict\":\"retire\"}");
  }

  @Override
  protected Changed run(Call call, Arguments given) {
    if (given.successor() != null && given.verdict() != Verdict.RETIRE) {
      throw Failure.invalid("successor goes only with the verdict 'retire'. Leave it out.");
    }
    Reference reference = Inputs.reference(call, given.id());
    Written<Outcome> written =
        switch (given.verdict()) {
          case CONFIRM -> revise(call, reference, confirming(call, reference, given.version()));
          case RETIRE ->
              given.successor() == null
                  ? revise(call, reference, Edit.of(given.version(), Settle::retired, List.of()))
                  : call.core()
                      .memories()
                      .supersede(
                          call.caller(),
                          reference,
                          given.version(),
                          Inputs.reference(call, given.successor()));
          case FORGET ->
              call.core().memories().forget(call.caller(), reference, given.version(), null);
        };
    return Changed.of(call, written, List.of(), List.of());
  }

  private static Written<Outcome> revise(Call call, Reference reference, Edit edit) {
    return call.core()
        .memories()
        .revise(call.caller(), reference, edit, WritePolicy.standard(false, null));
  }

  private static Edit confirming(Call call, Reference reference, @Nullable Integer version) {
    MemoryView view = call.core().reader().read(call.caller(), reference, null, false).view();
    Confirmation confirmation =
        Confirmation.of(
            call,
            call.workingCopy(),
            view.project() == null ? null : call.project(view.project()),
            view.memory());
    return new Edit(
        version,
        confirmation::followed,
        BodyEdit.NONE,
        null,
        null,
        confirmation.origin(),
        List.of());
  }

  private static Content retired(Content content) {
    return content.toBuilder().retire().build();
  }

  @Override
  protected String text(Arguments given, Changed result) {
    return result.text();
  }
}
