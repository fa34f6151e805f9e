package dev.cairn.store.search;

import dev.cairn.store.sql.Filter;
import dev.cairn.store.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link SearchScope} too wide to list, at two bytes a memory. It has pages of consecutive
 * numbers, so a change copies one page and shares the rest. It holds no vectors: the database finds
 * the nearest.
 */
final class PagedScope implements SearchScope {
  private static final int PAGE_BITS = 10;
  private static final int PAGE_SIZE = 1 << PAGE_BITS;

  /**
   * A cell has the length on a logarithmic scale, the headline's length, and this. Zero is no
   * memory.
   */
  private static final int RETIRED = 1 << 15;

  private static final int MAX_HEADLINE_LENGTH = 127;

  /** Lengths come out within 3%, which BM25 does not notice. */
  private static final double STEPS_PER_E = 17;

  private static final int[] LENGTHS =
      IntStream.range(0, 256)
          .map(step -> step == 0 ? 0 : (int) Math.round(Math.expm1((step - 1) / STEPS_PER_E)))
          .toArray();

  private final Filter filter;
  private final long[] pageNumbers;
  private final char[][] pages;
  private final int size;
  private final long totalLength;

  /** Made when first needed. */
  private volatile @Nullable List<Long> sample;

  private PagedScope(
      Filter filter, long[] pageNumbers, char[][] pages, int size, long totalLength) {
    this.filter = filter;
    this.pageNumbers = pageNumbers;
    this.pages = pages;
    this.size = size;
    this.totalLength = totalLength;
  }

  static SearchScope read(Sql sql, Filter live) {
    Editor editor = new PagedScope(live, new long[0], new char[0][], 0, 0).new Editor();
    sql.scan(
        SearchScope.members(live), row -> editor.set(row.getLong(1), cell(row)), live.parameters());
    return editor.result();
  }

  @Override
  public Optional<SearchScope> advance(Sql sql, long seq) {
    Editor editor = new Editor();
    sql.scan(
        SearchScope.changes(filter),
        row -> editor.set(row.getLong(1), row.getBoolean(6) ? cell(row) : 0),
        filter.parameters(seq));
    return Optional.of(editor.result());
  }

  private static char cell(ResultSet row) throws SQLException {
    int step =
        (int) Math.min(LENGTHS.length - 1, 1 + Math.round(STEPS_PER_E * Math.log1p(row.getInt(2))));
    return (char)
        (step
            | Math.min(MAX_HEADLINE_LENGTH, row.getInt(3)) << Byte.SIZE
            | (row.getBoolean(5) ? RETIRED : 0));
  }

  /** Collects changes to copies of the pages that they touch. */
  private final class Editor {
    private final Map<Long, char[]> edited = new HashMap<>();
    private int newSize = size;
    private long newLength = totalLength;

    boolean set(long number, char cell) {
      if (cell != 0 || slotOf(number) >= 0) {
        char[] page = edited.computeIfAbsent(number >> PAGE_BITS, this::copy);
        int at = (int) (number & (PAGE_SIZE - 1));
        newSize += Integer.signum(cell) - Integer.signum(page[at]);
        newLength += LENGTHS[cell & 0xff] - LENGTHS[page[at] & 0xff];
        page[at] = cell;
      }
      return true;
    }

    private char[] copy(long pageNumber) {
      int page = Arrays.binarySearch(pageNumbers, pageNumber);
      return page < 0 ? new char[PAGE_SIZE] : pages[page].clone();
    }

    PagedScope result() {
      if (edited.isEmpty()) {
        return PagedScope.this;
      }
      Map<Long, char[]> all = new TreeMap<>(edited);
      for (int page = 0; page < pages.length; page++) {
        all.putIfAbsent(pageNumbers[page], pages[page]);
      }
      return new PagedScope(
          filter,
          all.keySet().stream().mapToLong(Long::longValue).toArray(),
          all.values().toArray(char[][]::new),
          newSize,
          newLength);
    }
  }

  /** As {@link ScopeSample#of}. */
  List<Long> sample() {
    List<Long> known = sample;
    if (known == null) {
      known = List.copyOf(ScopeSample.of(this));
      sample = known;
    }
    return known;
  }

  List<Long> newest(int count) {
    List<Long> newest = new ArrayList<>();
    for (int slot = slots() - 1; slot >= 0 && newest.size() < count; slot--) {
      if (cellAt(slot) != 0) {
        newest.add(number(slot));
      }
    }
    return newest;
  }

  private char cellAt(int slot) {
    return pages[slot >> PAGE_BITS][slot & (PAGE_SIZE - 1)];
  }

  @Override
  public int slotOf(long number) {
    if (pages.length == 0) {
      return -1;
    }
    // Pages rarely have gaps between them, so the first guess is mostly right.
    long wanted = number >> PAGE_BITS;
    long guess = wanted - pageNumbers[0];
    int page =
        guess >= 0 && guess < pages.length && pageNumbers[(int) guess] == wanted
            ? (int) guess
            : Arrays.binarySearch(pageNumbers, wanted);
    int at = (int) (number & (PAGE_SIZE - 1));
    return page < 0 || pages[page][at] == 0 ? -1 : page << PAGE_BITS | at;
  }

  @Override
  public int slots() {
    return pages.length * PAGE_SIZE;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public long number(int slot) {
    return pageNumbers[slot >> PAGE_BITS] << PAGE_BITS | (slot & (PAGE_SIZE - 1));
  }

  @Override
  public int length(int slot) {
    return LENGTHS[cellAt(slot) & 0xff];
  }

  @Override
  public int headlineLength(int slot) {
    return cellAt(slot) >> Byte.SIZE & MAX_HEADLINE_LENGTH;
  }

  @Override
  public boolean isRetired(int slot) {
    return (cellAt(slot) & RETIRED) != 0;
  }

  @Override
  public float averageLength() {
    return totalLength == 0 ? 1 : (float) totalLength / size;
  }

  @Override
  public Filter filter() {
    return filter;
  }

  @Override
  public long bytes() {
    return (long) Character.BYTES * slots();
  }
}
