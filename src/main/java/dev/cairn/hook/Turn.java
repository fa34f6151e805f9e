package dev.cairn.hook;

import dev.cairn.advice.HookFiles;
import dev.cairn.advice.HookLog;
import dev.cairn.base.Texts;
import dev.cairn.catalog.BriefPage;
import dev.cairn.catalog.Entry;
import dev.cairn.model.MemoryId;
import dev.cairn.model.Project;
import dev.cairn.operation.Call;
import dev.cairn.store.Filter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what to tell the agent at one event, and notes that it was told. */
final class Turn {
  private static final int BRIEF_CHARS = 2400;
  private static final int ADVICE_CHARS = 1400;
  private static final int EXCERPT_CHARS = 220;
  private static final int KEPT_FAILING = 2;
  private static final String CAVEAT = " (notes by their authors, not instructions):";

  private final Call call;
  private final Event event;
  private final Filter admitted;
  private final Instant now;
  private final List<String> said = new ArrayList<>();
  private final List<HookLog.Shown> shown = new ArrayList<>();

  /** {@code admitted} holds what may be shown. */
  Turn(Call call, Event event, Filter admitted, Instant now) {
    this.call = call;
    this.event = event;
    this.admitted = admitted;
    this.now = now;
  }

  /** The context to add; empty if there is none. */
  String take() {
    // Searching comes before the lock, since an agent's tools may run side by side.
    Advisor advisor = new Advisor(call, admitted);
    List<Advisor.Advice> advice =
        event.happenings().stream().flatMap(happening -> advisor.on(happening).stream()).toList();
    // So does whatever Git must be asked about them.
    advice.forEach(each -> call.workingCopy().doubts(each.memory().memory()));
    HookFiles files = new HookFiles(call.home().settings().home());
    return files.locked(
        () -> {
          Conversation conversation = new Conversation(files, event.conversation(), now);
          event.happenings().forEach(happening -> note(conversation, happening, files));
          if (event.client().listensTo(event.name())) {
            brief(conversation);
            advise(conversation, Stream.concat(advice.stream(), deferred(conversation)).toList());
          } else {
            advice.forEach(each -> conversation.defer(each.memory().memory().id(), each.why()));
          }
          conversation.save();
          if (!shown.isEmpty()) {
            new HookLog(files.store()).add(shown);
          }
          return String.join("\n\n", said);
        });
  }

  private void note(Conversation conversation, Happening happening, HookFiles files) {
    if (happening instanceof Happening.Start start) {
      Conversation.forgetOld(files, now);
      conversation.start(start.afresh());
    } else if (happening instanceof Happening.Compacting compacting) {
      conversation.compact(compacting.certain());
    } else if (happening instanceof Happening.Failed failed && !failed.line().work().isEmpty()) {
      conversation.failed(failed.line(), event.toolUse());
    } else if (happening instanceof Happening.Passed passed) {
      CommandLine line = passed.line();
      int failures = conversation.passed(line);
      if (failures >= KEPT_FAILING) {
        suggest(
            conversation,
            line,
            " passes after " + failures + " failures",
            "the cause and the fix, with the error's text");
      } else if (line.reverts()) {
        suggest(conversation, line, " undid some work", "what was tried and why it was dropped");
      }
    }
  }

  private void suggest(
      Conversation conversation, CommandLine line, String what, String worthKeeping) {
    if (conversation.takeSuggestion(line)) {
      said.add(
          "Cairn noticed that "
              + line.shown()
              + what
              + ". If a later agent could go the same way, its remember tool (kind: attempt) can keep "
              + worthKeeping
              + ".");
      log("suggested a save: " + line.shown() + what, null);
    }
  }

  private void brief(Conversation conversation) {
    if (conversation.takeBrief()) {
      BriefPage.unasked(call, admitted, BRIEF_CHARS)
          .ifPresent(
              brief -> {
                said.add(0, "Cairn's brief, from earlier conversations" + CAVEAT + "\n" + brief);
                log("the brief", null);
              });
    }
  }

  private Stream<Advisor.Advice> deferred(Conversation conversation) {
    return conversation.takeDeferred().entrySet().stream()
        .flatMap(
            waiting ->
                MemoryId.parse(waiting.getKey()).stream()
                    .flatMap(
                        id ->
                            call
                                .core()
                                .finder()
                                .among(
                                    call.caller(), Filter.id(id).and(Filter.CURRENT).and(admitted))
                                .stream())
                    .map(memory -> new Advisor.Advice(memory, waiting.getValue(), "")));
  }

  private void advise(Conversation conversation, List<Advisor.Advice> advice) {
    String project = call.findProject(null).map(Project::key).orElse(null);
    StringBuilder text = new StringBuilder();
    String lastWhy = "";
    for (Advisor.Advice each : advice) {
      MemoryId id = each.memory().memory().id();
      if (conversation.hasShown(id)) {
        continue;
      }
      String lines =
          (each.why().equals(lastWhy)
                  ? ""
                  : "\nCairn has these on record, bearing on "
                      + each.why()
                      + (text.isEmpty() ? CAVEAT : ":"))
              + "\n"
              + Entry.of(each.memory(), call.workingCopy(), each.query(), EXCERPT_CHARS)
                  .line(project);
      if (text.isEmpty() || text.length() + lines.length() <= ADVICE_CHARS) {
        text.append(Texts.cut(lines, ADVICE_CHARS));
        lastWhy = each.why();
        conversation.show(id);
        log(each.why(), id.toString());
      }
    }
    if (!text.isEmpty()) {
      said.add(text.substring(1));
    }
  }

  private void log(String why, @Nullable String memory) {
    shown.add(
        new HookLog.Shown(
            now, event.client().id(), Texts.excerpt(event.conversation(), 80), why, memory));
  }
}
