package dev.cairn.store.sql.sqlite;

import dev.cairn.model.base.DurableFiles;
import dev.cairn.model.base.ErrorCode;
import dev.cairn.model.base.Failure;
import dev.cairn.model.base.ProcessLock;
import dev.cairn.store.sql.Database;
import dev.cairn.store.sql.ReentrantDatabase;
import dev.cairn.store.sql.Sql;
import dev.cairn.store.sql.TermIndex;
import dev.cairn.store.sql.VectorCache;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The embedded {@link Database}.
 *
 * <p>Writers queue on a {@link ProcessLock} before SQLite's own lock, whose waiters sleep and
 * retry: there, an import that commits batch after batch would starve every agent.
 */
public final class SqliteDatabase extends ReentrantDatabase {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  /** Merging rewrites the whole index, so a few segments may stay. */
  private static final int MAX_TIDY_SEGMENTS = 4;

  private final Path file;
  private final SqliteSchema schema;
  private final boolean writable;
  private final ProcessLock writeLock;
  private final Deque<Sql> idle = new ConcurrentLinkedDeque<>();

  private volatile boolean closed;
  private volatile boolean metDamage;

  /** Whether it was opened for reading alone, because the disk was full. */
  private boolean cramped;

  private @Nullable Object identity;

  private SqliteDatabase(Path file, SqliteSchema schema) {
    this.file = file;
    this.schema = schema;
    this.writable =
        Files.isWritable(DurableFiles.parent(file))
            && (Files.isWritable(file) || !Files.exists(file));
    this.writeLock = writeLock(file);
  }

  /** What every writer of the file holds. */
  public static ProcessLock writeLock(Path file) {
    return new ProcessLock(file.resolveSibling("locks").resolve("write.lock"));
  }

  /** Opens the database in an existing directory, creating or migrating it as needed. */
  public static SqliteDatabase open(Path file) {
    return open(file, SqliteSchema.CURRENT);
  }

  /** The same for a database with other tables. Script N makes format N from the one before. */
  public static SqliteDatabase open(Path file, List<Supplier<String>> scripts) {
    return open(file, SqliteSchema.of(scripts));
  }

  static SqliteDatabase open(Path file, SqliteSchema schema) {
    SqliteDatabase database = new SqliteDatabase(file, schema);
    try {
      // Before the first connection, or that could lead to a file that has just been set aside.
      database.identity = SqliteConnections.identityOf(file);
      if (database.identity == null || !database.isCurrent()) {
        database.migrate();
      }
      return database;
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
  }

  private boolean isCurrent() {
    try {
      return read(sql -> schema.isCurrent(sql, file));
    } catch (Failure e) {
      if (!SqliteConnections.isReadableWithoutLog(file, e)) {
        throw e;
      }
      cramped = true;
      closeIdle();
      return read(sql -> schema.isCurrent(sql, file));
    }
  }

  private void migrate() {
    requireWritable();
    try (ProcessLock.Held held = writeLock.acquire(PATIENCE)) {
      closeIdle();
      Sql sql = SqliteConnections.open(file);
      identity = SqliteConnections.identityOf(file);
      try {
        if (!schema.isCurrent(sql, file)) {
          schema.migrate(sql, file);
        }
      } finally {
        sql.close();
      }
    }
  }

  @Override
  protected <T extends @Nullable Object> T outermost(Purpose purpose, Function<Sql, T> work) {
    if (purpose == Purpose.READ) {
      return transact(purpose, work);
    }
    requireWritable();
    try (ProcessLock.Held held = writeLock.acquire(PATIENCE)) {
      if (isReplaced()) {
        throw new Failure(
            ErrorCode.UNAVAILABLE,
            file + " was removed or replaced while in use. Nothing was changed; try again.");
      }
      return transact(purpose, work);
    }
  }

  private <T extends @Nullable Object> T transact(Purpose purpose, Function<Sql, T> work) {
    Sql sql = borrow();
    boolean committed = false;
    try {
      if (purpose == Purpose.READ) {
        sql.update("BEGIN");
      } else {
        // Not a cached statement: SQLite applies this pragma when it prepares it.
        sql.script(
            purpose == Purpose.WRITE ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
        sql.update("BEGIN IMMEDIATE");
        schema.requireUnchanged(sql);
      }
      T result = lend(sql, purpose, work);
      sql.update("COMMIT");
      committed = true;
      return result;
    } catch (Failure e) {
      if (SqliteConnections.isDamage(e)) {
        metDamage = true;
      }
      throw e;
    } finally {
      if ((committed || rolledBack(sql)) && !closed) {
        idle.push(sql);
      } else {
        sql.close();
      }
    }
  }

  /** False if SQLite had already ended the transaction, as it does on a full disk. */
  private static boolean rolledBack(Sql sql) {
    try {
      sql.update("ROLLBACK");
      return true;
    } catch (RuntimeException e) {
      return false;
    }
  }

  private Sql borrow() {
    Sql pooled = idle.poll();
    if (pooled != null) {
      return pooled;
    }
    if (identity != null && isReplaced()) {
      throw new Failure(
          ErrorCode.UNAVAILABLE, file + " was removed or replaced while in use. Try again.");
    }
    if (cramped) {
      return SqliteConnections.openWithoutLog(file);
    }
    return writable ? SqliteConnections.open(file) : SqliteConnections.openReadOnly(file);
  }

  private void requireWritable() {
    if (!isWritable()) {
      throw new Failure(
          ErrorCode.UNAVAILABLE,
          cramped ? SqliteConnections.full(file) : SqliteConnections.readOnly(file));
    }
  }

  @Override
  public boolean mustReopen() {
    return metDamage || isReplaced() || (cramped && hasRoom());
  }

  private boolean hasRoom() {
    try (SqliteDatabase again = open(file, schema)) {
      return !again.cramped;
    } catch (Failure e) {
      return true;
    }
  }

  /**
   * Whether the path no longer leads to the file that was opened. SQLite would go on committing to
   * the unlinked file, and those writes would vanish with the process.
   */
  private boolean isReplaced() {
    return !Objects.equals(identity, SqliteConnections.identityOf(file));
  }

  @Override
  public boolean isShared() {
    return false;
  }

  @Override
  public TermIndex termIndex() {
    return new Fts5Index();
  }

  @Override
  public VectorCache vectorCache(Path cacheDirectory, String model) {
    return SqliteVectorCache.in(cacheDirectory, model);
  }

  /** FTS5 only marks a row as deleted, and keeps its words until their segment is merged. */
  @Override
  public void eraseIndexResidue() {
    mergeSegments();
  }

  /** A bulk write leaves the keyword index in many segments, and a look-up visits each. */
  @Override
  public void tidy() {
    if (read(sql -> sql.number("SELECT count(DISTINCT segid) FROM search_term_idx"))
        > MAX_TIDY_SEGMENTS) {
      mergeSegments();
    }
  }

  private void mergeSegments() {
    write(sql -> sql.update("INSERT INTO search_term (search_term) VALUES ('optimize')"));
  }

  @Override
  public void scrub() {
    requireWritable();
    try (ProcessLock.Held held = writeLock.acquire(PATIENCE)) {
      SqliteConnections.scrub(file);
    }
  }

  @Override
  public boolean isWritable() {
    return writable && !cramped;
  }

  @Override
  public void close() {
    closed = true;
    closeIdle();
  }

  private void closeIdle() {
    for (Sql sql = idle.poll(); sql != null; sql = idle.poll()) {
      sql.close();
    }
  }
}
