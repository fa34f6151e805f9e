package dev.cairn.store.search;

import dev.cairn.store.sql.Database;
import dev.cairn.store.sql.sqlite.SqliteVectorCache;
import java.nio.file.Path;

/** What the indexes still hold of texts that no memory has any longer. */
public final class IndexResidue {

  private IndexResidue() {}

  /** Removes it, for every model, whether or not search by meaning is on. */
  public static void erase(Database database, Path cacheDirectory) {
    database.eraseIndexResidue();
    // A store that has moved to a shared database may have left this cache behind.
    SqliteVectorCache.eraseUnused(
        cacheDirectory,
        () ->
            database.read(
                sql -> sql.list("SELECT text_key FROM search_entry", row -> row.getLong(1))));
    VectorSnapshot.delete(cacheDirectory);
    new ScopeSnapshots(cacheDirectory).deleteAll();
  }
}
