package dev.cairn.store.sql.sqlite;

import static java.util.Objects.requireNonNullElse;

import dev.cairn.model.base.ErrorCode;
import dev.cairn.model.base.Failure;
import dev.cairn.model.base.Threads;
import dev.cairn.store.sql.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.core.Codes;
import org.sqlite.jdbc4.JDBC4Connection;

/** Opens SQLite files, and turns SQLite's errors into failures that say what to do. */
public final class SqliteConnections {
  private static final int BUSY_TIMEOUT_MILLIS = 15_000;
  private static final int CHECKPOINT_ATTEMPTS = 3;

  private SqliteConnections() {}

  /**
   * Starts what the driver does before its first connection, on another thread. It builds a date
   * format, which loads the JDK's locale data and takes as long as loading SQLite itself.
   */
  public static void prepare() {
    Threads.inBackground("cairn-prepare", () -> new SQLiteConfig().toProperties());
  }

  /** Opens a file, creating it if need be. The caller closes the result. */
  public static Sql open(Path file) {
    return open(file, "");
  }

  /**
   * Opens a file that cannot be written. WAL mode needs its shared index even to read; where no
   * writer has left one, nobody is writing, and the file can be taken as it stands.
   */
  public static Sql openReadOnly(Path file) {
    return open(
        file,
        Files.exists(file.resolveSibling(file.getFileName() + "-shm"))
            ? "?mode=ro"
            : "?immutable=1");
  }

  /**
   * Opens a file as it stands, on a disk too full for WAL mode's shared index. It sees no later
   * change, and is right only while the log is empty.
   */
  static Sql openWithoutLog(Path file) {
    return open(file, "?immutable=1");
  }

  /** Whether the failure means that there was no room for the shared index. */
  static boolean isCramped(Failure failure) {
    return failure.getCause() instanceof SQLiteException error
        && (error.getResultCode() == SQLiteErrorCode.SQLITE_IOERR_SHMSIZE
            || error.getResultCode() == SQLiteErrorCode.SQLITE_IOERR_SHMOPEN);
  }

  private static Sql open(Path file, String options) {
    String uri = "file:" + file.toAbsolutePath().toUri().getRawPath() + options;
    Properties properties = new Properties();
    properties.setProperty("busy_timeout", Integer.toString(BUSY_TIMEOUT_MILLIS));
    // A quarter of the default, in KiB: each connection has its own, and the system caches the file
    // anyway.
    properties.setProperty("cache_size", "-500");
    // Otherwise the driver matches a pattern against every statement, and queries after inserts.
    properties.setProperty("jdbc.get_generated_keys", "false");
    loadLibrary();
    try {
      Sql sql =
          new Sql(
              new JDBC4Connection("jdbc:sqlite:" + uri, uri, properties),
              new SqliteDialect(),
              error -> translate(file, error));
      // On macOS a plain sync leaves data in the drive's cache. Other systems ignore this.
      sql.script("PRAGMA fullfsync = ON");
      return sql;
    } catch (SQLException e) {
      throw translate(file, e);
    }
  }

  /** A connection would do this too, but only after waiting for what {@link #prepare} started. */
  private static void loadLibrary() {
    try {
      SQLiteJDBCLoader.initialize();
    } catch (Exception e) {
      throw new Failure(
          ErrorCode.UNAVAILABLE, "Cannot load SQLite's native library on this system.", e);
    }
  }

  /**
   * Rewrites a file without its free space, and empties its log. Other connections may stay open.
   */
  public static void scrub(Path file) {
    Sql sql = open(file);
    try {
      sql.script("VACUUM");
      for (int attempt = 1; sql.number("PRAGMA wal_checkpoint(TRUNCATE)") != 0; attempt++) {
        if (attempt == CHECKPOINT_ATTEMPTS) {
          throw new Failure(
              ErrorCode.UNAVAILABLE,
              "Another program is in the middle of reading "
                  + file
                  + ", so its log still holds what was deleted. Let that finish, then run this again.");
        }
        // A checkpoint waits for readers, but not for another checkpoint.
        LockSupport.parkNanos(Duration.ofMillis(250).toNanos());
      }
    } finally {
      sql.close();
    }
  }

  /** What differs once another file has taken the path. Null while there is none. */
  public static @Nullable Object identityOf(Path file) {
    try {
      return requireNonNullElse(
          Files.readAttributes(file, BasicFileAttributes.class).fileKey(), file);
    } catch (IOException e) {
      return null;
    }
  }

  /** Copies one moment of a database into a new file, while others write, or off a full disk. */
  public static void snapshot(Path file, Path copy) {
    try {
      copyAndClose(Files.isWritable(file) ? open(file) : openReadOnly(file), copy);
    } catch (Failure e) {
      if (!isReadableWithoutLog(file, e)) {
        throw e;
      }
      copyAndClose(openWithoutLog(file), copy);
    }
  }

  /** Whether only the lack of room for the shared index keeps a file from being read whole. */
  static boolean isReadableWithoutLog(Path file, Failure failure) {
    return isCramped(failure) && Path.of(file + "-wal").toFile().length() == 0;
  }

  private static void copyAndClose(Sql sql, Path copy) {
    try {
      sql.update("VACUUM INTO ?", copy.toString());
    } finally {
      sql.close();
    }
  }

  /** Whether the failure means that the file's bytes are not a sound database. */
  public static boolean isDamage(Failure failure) {
    return failure.getCause() instanceof SQLiteException error && isDamage(primaryCode(error));
  }

  /** Reads the whole file to see whether it is a sound database. */
  public static boolean isDamaged(Path file) {
    try {
      Sql sql = open(file);
      try {
        return !sql.texts("PRAGMA integrity_check(1)").equals(List.of("ok"));
      } finally {
        sql.close();
      }
    } catch (Failure e) {
      if (isDamage(e) || isCramped(e)) {
        return isDamage(e);
      }
      throw e;
    }
  }

  private static boolean isDamage(int code) {
    return code == Codes.SQLITE_CORRUPT || code == SQLiteErrorCode.SQLITE_NOTADB.code;
  }

  private static int primaryCode(SQLiteException error) {
    return error.getResultCode().code & 0xff;
  }

  private static RuntimeException translate(Path file, SQLException error) {
    int code = error instanceof SQLiteException sqlite ? primaryCode(sqlite) : 0;
    String message =
        switch (SQLiteErrorCode.getErrorCode(code)) {
          case SQLITE_FULL -> full(file);
          case SQLITE_READONLY, SQLITE_PERM -> readOnly(file);
          case SQLITE_BUSY, SQLITE_LOCKED ->
              "Another program has kept " + file + " locked. Nothing was changed; try again.";
          case SQLITE_CANTOPEN ->
              "Cannot open "
                  + file
                  + ". Check that its folder exists, can be written and has free space.";
          case SQLITE_IOERR ->
              "The disk failed to read or write "
                  + file
                  + "; it may be full or read-only. Nothing was changed.";
          case SQLITE_CORRUPT, SQLITE_NOTADB ->
              file
                  + " is damaged. Try again: Cairn sets it aside, and makes it again from the Markdown. If this stays, run 'cairn rebuild'.";
          default -> "";
        };
    return message.isEmpty()
        ? new IllegalStateException(error)
        : new Failure(ErrorCode.UNAVAILABLE, message, error);
  }

  static String full(Path file) {
    return "The disk that holds "
        + file
        + " is full. Nothing was changed; free some space and try again.";
  }

  static String readOnly(Path file) {
    return "The store at "
        + file.getParent()
        + " is read-only. Nothing was changed; make it writable, or point CAIRN_HOME elsewhere.";
  }
}
