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
import java.util.List;
import java.util.Optional;

/**
 * The live memories that a filter admits at one revision, in the order of their numbers. Scores are
 * kept in arrays that run parallel to it; a position in those is a <em>slot</em>. Immutable once
 * made, and kept in columns, which a search can sweep without chasing references.
 */
final class Scope {
  private static final String COLUMNS =
      "m.number, e.length, e.headline_length, e.text_key, m.retired";

  private record Row(long number, int length, int headlineLength, long textKey, boolean retired) {}

  private final Filter filter;
  private final Revision revision;
  private final long[] numbers;
  private final int[] lengths;
  private final int[] headlineLengths;
  private final long[] textKeys;
  private final boolean[] retired;
  private int size;
  private long totalLength;

  private Scope(Filter filter, Revision revision, int capacity) {
    this.filter = filter;
    this.revision = revision;
    this.numbers = new long[capacity];
    this.lengths = new int[capacity];
    this.headlineLengths = new int[capacity];
    this.textKeys = new long[capacity];
    this.retired = new boolean[capacity];
  }

  static Scope read(Sql sql, Filter filter, Revision revision) {
    Filter live = Filter.LIVE.and(filter);
    List<Row> rows =
        sql.list(
            "SELECT "
                + COLUMNS
                + " FROM memory m CROSS JOIN search_entry e WHERE e.number = m.number AND "
                + live.condition(),
            Scope::row,
            live.parameters());
    return new Scope(live, revision, 0).with(revision, new BitSet(), rows);
  }

  /** This scope at a later revision of the same epoch. Reads only the rows that have changed. */
  Scope advance(Sql sql, Revision later) {
    BitSet changed = new BitSet();
    List<Row> admitted = new ArrayList<>();
    sql.scan(
        "SELECT "
            + COLUMNS
            + ", CASE WHEN "
            + filter.condition()
            + " THEN 1 ELSE 0 END"
            + " FROM memory m LEFT JOIN search_entry e ON e.number = m.number WHERE m.seq > ?",
        result -> {
          int slot = slotOf(result.getLong(1));
          if (slot >= 0) {
            changed.set(slot);
          }
          if (result.getBoolean(6)) {
            admitted.add(row(result));
          }
          return true;
        },
        filter.parameters(revision.seq()));
    return with(later, changed, admitted);
  }

  private static Row row(ResultSet result) throws SQLException {
    return new Row(
        result.getLong(1),
        result.getInt(2),
        result.getInt(3),
        result.getLong(4),
        result.getBoolean(5));
  }

  private Scope with(Revision later, BitSet dropped, List<Row> added) {
    added.sort((one, other) -> Long.compare(one.number(), other.number()));
    Scope next = new Scope(filter, later, size + added.size());
    int slot = 0;
    for (Row row : added) {
      for (; slot < size && numbers[slot] < row.number(); slot++) {
        copyUnless(dropped, slot, next);
      }
      next.append(row.number(), row.length(), row.headlineLength(), row.textKey(), row.retired());
    }
    for (; slot < size; slot++) {
      copyUnless(dropped, slot, next);
    }
    return next;
  }

  private void copyUnless(BitSet dropped, int slot, Scope next) {
    if (!dropped.get(slot)) {
      next.append(
          numbers[slot], lengths[slot], headlineLengths[slot], textKeys[slot], retired[slot]);
    }
  }

  private void append(
      long number, int length, int headlineLength, long textKey, boolean isRetired) {
    numbers[size] = number;
    lengths[size] = length;
    headlineLengths[size] = headlineLength;
    textKeys[size] = textKey;
    retired[size++] = isRetired;
    totalLength += length;
  }

  /** The memory's slot, or a negative number if it is outside this scope. */
  int slotOf(long number) {
    if (size == 0 || number < numbers[0] || number > numbers[size - 1]) {
      return -1;
    }
    // Numbers rise by at least one a slot, so few gaps leave few slots to search.
    int first = (int) Math.max(0, size - 1 - (numbers[size - 1] - number));
    int last = (int) Math.min(size - 1, number - numbers[0]);
    return first == last && numbers[last] == number
        ? last
        : Arrays.binarySearch(numbers, first, last + 1, number);
  }

  /** The memory in a slot. The database has the last word on whether the filter admits it. */
  Optional<Memory> load(Sql sql, int slot) {
    return MemoryTable.first(sql, Filter.number(numbers[slot]).and(filter));
  }

  long number(int slot) {
    return numbers[slot];
  }

  int length(int slot) {
    return lengths[slot];
  }

  int headlineLength(int slot) {
    return headlineLengths[slot];
  }

  long textKey(int slot) {
    return textKeys[slot];
  }

  boolean isRetired(int slot) {
    return retired[slot];
  }

  List<Long> textKeys() {
    List<Long> keys = new ArrayList<>(size);
    for (int slot = 0; slot < size; slot++) {
      keys.add(textKeys[slot]);
    }
    return keys;
  }

  float averageLength() {
    return totalLength == 0 ? 1 : (float) totalLength / size;
  }

  int size() {
    return size;
  }

  Filter filter() {
    return filter;
  }

  Revision revision() {
    return revision;
  }
}
