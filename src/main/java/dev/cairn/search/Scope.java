package dev.cairn.search;

import dev.cairn.model.Memory;
import dev.cairn.store.Filter;
import dev.cairn.store.MemoryTable;
import dev.cairn.store.Revision;
import dev.cairn.store.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The live memories that a filter admits at one revision, in the order of their numbers. Scores are
 * kept in arrays that run parallel to it; a position in those is a <em>slot</em>. Immutable.
 */
final class Scope {
  private static final String COLUMNS =
      "m.number, e.length, e.headline_length, e.text_key, m.retired";

  /** As much of a memory as it takes to rank it. */
  record Entry(long number, int length, int headlineLength, long textKey, boolean retired) {}

  private final Filter filter;
  private final Revision revision;
  private final Entry[] entries;
  private final long[] numbers;
  private final int[] lengths;
  private final float averageLength;

  private Scope(Filter filter, Revision revision, List<Entry> unsorted) {
    this.filter = filter;
    this.revision = revision;
    this.entries = unsorted.toArray(new Entry[0]);
    Arrays.sort(entries, Comparator.comparingLong(Entry::number));
    this.numbers = new long[entries.length];
    this.lengths = new int[entries.length];
    long total = 0;
    for (int slot = 0; slot < entries.length; slot++) {
      numbers[slot] = entries[slot].number();
      lengths[slot] = entries[slot].length();
      total += lengths[slot];
    }
    this.averageLength = Math.max(1, (float) total / Math.max(1, entries.length));
  }

  static Scope read(Sql sql, Filter filter, Revision revision) {
    Filter live = Filter.LIVE.and(filter);
    return new Scope(
        live,
        revision,
        sql.list(
            "SELECT "
                + COLUMNS
                + " FROM memory m CROSS JOIN search_entry e WHERE e.number = m.number AND "
                + live.condition(),
            Scope::entry,
            live.parameters()));
  }

  /** This scope at a later revision of the same epoch. Reads only the rows that have changed. */
  Scope advance(Sql sql, Revision later) {
    BitSet changed = new BitSet();
    List<Entry> admitted = new ArrayList<>();
    sql.scan(
        "SELECT "
            + COLUMNS
            + ", CASE WHEN "
            + filter.condition()
            + " THEN 1 ELSE 0 END"
            + " FROM memory m LEFT JOIN search_entry e ON e.number = m.number WHERE m.seq > ?",
        row -> {
          int slot = slotOf(row.getLong(1));
          if (slot >= 0) {
            changed.set(slot);
          }
          return !row.getBoolean(6) || admitted.add(entry(row));
        },
        filter.parameters(revision.seq()));
    List<Entry> next = new ArrayList<>(entries.length + admitted.size());
    for (int slot = changed.nextClearBit(0);
        slot < entries.length;
        slot = changed.nextClearBit(slot + 1)) {
      next.add(entries[slot]);
    }
    next.addAll(admitted);
    return new Scope(filter, later, next);
  }

  private static Entry entry(ResultSet row) throws SQLException {
    return new Entry(
        row.getLong(1), row.getInt(2), row.getInt(3), row.getLong(4), row.getBoolean(5));
  }

  /** The memory's slot, or a negative number if it is outside this scope. */
  int slotOf(long number) {
    if (numbers.length == 0 || number < numbers[0]) {
      return -1;
    }
    // Numbers rise by at least one a slot; where they have no gaps, the first guess is right.
    int last = (int) Math.min(numbers.length - 1, number - numbers[0]);
    return numbers[last] == number ? last : Arrays.binarySearch(numbers, 0, last, number);
  }

  /** The memory in a slot. The database has the last word on whether the filter admits it. */
  Optional<Memory> load(Sql sql, int slot) {
    return MemoryTable.first(sql, Filter.number(numbers[slot]).and(filter));
  }

  Entry entry(int slot) {
    return entries[slot];
  }

  /** A memory's length as a multiple of the average. */
  float relativeLength(int slot) {
    return lengths[slot] / averageLength;
  }

  List<Long> textKeys() {
    List<Long> keys = new ArrayList<>(entries.length);
    for (Entry entry : entries) {
      keys.add(entry.textKey());
    }
    return keys;
  }

  int size() {
    return entries.length;
  }

  Filter filter() {
    return filter;
  }

  Revision revision() {
    return revision;
  }
}
