package dev.cairn.store.sql;

import dev.cairn.model.base.Failure;
import dev.cairn.model.folders.FileSnapshot;
import dev.cairn.model.folders.FileStat;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What each file held when Cairn last wrote or read it, by which an edit is told from Cairn's own
 * work.
 */
public final class KnownFileTable {
  private static final String SELECT =
      "SELECT location, number, hash, size, modified, problem FROM known_file WHERE ";

  private KnownFileTable() {}

  /**
   * One file.
   *
   * @param number the memory that lives there; 0 if none does
   * @param modified nanoseconds since the epoch
   * @param problem why these bytes could not be taken in
   */
  public record KnownFile(
      String location,
      long number,
      String hash,
      long size,
      long modified,
      @Nullable String problem) {
    public static KnownFile seen(
        String location, long number, FileSnapshot file, @Nullable String problem) {
      return new KnownFile(
          location, number, file.hash(), file.stat().size(), file.stat().modified(), problem);
    }

    /** Matches no file, so that the next scan tries again. */
    public static KnownFile unreadable(String location, long number, IOException fault) {
      return new KnownFile(location, number, "", -1, 0, Failure.io("read it", fault).getMessage());
    }

    public boolean has(FileStat stat) {
      return size == stat.size() && modified == stat.modified();
    }

    /** Whether bytes with this hash are what was written or taken in. */
    public boolean holds(String bytesHash) {
      return problem == null && hash.equals(bytesHash);
    }
  }

  public static Optional<KnownFile> get(Sql sql, String location) {
    return sql.first(SELECT + "location = ?", KnownFileTable::read, location);
  }

  /** Visits the files below a folder, given with its closing slash. */
  public static void forEach(Sql sql, String folder, Consumer<KnownFile> visitor) {
    sql.scan(
        SELECT + "location >= ? AND location < ?",
        row -> {
          visitor.accept(read(row));
          return true;
        },
        folder,
        folder.substring(0, folder.length() - 1) + '0');
  }

  public static List<KnownFile> withProblems(Sql sql) {
    return sql.list(SELECT + "problem IS NOT NULL ORDER BY location", KnownFileTable::read);
  }

  public static void put(Sql sql, KnownFile file) {
    sql.update(
        """
        INSERT INTO known_file (location, number, hash, size, modified, problem) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (location) DO UPDATE SET number = excluded.number, hash = excluded.hash,
          size = excluded.size, modified = excluded.modified, problem = excluded.problem
        """,
        file.location(),
        file.number(),
        file.hash(),
        file.size(),
        file.modified(),
        file.problem());
  }

  public static void remove(Sql sql, String location) {
    sql.update("DELETE FROM known_file WHERE location = ?", location);
  }

  private static KnownFile read(ResultSet row) throws SQLException {
    return new KnownFile(
        row.getString(1),
        row.getLong(2),
        row.getString(3),
        row.getLong(4),
        row.getLong(5),
        row.getString(6));
  }
}
