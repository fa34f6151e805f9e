package dev.cairn.promotion;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.base.Failure;
import dev.cairn.base.Json;
import dev.cairn.format.Times;
import dev.cairn.promotion.Citations.Citation;
import dev.cairn.promotion.Journal.Status;
import dev.cairn.promotion.Journal.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Rates every known entry again, and takes those that stay stale out of their documents. */
public final class Sweep {
  private static final int STREAK_TO_DEMOTE = 2;

  /**
   * How a sweep ended.
   *
   * @param decayed how many lost confidence through age
   * @param warned how many promoted entries are stale for the first time
   * @param candidates the hashes of the promoted entries that were stale twice in a row
   */
  public record Report(
      int swept,
      int decayed,
      int warned,
      List<String> candidates,
      int demoted,
      List<String> files,
      String diff) {
    public ObjectNode json() {
      ObjectNode json =
          Json.object()
              .put("entries_swept", swept)
              .put("entries_decayed", decayed)
              .put("entries_marked_for_demotion", candidates.size());
      json.set("demotion_candidates", Json.array(candidates));
      if (!candidates.isEmpty()) {
        json.put("demoted_count", demoted)
            .put("diff", diff)
            .set("files_modified", Json.array(files));
      }
      return json;
    }
  }

  private final Workspace workspace;
  private final Journal journal;
  private final Metadata metadata;
  private final Citations citations;
  private final Targets targets;
  private final Map<String, List<Promoted>> promoted;
  private int decayed;

  private Sweep(Workspace workspace) {
    this.workspace = workspace;
    this.journal = new Journal(workspace);
    this.metadata = new Metadata(workspace);
    this.citations = new Citations(workspace.root());
    this.targets = Targets.read(workspace.project());
    this.promoted = Promoted.in(targets, journal).stream().collect(groupingBy(Promoted::key));
  }

  /**
   * Sweeps once.
   *
   * @param memory has the full text of entries that were validated but never promoted
   * @param diffs is told of the changes before they are made
   */
  public static Report run(Workspace workspace, Source memory, Consumer<String> diffs) {
    Targets.read(workspace.project());
    return workspace.exclusively(() -> new Sweep(workspace).run(memory, diffs));
  }

  private Report run(Source memory, Consumer<String> diffs) {
    finish(
        journal.at(Status.DEMOTED).stream().filter(step -> places(step.hash()).isEmpty()).toList());
    Map<String, String> remembered = remembered(memory);
    List<Standing> swept =
        metadata.all().stream()
            .filter(
                row -> row.status().equals(Standing.ACTIVE) || row.status().equals(Standing.STALE))
            .map(row -> rate(row, remembered))
            .toList();
    swept.forEach(metadata::put);
    List<Standing> suspect =
        swept.stream()
            .filter(row -> row.staleStreak() > 0 && !places(row.hash()).isEmpty())
            .toList();
    List<Standing> due =
        suspect.stream().filter(row -> row.staleStreak() >= STREAK_TO_DEMOTE).toList();
    List<Standing> going = due.stream().filter(this::mayGo).toList();
    List<Rewrite> rewrites = removals(going);
    String diff = Rewrite.diff(rewrites);
    diffs.accept(diff);

    metadata.save();
    boolean acts = !workspace.dryRun();
    if (acts) {
      List<Step> steps = going.stream().map(this::step).toList();
      journal.record(steps, Status.DEMOTED);
      rewrites.forEach(Rewrite::apply);
      finish(steps);
    }
    return new Report(
        swept.size(),
        decayed,
        suspect.size() - due.size(),
        due.stream().map(Standing::hash).toList(),
        acts ? going.size() : 0,
        rewrites.stream()
            .filter(rewrite -> acts)
            .map(rewrite -> rewrite.document().file().path().toString())
            .toList(),
        diff);
  }

  private static Map<String, String> remembered(Source memory) {
    try {
      return memory.scan(notice -> {}).stream()
          .collect(toMap(Entry::hash, Entry::text, (a, b) -> a));
    } catch (Failure noMemory) {
      // A sweep is about the documents, and works on a machine without auto-memory.
      return Map.of();
    }
  }

  private List<Promoted> places(String hash) {
    return promoted.getOrDefault(Markers.shortened(hash), List.of());
  }

  /** Only a citation that has broken counts towards demotion: age alone never does. */
  private Standing rate(Standing row, Map<String, String> remembered) {
    String text =
        places(row.hash()).stream()
            .map(Promoted::text)
            .findFirst()
            .orElse(remembered.getOrDefault(row.hash(), row.preview()));
    List<String> neverFound =
        journal.ofMarker(Markers.shortened(row.hash())).map(Step::neverFound).orElse(List.of());
    List<Citation> cited =
        citations.check(text).stream()
            .filter(
                citation ->
                    citation.state() != Citations.State.BROKEN
                        || !neverFound.contains(citation.path()))
            .toList();
    Instant now = workspace.clock().instant();
    Confidence fresh = Confidence.of(cited, row.validations());
    Confidence aged =
        fresh.after(Duration.between(requireNonNullElse(Times.parse(row.lastSeen()), now), now));
    decayed += aged.equals(fresh) ? 0 : 1;
    boolean broken = !Citations.having(cited, Citations.State.BROKEN).isEmpty();
    return row.rated(aged, workspace.now())
        .withStreak(aged.isStale() && broken ? row.staleStreak() + 1 : 0);
  }

  private boolean mayGo(Standing row) {
    List<Promoted> kept = places(row.hash()).stream().filter(place -> !place.intact()).toList();
    for (Promoted place : kept) {
      workspace
          .notices()
          .accept(
              "The entry at %s line %d is stale, but %s. Remove it yourself if it no longer holds."
                  .formatted(
                      place.document().name(),
                      place.start() + 1,
                      place.marker().isEmpty() ? "its marker has no hash" : "it has been edited"));
    }
    return kept.isEmpty();
  }

  private List<Rewrite> removals(List<Standing> going) {
    Map<String, List<Promoted>> byDocument =
        going.stream()
            .flatMap(row -> places(row.hash()).stream())
            .collect(
                groupingBy(place -> place.document().name(), TreeMap::new, Collectors.toList()));
    return byDocument.entrySet().stream()
        .map(
            group ->
                Removal.of(
                    targets.nearest(group.getKey()),
                    group.getValue(),
                    journal.headingsAddedTo(group.getKey())))
        .toList();
  }

  /** The journal keeps the text, so a demotion can be undone by hand. */
  private Step step(Standing row) {
    Promoted place = places(row.hash()).get(0);
    return journal
        .ofMarker(place.marker())
        .filter(step -> Markers.sameLines(step.content(), place.text()))
        .orElse(
            new Step(
                row.hash(),
                place.document().file().path().toString(),
                place.section(),
                place.text(),
                Status.DEMOTED,
                "",
                "",
                List.of(),
                List.of()));
  }

  /** Records that entries have left their documents. */
  private void finish(List<Step> steps) {
    steps.forEach(
        step ->
            metadata.get(step.hash()).ifPresent(row -> metadata.put(row.demoted(workspace.now()))));
    metadata.save();
    journal.record(steps, Status.DEMOTION_COMMITTED);
  }
}
