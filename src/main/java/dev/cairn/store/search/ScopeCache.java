package dev.cairn.store.search;

import dev.cairn.model.write.Revision;
import dev.cairn.store.sql.ChangeLog;
import dev.cairn.store.sql.Filter;
import dev.cairn.store.sql.Sql;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the scopes of the latest filters. A session asks for the same few again and again, and a
 * server has a few for each of its callers. Thread-safe.
 */
final class ScopeCache {
  /** These stay whatever their size and age. */
  private static final int ALWAYS_KEPT = 8;

  private static final long MAX_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 8, 512L << 20);

  /** For its filter and its place here. */
  private static final long ENTRY_BYTES = 4096;

  private static final Duration MAX_IDLE = Duration.ofMinutes(30);

  /** A scope, and the revision at which it holds. */
  record Dated(SearchScope scope, Revision revision) {
    /** Empty if the scope has to be read afresh. */
    Optional<SearchScope> at(Sql sql, Revision now) {
      if (revision.equals(now)) {
        return Optional.of(scope);
      }
      return revision.precedes(now) ? scope.advance(sql, revision.seq()) : Optional.empty();
    }
  }

  private record Entry(Dated dated, long bytes, long usedAt) {}

  private final int maxListed;
  private final @Nullable ScopeSnapshots snapshots;

  /** Least recently used first. */
  private final Map<Filter, Entry> recent = new LinkedHashMap<>(2 * ALWAYS_KEPT, 0.75f, true);

  private long bytes;

  /** A scope of more than {@code maxListed} memories is a {@link PagedScope}. */
  ScopeCache(int maxListed, @Nullable ScopeSnapshots snapshots) {
    this.snapshots = snapshots;
    this.maxListed = maxListed;
  }

  /** The scope as the given transaction sees it. */
  Dated of(Sql sql, Filter filter) {
    // Looked up before the first statement takes the snapshot, so that it is never ahead of that.
    Dated known = known(filter);
    Revision now = ChangeLog.revision(sql);
    SearchScope scope =
        Optional.ofNullable(known)
            .flatMap(earlier -> earlier.at(sql, now))
            .orElseGet(() -> load(sql, Filter.LIVE.and(filter), now));
    Dated current = new Dated(scope, now);
    keep(filter, current, known);
    return current;
  }

  synchronized void clear() {
    recent.clear();
    bytes = 0;
  }

  private SearchScope load(Sql sql, Filter live, Revision now) {
    if (snapshots == null) {
      return read(sql, live);
    }
    Optional<SearchScope> saved =
        snapshots
            .read(sql, live)
            .filter(
                dated ->
                    !ChangeLog.hasChanged(sql, dated.revision().seq(), ScopeSnapshots.WORTH_SAVING))
            .flatMap(dated -> dated.at(sql, now));
    SearchScope scope = saved.orElseGet(() -> read(sql, live));
    if (saved.isEmpty()
        && scope.size() >= ScopeSnapshots.WORTH_SAVING
        && scope instanceof ListedScope listed) {
      snapshots.write(sql, listed, now);
    }
    return scope;
  }

  private SearchScope read(Sql sql, Filter live) {
    return ListedScope.read(sql, live, maxListed)
        .map(SearchScope.class::cast)
        .orElseGet(() -> PagedScope.read(sql, live));
  }

  private synchronized @Nullable Dated known(Filter filter) {
    Entry entry = recent.get(filter);
    return entry == null ? null : entry.dated();
  }

  private synchronized void keep(Filter filter, Dated dated, @Nullable Dated startedFrom) {
    Entry rival = recent.get(filter);
    if (rival != null
        && !rival.dated().equals(startedFrom)
        && dated.revision().precedes(rival.dated().revision())) {
      return;
    }
    Entry entry = new Entry(dated, ENTRY_BYTES + dated.scope().bytes(), System.nanoTime());
    recent.put(filter, entry);
    bytes += entry.bytes() - (rival == null ? 0 : rival.bytes());
    for (Iterator<Entry> oldest = recent.values().iterator(); recent.size() > ALWAYS_KEPT; ) {
      Entry next = oldest.next();
      if (bytes <= MAX_BYTES && entry.usedAt() - next.usedAt() < MAX_IDLE.toNanos()) {
        break;
      }
      bytes -= next.bytes();
      oldest.remove();
    }
  }
}
