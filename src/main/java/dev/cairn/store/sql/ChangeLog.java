package dev.cairn.store.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.model.Authorship;
import dev.cairn.model.Memory;
import dev.cairn.model.MemoryPath;
import dev.cairn.model.Project;
import dev.cairn.model.base.Bytes;
import dev.cairn.model.base.Json;
import dev.cairn.model.write.ChangeAction;
import dev.cairn.model.write.Revision;
import dev.cairn.store.sql.Change.CardChange;
import dev.cairn.store.sql.Change.MemoryChange;
import dev.cairn.store.sql.Change.Position;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Every change in order, with each version that it made. It is the audit trail, the version history
 * and what followers read. The version before a change is the previous one of the same memory.
 */
public final class ChangeLog {
  private static final String EPOCH = "epoch";
  private static final String SYNC_CLIENT = "sync";
  private static final String MADE_BY = "made_by";
  private static final int BATCH_ENTRIES = 500;
  private static final int BATCH_CHARACTERS = 2_000_000;

  private ChangeLog() {}

  /** One version in a memory's history, with the change that made it. */
  public record Version(
      ChangeAction action, Authorship changed, Revision revision, Memory memory) {}

  /** The position of the latest change; 0 in a new store. */
  public static long head(Sql sql) {
    return sql.number("SELECT max(seq) FROM change");
  }

  public static Instant lastChangedAt(Sql sql) {
    return Instant.ofEpochSecond(sql.number("SELECT at FROM change ORDER BY seq DESC LIMIT 1"));
  }

  public static String epoch(Sql sql) {
    return StateTable.get(sql, EPOCH).orElseThrow();
  }

  public static Revision revision(Sql sql) {
    return sql.first(
            "SELECT value, (SELECT max(seq) FROM change) FROM state WHERE name = ?",
            row -> new Revision(row.getString(1), row.getLong(2)),
            EPOCH)
        .orElseThrow();
  }

  /** Whether at least so many memories have changed since a position. */
  public static boolean hasChanged(Sql sql, long seq, int memories) {
    return sql.number(
            "SELECT count(*) FROM (SELECT 1 FROM memory WHERE seq > ? LIMIT ?) AS changed",
            seq,
            memories)
        == memories;
  }

  public static void startEpoch(Sql sql) {
    StateTable.set(sql, EPOCH, Revision.newEpoch());
  }

  static void append(Sql sql, long seq, Authorship authorship, String summary) {
    sql.defer(
        "INSERT INTO change (seq, at, principal, client, summary) VALUES (?, ?, ?, ?, ?)",
        seq,
        authorship.at(),
        authorship.by(),
        authorship.client(),
        summary);
  }

  static void appendVersion(
      Sql sql,
      long seq,
      int position,
      ChangeAction action,
      Memory memory,
      FileContentSource fileContentSource) {
    sql.defer(
        """
        INSERT INTO memory_version
          (number, version, seq, position, action, path, deleted, linked, attributes, title, body, source)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        """,
        memory.number(),
        memory.version(),
        seq,
        position,
        action,
        memory.path().value(),
        memory.deleted(),
        fileContentSource instanceof FileContentSource.Linked,
        MemoryRows.attributes(memory),
        memory.content().title(),
        memory.content().body(),
        source(fileContentSource));
  }

  static void appendCard(
      Sql sql, long seq, int position, Project project, FileContentSource fileContentSource) {
    sql.update(
        "INSERT INTO project_version (seq, position, project, folder_before, card, source) VALUES (?, ?, ?, ?, ?, ?)",
        seq,
        position,
        project.id(),
        ProjectTable.byId(sql, project.id()).map(Project::folder).orElse(null),
        ProjectRows.card(project),
        source(fileContentSource));
  }

  /**
   * The next whole changes after {@code seq}, as many as fit a bounded batch. From one position, a
   * later call never returns fewer than an earlier one did.
   */
  public static List<Change> after(Sql sql, long seq) {
    List<Change> changes = new ArrayList<>();
    long[] entriesAndCharacters = new long[2];
    sql.scan(
        "SELECT seq, at, principal, client, summary FROM change WHERE seq > ? ORDER BY seq LIMIT "
            + BATCH_ENTRIES,
        row -> {
          long at = row.getLong(1);
          Change change =
              new Change(at, stamp(row, 2), row.getString(5), cards(sql, at), memories(sql, at));
          changes.add(change);
          entriesAndCharacters[0] += Math.max(1, change.memories().size());
          for (MemoryChange memory : change.memories()) {
            entriesAndCharacters[1] += memory.after().content().body().length();
          }
          return entriesAndCharacters[0] < BATCH_ENTRIES
              && entriesAndCharacters[1] < BATCH_CHARACTERS;
        },
        seq);
    return changes;
  }

  /** Up to {@code limit} of a memory's versions below {@code belowVersion}, newest first. */
  public static List<Version> history(Sql sql, long number, int belowVersion, int limit) {
    String epoch = epoch(sql);
    return sql.list(
        "SELECT "
            + MemoryRows.COLUMNS
            + ", v.action, c.seq, c.at, c.principal, c.client"
            + " FROM memory_version v JOIN change c ON c.seq = v.seq"
            + " WHERE v.number = ? AND v.version < ? ORDER BY v.version DESC LIMIT ?",
        row ->
            new Version(
                MemoryRows.constant(ChangeAction.class, row.getString(MemoryRows.NEXT_COLUMN)),
                credited(stamp(row, MemoryRows.NEXT_COLUMN + 2), row.getString("attributes")),
                new Revision(epoch, row.getLong(MemoryRows.NEXT_COLUMN + 1)),
                MemoryRows.read(row)),
        number,
        belowVersion,
        limit);
  }

  /**
   * The stamp of a change, under the name of whoever made one of its versions. Sync runs as the
   * store's owner, and brings many people's versions in one change.
   *
   * @param attributes that column of the version
   */
  public static Authorship credited(Authorship change, String attributes) {
    if (!SYNC_CLIENT.equals(change.client())) {
      return change;
    }
    JsonNode json = Json.parse(attributes);
    return new Authorship(
        change.at(), json.path(MADE_BY).asText(json.path("updated_by").asText()), change.client());
  }

  /** Records who made a version that sync has just stored, where that is not its last editor. */
  public static void credit(Sql sql, Memory version, String name) {
    if (!name.equals(version.updated().by())) {
      sql.update(
          "UPDATE memory_version SET attributes = ? WHERE number = ? AND version = ?",
          Json.write(((ObjectNode) Json.parse(MemoryRows.attributes(version))).put(MADE_BY, name)),
          version.number(),
          version.version());
    }
  }

  /** A memory as it was once the change at a position had been made. */
  public static Optional<Memory> versionAt(Sql sql, long number, long seq) {
    return sql.first(
        "SELECT "
            + MemoryRows.COLUMNS
            + " FROM memory_version v WHERE v.number = ? AND v.seq <= ? ORDER BY v.version DESC LIMIT 1",
        MemoryRows::read,
        number,
        seq);
  }

  /** The first memories that one change touched. */
  public static List<Long> numbersAt(Sql sql, long seq, int limit) {
    return sql.list(
        "SELECT number FROM memory_version WHERE seq = ? ORDER BY position LIMIT ?",
        row -> row.getLong(1),
        seq,
        limit);
  }

  public static Optional<Memory> version(Sql sql, long number, int version) {
    return sql.first(
        "SELECT "
            + MemoryRows.COLUMNS
            + " FROM memory_version v WHERE v.number = ? AND v.version = ?",
        MemoryRows::read,
        number,
        version);
  }

  /** Where the file of that version gets its bytes. */
  public static FileContentSource backing(Sql sql, Memory memory) {
    return sql.first(
            "SELECT linked, source FROM memory_version WHERE number = ? AND version = ?",
            row -> backing(row.getBoolean(1), row.getBytes(2)),
            memory.number(),
            memory.version())
        .orElseThrow();
  }

  /** Where the file of a project's present card gets its bytes. */
  public static FileContentSource backing(Sql sql, Project project) {
    return sql.first(
            "SELECT v.source FROM project p JOIN project_version v ON v.seq = p.seq AND v.project = p.id WHERE p.id = ? ORDER BY v.position DESC",
            row -> backing(false, row.getBytes(1)),
            project.id())
        .orElseThrow();
  }

  private static List<CardChange> cards(Sql sql, long seq) {
    return sql.list(
        "SELECT card, source, folder_before FROM project_version WHERE seq = ? ORDER BY position",
        row ->
            new CardChange(
                row.getString(3), ProjectRows.read(row), backing(false, row.getBytes(2))),
        seq);
  }

  private static List<MemoryChange> memories(Sql sql, long seq) {
    return sql.list(
        "SELECT "
            + MemoryRows.COLUMNS
            + ", v.action, v.linked, v.source FROM memory_version v WHERE v.seq = ? ORDER BY v.position",
        row -> {
          Memory after = MemoryRows.read(row);
          ChangeAction action =
              MemoryRows.constant(ChangeAction.class, row.getString(MemoryRows.NEXT_COLUMN));
          FileContentSource fileContentSource =
              backing(
                  row.getBoolean(MemoryRows.NEXT_COLUMN + 1),
                  row.getBytes(MemoryRows.NEXT_COLUMN + 2));
          return new MemoryChange(
              action,
              action == ChangeAction.CREATED ? null : positionBefore(sql, after),
              after,
              fileContentSource);
        },
        seq);
  }

  private static Position positionBefore(Sql sql, Memory memory) {
    return sql.first(
            "SELECT path, deleted, linked FROM memory_version WHERE number = ? AND version < ? ORDER BY version DESC LIMIT 1",
            row ->
                new Position(
                    new MemoryPath(row.getString(1)), row.getBoolean(2), row.getBoolean(3)),
            memory.number(),
            memory.version())
        .orElseThrow();
  }

  private static Authorship stamp(ResultSet row, int column) throws SQLException {
    return new Authorship(
        Instant.ofEpochSecond(row.getLong(column)),
        row.getString(column + 1),
        row.getString(column + 2));
  }

  private static FileContentSource backing(boolean linked, byte @Nullable [] source) {
    return linked
        ? FileContentSource.LINKED
        : source == null
            ? FileContentSource.RENDERED
            : new FileContentSource.Verbatim(Bytes.wrap(source));
  }

  private static byte @Nullable [] source(FileContentSource fileContentSource) {
    return fileContentSource instanceof FileContentSource.Verbatim verbatim
        ? verbatim.bytes().array()
        : null;
  }
}
