package dev.cairn.catalog;

import dev.cairn.base.Json;
import dev.cairn.base.Texts;
import dev.cairn.change.Written;
import dev.cairn.memory.Outcome;
import dev.cairn.model.MemoryId;
import dev.cairn.operation.Call;
import dev.cairn.stale.WorkingCopy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result of a write to one memory.
 *
 * @param proposalId if the change was only proposed; the rest then says how the memory would be
 * @param similar memories in force that say nearly the same, or may contradict it
 */
record Changed(
    String id,
    String shortId,
    String path,
    int version,
    Outcome.Effect outcome,
    boolean replayed,
    @Nullable String proposalId,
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
        null,
        entry,
        similar,
        Stream.concat(notices.stream(), written.warnings().stream()).toList());
  }

  String text() {
    return text(List.of());
  }

  /** The advice on a similar memory repeats {@code superseded}, since revise replaces them all. */
  String text(List<String> superseded) {
    String verb =
        switch (outcome) {
          case SAVED -> "Saved";
          case ALREADY_STORED -> "Already stored as";
          case REVISED -> "Revised";
          case UNCHANGED -> "Unchanged:";
          case FORGOTTEN -> "Forgot";
          case RESTORED -> "Restored";
          case PROPOSED -> "Proposed, not yet changed:";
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
          "If the new one replaces it, supersede it: revise "
              + Json.write(
                  Json.object()
                      .put("id", shortId)
                      .set("supersedes", Json.array(superseded).add(similar.get(0).shortId()))));
    }
    if (proposalId != null) {
      lines.add(
          "You may only propose there, so this is proposal "
              + Texts.head(proposalId, MemoryId.SHORT_LENGTH)
              + ". It takes effect when a curator applies it; do not send it again.");
    }
    lines.addAll(notices);
    return String.join("\n", lines);
  }
}
