package dev.cairn.transfer;

import dev.cairn.access.AccessPolicy;
import dev.cairn.access.Caller;
import dev.cairn.base.ErrorCode;
import dev.cairn.base.Failure;
import dev.cairn.base.Texts;
import dev.cairn.change.PendingChange;
import dev.cairn.change.Writer;
import dev.cairn.format.ExportLine;
import dev.cairn.project.ProjectRef;
import dev.cairn.project.Projects;
import dev.cairn.seal.SealingKey;
import dev.cairn.source.Where;
import dev.cairn.transfer.ImportReport.Event;
import java.util.ArrayList;
import java.util.List;

/** Stores lines of the export format. A bad line is reported, and holds up no other. */
public final class Importer {
  private final Writer writer;
  private final Projects projects;
  private final AccessPolicy policy;
  private final SealingKey key;

  public Importer(Writer writer, Projects projects, AccessPolicy policy, SealingKey key) {
    this.writer = writer;
    this.projects = projects;
    this.policy = policy;
    this.key = key;
  }

  /**
   * How to import.
   *
   * @param project for lines that name neither a project nor an absolute path
   * @param dryRun whether to do all the work and then roll it back
   * @param overwrite whether a source wins where both it and the store have changed
   */
  public record Options(ProjectRef project, boolean dryRun, boolean overwrite) {}

  private record Line(Where where, ExportLine.Parsed parsed) {}

  private static final class RolledBack extends RuntimeException {}

  /** Commits the lines in one change. */
  public ImportReport store(Caller caller, List<String> texts, Options options) {
    Tally tally = new Tally();
    List<Line> lines = new ArrayList<>();
    for (int i = 0; i < texts.size(); i++) {
      try {
        lines.add(new Line(Where.line(i + 1), ExportLine.read(texts.get(i))));
        if (LinePacks.in(texts.get(i)).isPresent()) {
          tally.add(
              Event.REMARK,
              Where.line(i + 1),
              "Its asset packs were left out. 'cairn import' takes them too.");
        }
      } catch (Failure e) {
        tally.add(Event.FAILED, Where.line(i + 1), e.getMessage());
      }
    }
    try {
      List<String> warnings =
          writer.write(caller, change -> store(change, lines, options, tally)).warnings();
      return tally.report().withWarnings(warnings);
    } catch (RolledBack expected) {
      return tally.report();
    }
  }

  private int store(PendingChange change, List<Line> lines, Options options, Tally tally) {
    ImportedMemories memories =
        new ImportedMemories(
            change,
            new Places(change, projects, policy, options.project()),
            new Claims(change, policy),
            key,
            options);
    // A line may supersede a later one. It waits for as long as others still land.
    List<Line> waiting = lines;
    for (boolean patient = true; !waiting.isEmpty(); ) {
      List<Line> next = new ArrayList<>();
      for (Line line : waiting) {
        try {
          if (!memories.store(
              line.parsed(), patient, new ImportedMemories.Log(tally, line.where()))) {
            next.add(line);
          }
        } catch (Failure e) {
          if (e.code() == ErrorCode.UNAVAILABLE) {
            throw e;
          }
          tally.add(Event.FAILED, line.where(), e.getMessage());
        }
      }
      patient = next.size() < waiting.size();
      waiting = next;
    }
    if (options.dryRun()) {
      throw new RolledBack();
    }
    int stored = tally.count(Event.ADDED) + tally.count(Event.UPDATED);
    change.describe("Import " + Texts.count(stored, "memory", "memories"));
    return stored;
  }
}
