package dev.cairn.catalog;

import dev.cairn.change.Written;
import dev.cairn.memory.Outcome;
import dev.cairn.operation.Call;
import dev.cairn.stale.WorkingCopy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The result of a write to one memory.
 *
 * @param similar memories in force that say nearly the same, or may contradict it
 */
record Changed(
    String id,
    String shortId,
    String path,
    int version,
    Outcome.Effect outcome,
    boolean replayed,
    Entry memory,
    List<Entry> similar,
    List<String> notices) {

  static Changed of(
      Call call, Written<Outcome> written, List<Entry> similar, List<String> notices) {
    Outcome outcome = written.value();
    Entry entry =
        Entry.of(
            call.core().reader().view(call.caller(), outcome.memory()),
            outcome.memory().deleted() ? WorkingCopy.NONE : call.workingCopy());
    return new Changed(
        entry.id(),
        entry.shortId(),
        entry.path(),
        entry.version(),
        outcome.effect(),
        outcome.replayed(),
        entry,
        similar,
        Stream.concat(notices.stream(), written.warnings().stream()).toList());
  }

  String text() {
    String verb =
        switch (outcome) {
          case SAVED -> "Saved";
          case ALREADY_STORED -> "Already stored as";
          case REVISED -> "Revised";
          case UNCHANGED -> "Unchanged:";
          case FORGOTTEN -> "Forgot";
          case RESTORED -> "Restored";
        };
    List<String> lines = new ArrayList<>();
    lines.add(
        verb
            + " "
            + memory.heading()
            + " ("
            + memory.home()
            + (version > 1 ? ", version " + version : "")
            + ")");
    if (!similar.isEmpty()) {
      similar.forEach(entry -> lines.add("Similar to " + entry.heading()));
      lines.add(
          "If the new one replaces it, supersede it: revise {\"id\":\""
              + shortId
              + "\",\"supersedes\":[\""
              + similar.get(0).shortId()
              + "\"]}");
    }
    lines.addAll(notices);
    return String.join("\n", lines);
  }
}
