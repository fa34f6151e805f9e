package dev.cairn.promotion;

import static java.util.stream.Collectors.toSet;

import dev.cairn.base.Failure;
import dev.cairn.base.Texts;
import dev.cairn.promotion.Journal.Status;
import dev.cairn.promotion.Journal.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Writes entries into documents and then settles them at their source, in steps that survive a
 * crash.
 */
final class Promoter {
  /** The changes for some entries, worked out from the documents as they are now. */
  record Plan(List<Rewrite> rewrites, List<Step> steps) {}

  private final Workspace workspace;
  private final Source source;
  private final Journal journal;

  Promoter(Workspace workspace, Source source) {
    this.workspace = workspace;
    this.source = source;
    this.journal = new Journal(workspace);
  }

  /** Finishes what an earlier run began. Nothing leaves memory unless a document holds it now. */
  Source.Pruned recover(Targets targets) {
    List<Step> open =
        Stream.of(Status.PENDING, Status.COMMITTED)
            .flatMap(status -> journal.at(status).stream())
            .filter(step -> step.source().equals(source.label()))
            .toList();
    if (open.isEmpty() || workspace.dryRun()) {
      return Source.Pruned.NOTHING;
    }
    Set<String> markers =
        Promoted.in(targets, journal).stream().map(Promoted::marker).collect(toSet());
    List<List<String>> documents =
        targets.all().stream()
            .map(document -> Markers.trimmedLines(String.join("\n", document.file().texts())))
            .toList();
    List<Step> written =
        open.stream()
            .filter(
                step ->
                    markers.contains(Markers.shortened(step.hash())) || isQuoted(step, documents))
            .toList();
    if (written.isEmpty()) {
      return Source.Pruned.NOTHING;
    }
    journal.record(
        written.stream().filter(step -> step.status() == Status.PENDING).toList(),
        Status.COMMITTED);
    Source.Pruned pruned = settle(written);
    workspace
        .notices()
        .accept(
            "Finished "
                + Texts.count(written.size(), "promotion", "promotions")
                + " of an interrupted run.");
    return pruned;
  }

  private static boolean isQuoted(Step step, List<List<String>> documents) {
    List<String> lines = Markers.trimmedLines(step.content());
    return !lines.isEmpty()
        && documents.stream()
            .anyMatch(document -> Collections.indexOfSubList(document, lines) >= 0);
  }

  /** Changes nothing, and fails if the changes could not be made. */
  Plan plan(Map<String, List<Entry>> byDocument, Citations citations) {
    Targets targets = Targets.read(workspace.project());
    List<Rewrite> rewrites = new ArrayList<>();
    List<Step> steps = new ArrayList<>();
    for (Target document : targets.all()) {
      List<Entry> entries =
          byDocument.entrySet().stream()
              .filter(group -> targets.nearest(group.getKey()).name().equals(document.name()))
              .flatMap(group -> group.getValue().stream())
              .toList();
      if (entries.isEmpty()) {
        continue;
      }
      Insertion insertion = new Insertion(document, entries);
      rewrites.add(insertion.rewrite());
      for (Entry entry : entries) {
        steps.add(
            new Step(
                entry.hash(),
                document.file().path().toString(),
                entry.section(),
                entry.text(),
                Status.PENDING,
                source.label(),
                entry.origin(),
                insertion.headingsAddedFor(entry),
                Citations.having(citations.check(entry.text()), Citations.State.BROKEN).stream()
                    .map(Citations.Citation::path)
                    .toList()));
      }
    }
    return new Plan(rewrites, steps);
  }

  Source.Pruned carryOut(Plan plan) {
    journal.record(plan.steps(), Status.PENDING);
    plan.rewrites().forEach(Rewrite::apply);
    journal.record(plan.steps(), Status.COMMITTED);
    try {
      return settle(plan.steps());
    } catch (Failure e) {
      throw new Failure(
          e.code(),
          e.getMessage() + " The documents are written; the next run finishes the rest.",
          e);
    }
  }

  private Source.Pruned settle(List<Step> written) {
    Source.Pruned pruned = source.settle(written);
    journal.record(written, Status.PRUNED);
    return pruned;
  }
}
