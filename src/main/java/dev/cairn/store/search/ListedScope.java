package dev.cairn.store.search;

import static dev.cairn.store.search.SnapshotBytes.take;

import dev.cairn.store.sql.Filter;
import dev.cairn.store.sql.Sql;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A {@link SearchScope} with a slot for each memory, kept in columns, which a search can sweep
 * without chasing references. A scope that only gains new memories appends them to the columns of
 * the one before, which never looks beyond its own size, so a save costs the same in a scope of any
 * size.
 */
final class ListedScope implements SearchScope {
  /** For the columns and {@link #buckets}. */
  private static final int BYTES_PER_MEMORY = 26;

  /** For the columns alone. */
  private static final int SAVED_BYTES_PER_MEMORY = 22;

  private static final int SPARE_SLOTS = 64;

  private record Row(long number, int length, int headlineLength, long textKey, boolean retired) {}

  private final Filter filter;
  private final int limit;
  private final long[] numbers;
  private final int[] lengths;
  private final byte[] headlineLengths;
  private final long[] textKeys;

  /** One for a retired memory, and else zero. Bytes are copied to and from a file at once. */
  private final byte[] retired;

  /** How many slots of the columns some scope has taken. */
  private final AtomicInteger taken;

  private int size;
  private long totalLength;

  /** Made when first needed. */
  private volatile @Nullable Buckets buckets;

  private ListedScope(Filter filter, int limit, int expected) {
    int capacity = expected + expected / 64 + SPARE_SLOTS;
    this.filter = filter;
    this.limit = limit;
    this.numbers = new long[capacity];
    this.lengths = new int[capacity];
    this.headlineLengths = new byte[capacity];
    this.textKeys = new long[capacity];
    this.retired = new byte[capacity];
    this.taken = new AtomicInteger(expected);
  }

  /** Shares the other's columns. */
  private ListedScope(ListedScope other) {
    this.filter = other.filter;
    this.limit = other.limit;
    this.numbers = other.numbers;
    this.lengths = other.lengths;
    this.headlineLengths = other.headlineLengths;
    this.textKeys = other.textKeys;
    this.retired = other.retired;
    this.taken = other.taken;
    this.size = other.size;
    this.totalLength = other.totalLength;
    this.buckets = other.buckets;
  }

  /** Empty if the filter admits more than {@code limit}. */
  static Optional<ListedScope> read(Sql sql, Filter live, int limit) {
    List<Row> rows = new ArrayList<>();
    sql.scan(
        SearchScope.members(live),
        result -> rows.add(row(result)) && rows.size() <= limit,
        live.parameters());
    return rows.size() > limit
        ? Optional.empty()
        : Optional.of(new ListedScope(live, limit, 0).with(new BitSet(), rows));
  }

  /** Reads what {@link #writeTo} wrote. The scope may grow without limit. */
  static ListedScope readFrom(ByteBuffer bytes, Filter live) {
    int size = bytes.getInt();
    ListedScope scope = new ListedScope(live, Integer.MAX_VALUE, size);
    scope.size = size;
    scope.totalLength = bytes.getLong();
    take(bytes, size * Long.BYTES).asLongBuffer().get(scope.numbers, 0, size);
    take(bytes, size * Long.BYTES).asLongBuffer().get(scope.textKeys, 0, size);
    take(bytes, size * Integer.BYTES).asIntBuffer().get(scope.lengths, 0, size);
    bytes.get(scope.headlineLengths, 0, size).get(scope.retired, 0, size);
    return scope;
  }

  void writeTo(ByteBuffer bytes) {
    bytes.putInt(size).putLong(totalLength);
    take(bytes, size * Long.BYTES).asLongBuffer().put(numbers, 0, size);
    take(bytes, size * Long.BYTES).asLongBuffer().put(textKeys, 0, size);
    take(bytes, size * Integer.BYTES).asIntBuffer().put(lengths, 0, size);
    bytes.put(headlineLengths, 0, size).put(retired, 0, size);
  }

  /** How many bytes {@link #writeTo} writes. */
  int savedBytes() {
    return Integer.BYTES + Long.BYTES + size * SAVED_BYTES_PER_MEMORY;
  }

  @Override
  public Optional<SearchScope> advance(Sql sql, long seq) {
    BitSet changed = new BitSet();
    List<Row> admitted = new ArrayList<>();
    sql.scan(
        SearchScope.changes(filter),
        result -> {
          int slot = slotOf(result.getLong(1));
          if (slot >= 0) {
            changed.set(slot);
          }
          if (result.getBoolean(6)) {
            admitted.add(row(result));
          }
          return admitted.size() <= limit;
        },
        filter.parameters(seq));
    if (changed.isEmpty() && admitted.isEmpty()) {
      return Optional.of(this);
    }
    return size - changed.cardinality() + admitted.size() > limit
        ? Optional.empty()
        : Optional.of(with(changed, admitted));
  }

  private static Row row(ResultSet result) throws SQLException {
    return new Row(
        result.getLong(1),
        result.getInt(2),
        result.getInt(3),
        result.getLong(4),
        result.getBoolean(5));
  }

  private ListedScope with(BitSet dropped, List<Row> added) {
    added.sort((one, other) -> Long.compare(one.number(), other.number()));
    int newSize = size - dropped.cardinality() + added.size();
    if (dropped.isEmpty()
        && (size == 0 || added.get(0).number() > numbers[size - 1])
        && newSize <= numbers.length
        && taken.compareAndSet(size, newSize)) {
      ListedScope longer = new ListedScope(this);
      added.forEach(longer::append);
      return longer;
    }
    ListedScope next = new ListedScope(filter, limit, newSize);
    next.totalLength = totalLength;
    for (int gone = dropped.nextSetBit(0); gone >= 0; gone = dropped.nextSetBit(gone + 1)) {
      next.totalLength -= lengths[gone];
    }
    int slot = 0;
    for (Row row : added) {
      int found = Arrays.binarySearch(numbers, slot, size, row.number());
      int before = found < 0 ? -found - 1 : found;
      copy(slot, before, dropped, next);
      next.append(row);
      slot = before;
    }
    copy(slot, size, dropped, next);
    return next;
  }

  /** Appends the slots of a range that are not dropped, leaving the total length to the caller. */
  private void copy(int from, int to, BitSet dropped, ListedScope next) {
    for (int start = dropped.nextClearBit(from); start < to; ) {
      int gap = dropped.nextSetBit(start);
      int count = (gap < 0 ? to : Math.min(gap, to)) - start;
      System.arraycopy(numbers, start, next.numbers, next.size, count);
      System.arraycopy(lengths, start, next.lengths, next.size, count);
      System.arraycopy(headlineLengths, start, next.headlineLengths, next.size, count);
      System.arraycopy(textKeys, start, next.textKeys, next.size, count);
      System.arraycopy(retired, start, next.retired, next.size, count);
      next.size += count;
      start = dropped.nextClearBit(start + count);
    }
  }

  private void append(Row row) {
    numbers[size] = row.number();
    lengths[size] = row.length();
    headlineLengths[size] = (byte) Math.min(row.headlineLength(), 0xff);
    textKeys[size] = row.textKey();
    retired[size++] = (byte) (row.retired() ? 1 : 0);
    totalLength += row.length();
  }

  @Override
  public int slotOf(long number) {
    if (size == 0 || number < numbers[0] || number > numbers[size - 1]) {
      return -1;
    }
    long guess = number - numbers[0];
    if (guess < size && numbers[(int) guess] == number) {
      return (int) guess;
    }
    Buckets known = buckets;
    if (known == null) {
      known = new Buckets(numbers, size);
      buckets = known;
    }
    return known.find(numbers, size, number);
  }

  /** Where each stretch of numbers starts, so that a look-up, made for every posting, reads few. */
  private static final class Buckets {
    private static final int SLOTS_PER_BUCKET = 2;

    private final int shift;

    /** The last bucket also has the slots that were appended after this was made. */
    private final int[] starts;

    Buckets(long[] numbers, int size) {
      long span = numbers[size - 1] - numbers[0];
      shift = Long.SIZE - Long.numberOfLeadingZeros(span / (size / SLOTS_PER_BUCKET + 1));
      starts = new int[(int) (span >> shift) + 1];
      for (int slot = 0, bucket = 0; slot < size; slot++) {
        while (bucket <= (numbers[slot] - numbers[0]) >> shift) {
          starts[bucket++] = slot;
        }
      }
    }

    int find(long[] numbers, int size, long number) {
      long bucket = (number - numbers[0]) >> shift;
      int last = starts.length - 1;
      return bucket < last
          ? Arrays.binarySearch(numbers, starts[(int) bucket], starts[(int) bucket + 1], number)
          : Arrays.binarySearch(numbers, starts[last], size, number);
    }
  }

  @Override
  public long number(int slot) {
    return numbers[slot];
  }

  @Override
  public int length(int slot) {
    return lengths[slot];
  }

  @Override
  public int headlineLength(int slot) {
    return headlineLengths[slot] & 0xff;
  }

  long textKey(int slot) {
    return textKeys[slot];
  }

  @Override
  public boolean isRetired(int slot) {
    return retired[slot] != 0;
  }

  @Override
  public float averageLength() {
    return totalLength == 0 ? 1 : (float) totalLength / size;
  }

  @Override
  public int slots() {
    return size;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Filter filter() {
    return filter;
  }

  @Override
  public long bytes() {
    return (long) BYTES_PER_MEMORY * numbers.length;
  }
}
