package dev.cairn.transfer;

import dev.cairn.access.Caller;
import dev.cairn.base.ErrorCode;
import dev.cairn.base.Failure;
import dev.cairn.base.LineReader;
import dev.cairn.base.Progress;
import dev.cairn.base.Texts;
import dev.cairn.change.PendingChange;
import dev.cairn.change.Writer;
import dev.cairn.format.ExportLine;
import dev.cairn.memory.Outcome;
import dev.cairn.project.ProjectRef;
import dev.cairn.project.Projects;
import dev.cairn.seal.SealingKey;
import dev.cairn.seal.Secrets;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Reads JSON Lines into the store, in batches that each commit whole. A bad line is reported and
 * holds nothing up. Running an import again, or after a crash, adds only what is missing.
 */
public final class Importer {
  /** Room for the largest body with every character escaped. */
  private static final int MAX_LINE_BYTES = 16 << 20;

  private static final int BATCH_LINES = 250;
  private static final long BATCH_BYTES = 4 << 20;
  private static final int MAX_PROBLEMS = 100;
  private static final Pattern LONE_RETURN = Pattern.compile("(?<=})\r(?=\\s*\\{)");

  private final Writer writer;
  private final ImportedMemories memories;

  public Importer(Writer writer, Projects projects, SealingKey key) {
    this.writer = writer;
    this.memories = new ImportedMemories(projects, key);
  }

  private record Line(int number, ExportLine.Parsed parsed) {}

  /**
   * Imports a stream.
   *
   * @param size its length in bytes for the progress report, or 0 if that is unknown
   * @param fallback the project for lines that name neither one nor a path
   */
  public ImportReport run(
      Caller caller, InputStream in, long size, ProjectRef fallback, Progress progress)
      throws IOException {
    Tally tally = new Tally();
    LineReader reader = new LineReader(Utf16.toUtf8(in), MAX_LINE_BYTES);
    List<Line> batch = new ArrayList<>();
    long batchStart = 0;
    int number = 0;
    for (Optional<LineReader.Line> next = reader.next(); next.isPresent(); next = reader.next()) {
      if (next.get() instanceof LineReader.Line.Unreadable unreadable) {
        tally.fail(++number, unreadable.why());
      } else if (next.get() instanceof LineReader.Line.Text line) {
        for (String text : LONE_RETURN.split(line.text(), -1)) {
          parse(++number, text, tally).ifPresent(batch::add);
        }
      }
      if (batch.size() >= BATCH_LINES || reader.consumed() - batchStart >= BATCH_BYTES) {
        commit(caller, batch, fallback, tally);
        batchStart = reader.consumed();
        progress.report("Importing", batchStart, Math.max(size, batchStart + 1));
      }
    }
    commit(caller, batch, fallback, tally);
    progress.report("Importing", 1, 1);
    return tally.report();
  }

  private static Optional<Line> parse(int number, String text, Tally tally) {
    try {
      if (number == 1 && text.stripLeading().startsWith("[")) {
        throw Failure.invalid(
            "This is a JSON array. Give one object a line, as jq -c '.[]' writes them.");
      }
      return text.isBlank()
          ? Optional.empty()
          : Optional.of(new Line(number, ExportLine.read(text)));
    } catch (Failure e) {
      tally.fail(number, e);
      return Optional.empty();
    }
  }

  private void commit(Caller caller, List<Line> batch, ProjectRef fallback, Tally tally) {
    if (batch.isEmpty()) {
      return;
    }
    try {
      tally.warnings.addAll(
          writer.write(caller, change -> store(change, batch, fallback, tally)).warnings());
    } catch (Failure e) {
      throw new Failure(
          e.code(),
          "The import stopped before line "
              + batch.get(0).number()
              + "; importing again goes on from there. "
              + e.getMessage(),
          e);
    }
    batch.clear();
  }

  private int store(PendingChange change, List<Line> batch, ProjectRef fallback, Tally tally) {
    int stored = 0;
    for (Line line : batch) {
      try {
        ImportedMemories.Stored outcome =
            memories.store(change, line.parsed().draft(), line.parsed().project(), fallback);
        tally.effects.merge(outcome.effect(), 1, Integer::sum);
        tally.sealed += outcome.sealed() ? 1 : 0;
        stored += outcome.effect() == Outcome.Effect.UNCHANGED ? 0 : 1;
      } catch (Failure e) {
        if (e.code() == ErrorCode.UNAVAILABLE) {
          throw e;
        }
        tally.fail(line.number(), e);
      }
    }
    change.describe("Import " + Texts.count(stored, "memory", "memories"));
    return stored;
  }

  private static final class Tally {
    private final Map<Outcome.Effect, Integer> effects = new EnumMap<>(Outcome.Effect.class);
    private final TreeMap<Integer, String> problems = new TreeMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private int sealed;
    private int failed;

    void fail(int line, Failure why) {
      failed++;
      problems.put(line, Secrets.hide(why.getMessage()));
      if (problems.size() > MAX_PROBLEMS) {
        problems.pollLastEntry();
      }
    }

    ImportReport report() {
      return new ImportReport(
          effects.getOrDefault(Outcome.Effect.SAVED, 0),
          effects.getOrDefault(Outcome.Effect.REVISED, 0),
          effects.getOrDefault(Outcome.Effect.UNCHANGED, 0),
          sealed,
          failed,
          problems.entrySet().stream()
              .map(problem -> new ImportReport.Problem(problem.getKey(), problem.getValue()))
              .toList(),
          List.copyOf(warnings));
    }
  }
}
