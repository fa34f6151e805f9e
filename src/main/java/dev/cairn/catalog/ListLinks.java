package dev.cairn.catalog;

import static java.util.stream.Collectors.joining;

import dev.cairn.access.Audience;
import dev.cairn.operation.Call;
import dev.cairn.operation.Effect;
import dev.cairn.operation.Operation;
import java.util.List;

final class ListLinks extends Operation<ListLinks.Arguments, ListLinks.Result> {
  record Arguments() {}

  record Result(List<Linked> links) {}

  ListLinks() {
    super("links", Arguments.class, Effect.READS, Audience.LOCAL, "List the linked folders.", "{}");
  }

  @Override
  protected Result run(Call call, Arguments given) {
    return new Result(call.core().linker().list(call.caller()).stream().map(Linked::of).toList());
  }

  @Override
  protected String text(Arguments given, Result result) {
    return result.links().isEmpty()
        ? "No folder is linked. 'cairn link DIR PATH' links one."
        : result.links().stream().map(Linked::line).collect(joining("\n"));
  }
}
