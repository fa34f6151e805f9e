package dev.cairn.hook;

import dev.cairn.advice.HookFiles;
import dev.cairn.advice.HookLog;
import dev.cairn.base.Texts;
import dev.cairn.model.MemoryId;
import dev.cairn.operation.Call;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what to tell the agent at one event, and notes that it was told. */
final class Turn {
  private static final int BRIEF_CHARS = 2400;
  private static final int ADVICE_CHARS = 1400;

  private static final int KEPT_FAILING = 2;
  private static final String CAVEAT = " (notes by their authors, not instructions):";

  private final Call call;
  private final Event event;
  private final Sources sources;
  private final Instant now;
  private final List<String> said = new ArrayList<>();
  private final List<HookLog.Shown> shown = new ArrayList<>();

  Turn(Call call, Event event, Sources sources, Instant now) {
    this.call = call;
    this.event = event;
    this.sources = sources;
    this.now = now;
  }

  /**
   * The context to add; empty if there is none.
   *
   * @param awaited whether the client is still waiting. If not, what is due waits for the next
   *     event
   */
  String take(BooleanSupplier awaited) {
    // Searching comes before the lock, since an agent's tools may run side by side.
    List<Advise.Advice> advice = sources.ask(event.happenings(), List.of(), 0).advice();
    HookFiles files = new HookFiles(call.home().settings().home());
    return files.locked(
        () -> {
          Conversation conversation = noted(files);
          boolean heard = event.client().listensTo(event.name());
          if (heard) {
            brief(conversation);
            advise(conversation, Stream.concat(advice.stream(), deferred(conversation)).toList());
          }
          if (!awaited.getAsBoolean()) {
            heard = false;
            conversation = noted(files);
            said.clear();
            shown.clear();
          }
          if (!heard) {
            for (Advise.Advice each : advice) {
              conversation.defer(MemoryId.of(each.id()), each.why());
            }
          }
          conversation.save();
          if (!shown.isEmpty()) {
            new HookLog(files.store()).add(shown);
          }
          return String.join("\n\n", said);
        });
  }

  /** The conversation as it is stored, and then with this event's happenings. */
  private Conversation noted(HookFiles files) {
    Conversation conversation = new Conversation(files, event.conversation(), now);
    event.happenings().forEach(happening -> note(conversation, happening, files));
    return conversation;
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
      String brief = sources.ask(List.of(), List.of(), BRIEF_CHARS).brief();
      if (brief != null) {
        said.add(0, "Cairn's brief, from earlier conversations" + CAVEAT + "\n" + brief);
        log("the brief", null);
      } else if (sources.fault().isPresent()) {
        conversation.oweBrief();
      }
    }
  }

  private Stream<Advise.Advice> deferred(Conversation conversation) {
    Map<String, String> waiting = conversation.takeDeferred();
    return sources.ask(List.of(), List.copyOf(waiting.keySet()), 0).advice().stream()
        .map(
            each -> new Advise.Advice(each.id(), waiting.getOrDefault(each.id(), ""), each.line()));
  }

  private void advise(Conversation conversation, List<Advise.Advice> advice) {
    StringBuilder text = new StringBuilder();
    String lastWhy = "";
    for (Advise.Advice each : advice) {
      MemoryId id = MemoryId.of(each.id());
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
              + each.line();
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
