package dev.cairn.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cairn.access.AccessPolicy;
import dev.cairn.access.Caller;
import dev.cairn.base.Failure;
import dev.cairn.base.Progress;
import dev.cairn.change.Mirror;
import dev.cairn.format.ExportLine;
import dev.cairn.model.Memory;
import dev.cairn.store.Database;
import dev.cairn.store.Filter;
import dev.cairn.store.MemoryTable;
import dev.cairn.store.ProjectTable;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes memories as JSON Lines, from one snapshot. Sealed text stays masked. */
public final class Exporter {
  private final Database database;
  private final AccessPolicy policy;
  private final Mirror mirror;

  public Exporter(Database database, AccessPolicy policy, Mirror mirror) {
    this.database = database;
    this.policy = policy;
    this.mirror = mirror;
  }

  /**
   * Writes the memories within the filter, oldest first, and returns how many. Linked folders stay
   * out.
   */
  public int export(Caller caller, Filter filter, OutputStream out, Progress progress) {
    mirror.awaitRebuild();
    return database.read(
        sql -> {
          List<Long> numbers =
              MemoryTable.numbers(
                  sql, filter.and(Filter.LINKED.negate()).and(policy.readable(caller)));
          try {
            OutputStream buffered = new BufferedOutputStream(out);
            for (int i = 0; i < numbers.size(); i++) {
              Memory memory = MemoryTable.byNumber(sql, numbers.get(i)).orElseThrow();
              buffered.write(
                  (ExportLine.write(memory, ProjectTable.keyOf(sql, memory.space()).orElse(null))
                          + "\n")
                      .getBytes(UTF_8));
              progress.report("Exporting", i + 1, numbers.size());
            }
            buffered.flush();
          } catch (IOException e) {
            throw Failure.io("write the export", e);
          }
          return numbers.size();
        });
  }
}
