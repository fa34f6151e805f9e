package dev.cairn.search;

import dev.cairn.store.ChangeLog;
import dev.cairn.store.Filter;
import dev.cairn.store.Revision;
import dev.cairn.store.Sql;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the scopes of the latest filters, since a session asks for the same few again and again.
 */
final class Scopes {
  private static final int CAPACITY = 8;

  /** Least recently used first. */
  private final Map<Filter, Scope> recent = new LinkedHashMap<>(2 * CAPACITY, 0.75f, true);

  /** The scope as the given transaction sees it. */
  Scope of(Sql sql, Filter filter) {
    Revision now = ChangeLog.revision(sql);
    Scope known = known(filter);
    if (known != null && known.revision().equals(now)) {
      return known;
    }
    boolean behind =
        known != null
            && known.revision().epoch().equals(now.epoch())
            && known.revision().seq() < now.seq();
    Scope scope = known != null && behind ? known.advance(sql, now) : Scope.read(sql, filter, now);
    keep(filter, scope);
    return scope;
  }

  private synchronized @Nullable Scope known(Filter filter) {
    return recent.get(filter);
  }

  private synchronized void keep(Filter filter, Scope scope) {
    recent.put(filter, scope);
    if (recent.size() > CAPACITY) {
      recent.remove(recent.keySet().iterator().next());
    }
  }
}
