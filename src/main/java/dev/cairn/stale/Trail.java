package dev.cairn.stale;

import org.jspecify.annotations.Nullable;

/**
 * Where a missing path went.
 *
 * @param to set if it moved
 * @param settled whether only another branch could tell a different story
 */
record Trail(End end, @Nullable String to, boolean settled) {
  static final Trail UNKNOWN = new Trail(End.UNKNOWN, null, false);

  enum End {
    MOVED,
    GONE,
    /** Nothing says that it should be here: it never was, or a sparse checkout leaves it out. */
    NOT_EXPECTED,
    UNKNOWN
  }

  static Trail movedTo(String path) {
    return new Trail(End.MOVED, path, false);
  }
}
