package dev.cairn.store.sql.postgres;

import dev.cairn.model.base.ErrorCode;
import dev.cairn.model.base.Failure;
import dev.cairn.store.sql.Database;
import dev.cairn.store.sql.ReentrantDatabase;
import dev.cairn.store.sql.Sql;
import dev.cairn.store.sql.TermIndex;
import dev.cairn.store.sql.VectorCache;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Database} that replicas share.
 *
 * <p>Every writer first locks the one row of {@code cairn_store}, and keeps it until it commits. So
 * changes become visible in the order of their numbers, and no follower can pass one that is yet to
 * appear, as it could if a sequence gave the numbers out.
 */
public final class PostgresDatabase extends ReentrantDatabase {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private static final String READING =
      "SET default_transaction_isolation = 'repeatable read'; SET default_transaction_read_only = on";

  /** Sorting is off so that a search for the nearest always walks its graph. */
  private static final String ASIDE =
      """
      SET default_transaction_isolation = 'read committed'; SET enable_sort = off;
      SET hnsw.iterative_scan = relaxed_order; SET hnsw.ef_search = 1000;
      SET hnsw.max_scan_tuples = 100000; SET hnsw.scan_mem_multiplier = 16
      """;

  /** A replica that hangs with a lock is thrown out, so that it cannot stop the others. */
  private static final String WRITING =
      "SET TRANSACTION ISOLATION LEVEL READ COMMITTED, READ WRITE; SET LOCAL idle_in_transaction_session_timeout = '45s'; ";

  private static final String LOCK = "SELECT format FROM cairn_store FOR UPDATE";

  private final PostgresUrl url;
  private final PostgresSchema schema;
  private final Pool pool;

  /** Apart from the others, so that a transaction which needs one can never starve itself. */
  private final Pool spare;

  /**
   * One writer at work and one ready at the lock. More would only take connections from readers.
   */
  private final Semaphore writers = new Semaphore(2, true);

  private PostgresDatabase(PostgresUrl url, PostgresSchema schema) {
    this.url = url;
    this.schema = schema;
    this.pool = new Pool(url, url.poolSize(), false, READING);
    this.spare = new Pool(url, url.poolSize() / 2 + 1, true, ASIDE);
  }

  /**
   * Opens the database, creating or migrating its tables as needed. Replicas may do so together.
   */
  public static PostgresDatabase open(PostgresUrl url) {
    return open(url, PostgresSchema.CURRENT);
  }

  static PostgresDatabase open(PostgresUrl url, PostgresSchema schema) {
    PostgresDatabase database = new PostgresDatabase(url, schema);
    try {
      database.pool.requireOwnSessions();
      if (!database.read(sql -> schema.isCurrent(sql, url))) {
        database.read(
            sql -> {
              sql.script(WRITING);
              schema.migrate(sql, url);
              return true;
            });
      }
      return database;
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
  }

  @Override
  public boolean isShared() {
    return true;
  }

  @Override
  public TermIndex termIndex() {
    return new PostgresTermIndex();
  }

  @Override
  public VectorCache vectorCache(Path cacheDirectory, String model) {
    return new PostgresVectorCache(this, model);
  }

  @Override
  public void eraseIndexResidue() {
    write(sql -> sql.update("DELETE FROM search_vector v WHERE " + PostgresVectorCache.UNUSED));
  }

  @Override
  protected <T extends @Nullable Object> T outermost(Purpose purpose, Function<Sql, T> work) {
    if (purpose == Purpose.READ) {
      return transact(purpose, work);
    }
    awaitTurn();
    try {
      return transact(purpose, work);
    } finally {
      writers.release();
    }
  }

  /**
   * While the server is away, each writer ahead takes a moment to learn so. Those behind do not
   * wait for them all.
   */
  private void awaitTurn() {
    try {
      for (long waited = 0; waited < PATIENCE.toSeconds(); waited++) {
        if (writers.tryAcquire(1, TimeUnit.SECONDS)) {
          return;
        }
        pool.requireReachable();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new Failure(
        ErrorCode.UNAVAILABLE,
        url + " is busy with other changes. Nothing was changed; try again.");
  }

  private <T extends @Nullable Object> T transact(Purpose purpose, Function<Sql, T> work) {
    Connection connection = pool.borrow();
    Sql sql = pool.sql(connection);
    try {
      if (purpose != Purpose.READ) {
        lock(connection, purpose);
      }
      T result = lend(sql, purpose, work);
      sql.flush();
      commit(connection, purpose);
      return result;
    } catch (SQLException e) {
      throw pool.translate(e);
    } finally {
      // The pool rolls back what was not committed.
      sql.close();
    }
  }

  /** Begins, locks and checks the format in one round trip. */
  private void lock(Connection connection, Purpose purpose) throws SQLException {
    String statements =
        WRITING + (purpose == Purpose.NOTE ? "SET LOCAL synchronous_commit = off; " : "") + LOCK;
    try (PreparedStatement statement = connection.prepareStatement(statements)) {
      boolean hasRows = statement.execute();
      while (!hasRows) {
        hasRows = statement.getMoreResults();
      }
      ResultSet row = statement.getResultSet();
      schema.requireUnchanged(row.next() ? row.getLong(1) : 0);
    }
  }

  private void commit(Connection connection, Purpose purpose) throws SQLException {
    try {
      connection.commit();
    } catch (SQLException e) {
      if (purpose != Purpose.READ && Pool.isLost(e)) {
        throw new Failure(
            ErrorCode.UNAVAILABLE,
            "The connection to "
                + url
                + " was lost while a change was being committed, so it may be stored or not. Look before you repeat it, or repeat it with the same idempotency key.",
            pool.translate(e));
      }
      throw e;
    }
  }

  /**
   * Runs statements that each commit by themselves, outside the thread's transaction and without
   * the writers' lock. It is for derived data, whose faults must not end that transaction.
   */
  <T extends @Nullable Object> T aside(Function<Sql, T> work) {
    Sql sql = spare.sql(spare.borrow());
    try {
      return work.apply(sql);
    } finally {
      sql.close();
    }
  }

  /** Takes a named lock among all replicas, unless one has it. */
  Optional<Lease> tryLease(String name) {
    return Lease.take(spare, url.schema().orElse("") + " " + name);
  }

  /** Gives the planner its statistics now, where autovacuum would take a minute. */
  @Override
  public void tidy() {
    aside(
        sql ->
            sql.update(
                "VACUUM (ANALYZE, SKIP_LOCKED, TRUNCATE false) memory, memory_version, change, facet, search_entry, search_term, search_vector, search_passage"));
  }

  /**
   * One table at a time, so that no reader can deadlock with it. Analysing replaces the planner's
   * samples.
   */
  @Override
  public void scrub() {
    for (String table :
        read(
            sql ->
                sql.texts(
                    "SELECT quote_ident(tablename) FROM pg_tables WHERE schemaname = current_schema() AND tableowner = current_user"))) {
      aside(sql -> sql.update("VACUUM (FULL, ANALYZE) " + table));
    }
  }

  @Override
  public boolean isWritable() {
    return true;
  }

  @Override
  public void close() {
    spare.close();
    pool.close();
  }

  @Override
  public String toString() {
    return url.toString();
  }
}
