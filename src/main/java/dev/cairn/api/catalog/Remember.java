package dev.cairn.api.catalog;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.cairn.api.operation.Argument;
import dev.cairn.api.operation.Call;
import dev.cairn.api.operation.Effect;
import dev.cairn.api.operation.FileCitations;
import dev.cairn.api.operation.Operation;
import dev.cairn.api.operation.RecordMapper;
import dev.cairn.api.operation.Trait;
import dev.cairn.api.service.MemoryWriter;
import dev.cairn.api.service.Written;
import dev.cairn.memory.recall.MemoryFinder;
import dev.cairn.model.Content;
import dev.cairn.model.Kind;
import dev.cairn.model.MemoryId;
import dev.cairn.model.Status;
import dev.cairn.model.access.Audience;
import dev.cairn.model.base.Json;
import dev.cairn.model.write.Destination;
import dev.cairn.model.write.Idempotency;
import dev.cairn.model.write.WriteOutcome;
import dev.cairn.model.write.WritePolicy;
import dev.cairn.store.sealing.SealedValues;
import dev.cairn.store.sql.Filter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

final class Remember extends Operation<Remember.Arguments, WriteResult> {
  private static final Duration REPLAY_WINDOW = Duration.ofDays(30);

  record Arguments(
      @Argument(value = "The fact in one line, up to 200 characters", positional = true)
          String title,
      @Argument(value = "Why, and the evidence: error text, commands, numbers", verbatim = true)
          @Nullable String body,
      @Argument(fallback = "note") Kind kind,
      @Argument("attempt: failed (default), worked, partial; task: open, done")
          @Nullable Status status,
      @Argument List<String> tags,
      @Argument("Files, directories or globs that it concerns") List<String> files,
      @Argument(value = "Ids of memories that this replaces", max = 100) List<String> supersedes,
      @Argument(value = "personal holds in all your projects", fallback = "project")
          WriteScope scope,
      @Argument(help = "Default: the current one") @Nullable String project,
      @Argument("A place of your choice, such as /skills/x.md") @Nullable String path,
      @Argument(value = "A rule, shown in every brief", fallback = "false") boolean pinned,
      @Argument(value = "Keep its body encrypted", fallback = "false") boolean sealed,
      @Argument(help = "Makes a retry safe") @Nullable String idempotencyKey) {}

  private final MemoryWriter writer;
  private final Supplier<MemoryFinder> finder;
  private final UnknownProject unknownProject;

  Remember(MemoryWriter writer, Supplier<MemoryFinder> finder, UnknownProject unknownProject) {
    super(
        "remember",
        Arguments.class,
        Effect.ADDS,
        Audience.MEMBERS,
        "Save one thing that a later agent should know. Call as soon as an attempt fails, a decision is made, the user corrects you or work is left open. Say why. Skip what the code already shows.",
        "{\"title\":\"Redis as the session cache\",\"kind\":\"attempt\",\"body\":\"Failover dropped every session.\",\"files\":[\"src/session\"]}",
        Trait.SAVES_FILES);
    this.writer = writer;
    this.finder = finder;
    this.unknownProject = unknownProject;
  }

  @Override
  protected WriteResult run(Call call, Arguments given) {
    Content content =
        Content.builder(given.kind())
            .status(given.status())
            .title(ArgumentCleanup.title(given.title()))
            .body(requireNonNullElse(given.body(), ""))
            .tags(ArgumentCleanup.tags(given.tags()))
            .files(FileCitations.files(call, given.files()))
            .pinned(given.pinned())
            .build();
    Destination destination =
        WriteScope.destination(call, given.scope(), given.project(), given.path(), unknownProject);
    Idempotency idempotency =
        given.idempotencyKey() == null
            ? null
            : new Idempotency(
                given.idempotencyKey(),
                // The same arguments in another working copy mean another project.
                Json.write(RecordMapper.toJson(given))
                    + (given.project() == null && destination instanceof Destination.InProject
                        ? call.workplace().whereabouts().proposedKey().orElse("")
                        : ""),
                REPLAY_WINDOW,
                Idempotency.Repeat.SAME_REQUEST);
    Written written =
        writer.save(
            call,
            content,
            destination,
            given.supersedes().stream().map(call::reference).toList(),
            WritePolicy.standard(given.sealed(), idempotency));
    return WriteResult.of(
        call,
        written,
        written.proposalId() != null ? List.of() : notices(call, given, written.outcome()));
  }

  private List<String> notices(Call call, Arguments given, WriteOutcome outcome) {
    Content stored = outcome.memory().content();
    List<String> notices = new ArrayList<>();
    if (!given.supersedes().isEmpty() && !stored.supersedes().isEmpty()) {
      notices.add(
          "Supersedes "
              + stored.supersedes().stream().map(MemoryId::prefix).collect(joining(", "))
              + ".");
    }
    if (outcome.replayed()
        && finder.get().among(call.caller(), Filter.id(outcome.memory().id())).isEmpty()) {
      notices.add(
          "That is this key's first answer. The memory has been forgotten since; restore it, or use a new key.");
    }
    if (given.sealed()) {
      notices.add(SealedValues.notice(stored));
    }
    if (outcome.effect() == WriteOutcome.Effect.REVISED) {
      notices.add("Its text was stored already; the new tags, files or pin were added to it.");
    }
    if (given.scope() == WriteScope.PROJECT
        && given.path() == null
        && given.project() == null
        && !call.isInProject()) {
      notices.add(
          (call.worksElsewhere() ? "No project was named" : "This directory belongs to no project")
              + ", so the memory is personal. Pass project to file it under one.");
    }
    return notices;
  }

  @Override
  protected String text(Arguments given, WriteResult result) {
    return result.text(given.supersedes());
  }
}
