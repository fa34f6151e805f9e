package dev.cairn.store.sql;

import dev.cairn.model.Content;
import dev.cairn.model.Kind;
import dev.cairn.model.Memory;
import dev.cairn.model.MemoryId;
import dev.cairn.model.MemoryPath;
import dev.cairn.model.Status;
import dev.cairn.model.base.Texts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Look-ups of memories at their current versions. Changes go through {@link ChangeWriter}. */
public final class MemoryTable {
  private static final String JOINED =
      "SELECT "
          + MemoryRows.COLUMNS
          + " FROM memory m JOIN memory_version v ON v.number = m.number AND v.version = m.version WHERE ";

  private static final String NEWEST = "m.updated_at DESC, m.seq DESC, m.number DESC";

  /** By time of last change; within one second, in the order of the log. */
  public static final String NEWEST_FIRST = " ORDER BY " + NEWEST;

  private MemoryTable() {}

  /** How many live memories have one kind and status. */
  public record Tally(Kind kind, Status status, boolean retired, long count) {}

  public static Optional<Memory> first(Sql sql, Filter filter) {
    return sql.first(JOINED + filter.condition(), MemoryRows::read, filter.parameters());
  }

  public static Optional<Memory> byId(Sql sql, MemoryId id) {
    return first(sql, Filter.id(id));
  }

  public static Optional<Memory> byNumber(Sql sql, long number) {
    return first(sql, Filter.number(number));
  }

  /**
   * Those of the numbered memories that a filter admits, in the given order. Where each statement
   * is a round trip, it takes one.
   */
  public static List<Memory> byNumbers(Sql sql, List<Long> numbers, Filter filter) {
    List<Memory> memories = new ArrayList<>();
    if (!sql.hasRoundTrips() || numbers.size() < 2) {
      for (long number : numbers) {
        first(sql, Filter.number(number).and(filter)).ifPresent(memories::add);
      }
      return memories;
    }
    Filter wanted = Filter.numbersInArray(numbers).and(filter);
    Map<Long, Memory> found = new HashMap<>();
    for (Memory memory :
        sql.list(JOINED + wanted.condition(), MemoryRows::read, wanted.parameters())) {
      found.put(memory.number(), memory);
    }
    numbers.stream().filter(found::containsKey).map(found::get).forEach(memories::add);
    return memories;
  }

  /** The live memory at a path, in any letter case. */
  public static Optional<Memory> byPath(Sql sql, MemoryPath path) {
    return first(sql, Filter.LIVE.and(Filter.at(path)));
  }

  /** A memory that {@link Filter#sameText} finds, among those of the filter. */
  public static Optional<Memory> sameText(Sql sql, Content content, Filter filter) {
    return sameText(sql, content, filter, stored -> true);
  }

  /** The same, among those whose content also passes a test. */
  public static Optional<Memory> sameText(
      Sql sql, Content content, Filter filter, Predicate<Content> test) {
    // Asked apart, so that no planner prefers an index on the filter's much broader columns.
    for (long number : numbers(sql, Filter.sameText(content))) {
      Optional<Memory> memory = first(sql, Filter.number(number).and(filter));
      if (memory.isPresent() && test.test(memory.get().content())) {
        return memory;
      }
    }
    return Optional.empty();
  }

  /** The numbers of the newest memories, with those of each preferred filter before the rest. */
  public static List<Long> newestNumbers(
      Sql sql, Filter filter, List<Filter> preferred, int limit) {
    StringBuilder order = new StringBuilder(" ORDER BY ");
    List<Object> parameters = new ArrayList<>();
    for (Filter preference : preferred) {
      order.append("CASE WHEN ").append(preference.condition()).append(" THEN 0 ELSE 1 END, ");
      Collections.addAll(parameters, preference.parameters());
    }
    parameters.add(limit);
    return sql.list(
        "SELECT m.number FROM memory m WHERE " + filter.condition() + order + NEWEST + " LIMIT ?",
        row -> row.getLong(1),
        filter.parameters(parameters.toArray()));
  }

  /**
   * The same for a filter that may admit very many. If enough of them are in every {@code usual}
   * filter, an older memory can be among the first only by being in a {@code rare} one, so the rest
   * are not sorted.
   */
  public static List<Long> newestNumbers(
      Sql sql, Filter filter, List<Filter> rare, List<Filter> usual, int limit) {
    Filter best = usual.stream().reduce(filter, Filter::and);
    Filter contenders =
        sql.first(
                "SELECT m.updated_at FROM memory m WHERE "
                    + best.condition()
                    + " ORDER BY m.updated_at DESC LIMIT 1 OFFSET ?",
                row -> Instant.ofEpochSecond(row.getLong(1)),
                best.parameters(Math.max(0, limit - 1)))
            .map(oldest -> rare.stream().reduce(Filter.updatedSince(oldest), Filter::or))
            .orElse(Filter.ANY);
    return newestNumbers(
        sql, filter.and(contenders), Stream.concat(rare.stream(), usual.stream()).toList(), limit);
  }

  public static List<Memory> newest(Sql sql, Filter filter, int offset, int limit) {
    // Sorting numbers alone keeps bodies out of the sorter.
    List<Long> numbers =
        sql.list(
            "SELECT m.number FROM memory m WHERE "
                + filter.condition()
                + NEWEST_FIRST
                + " LIMIT ? OFFSET ?",
            row -> row.getLong(1),
            filter.parameters(limit, offset));
    return byNumbers(sql, numbers, Filter.ANY);
  }

  /** Visits memories newest first, one in memory at a time, until the visitor answers false. */
  public static void scanNewest(Sql sql, Filter filter, Predicate<Memory> visitor) {
    sql.scan(
        "SELECT m.number FROM memory m WHERE " + filter.condition() + NEWEST_FIRST,
        row -> visitor.test(byNumber(sql, row.getLong(1)).orElseThrow()),
        filter.parameters());
  }

  /** Visits memories in the order of their numbers, one in memory at a time. */
  public static void forEach(Sql sql, Filter filter, Consumer<Memory> visitor) {
    for (long number : numbers(sql, filter)) {
      visitor.accept(byNumber(sql, number).orElseThrow());
    }
  }

  public static List<Long> numbers(Sql sql, Filter filter) {
    return sql.list(
        "SELECT m.number FROM memory m WHERE " + filter.condition() + " ORDER BY m.number",
        row -> row.getLong(1),
        filter.parameters());
  }

  /**
   * Some of the memories within a filter that have any of a few values, found by the facet's index.
   */
  public static List<Long> numbersHaving(
      Sql sql, Facet facet, List<String> values, Filter filter, int limit) {
    if (values.isEmpty()) {
      return List.of();
    }
    List<Object> following = new ArrayList<>(values);
    following.add(limit);
    // SQLite keeps the order of a cross join, and would otherwise go through the whole space.
    return sql.list(
        "SELECT DISTINCT m.number FROM facet c CROSS JOIN memory m WHERE m.number = c.number AND "
            + filter.condition()
            + " AND c.facet = '"
            + Texts.label(facet)
            + "' AND c.value IN (?"
            + ", ?".repeat(values.size() - 1)
            + ") LIMIT ?",
        row -> row.getLong(1),
        filter.parameters(following.toArray()));
  }

  public static long count(Sql sql, Filter filter) {
    return sql.number(
        "SELECT count(*) FROM memory m WHERE " + filter.condition(), filter.parameters());
  }

  public static boolean exists(Sql sql, Filter filter) {
    return sql.number(
            "SELECT 1 FROM memory m WHERE " + filter.condition() + " LIMIT 1", filter.parameters())
        == 1;
  }

  public static List<Tally> tally(Sql sql, Filter filter) {
    return sql.list(
        "SELECT m.kind, m.status, m.retired, count(*) FROM memory m WHERE m.deleted = 0 AND "
            + filter.condition()
            + " GROUP BY m.kind, m.status, m.retired",
        row ->
            new Tally(
                MemoryRows.constant(Kind.class, row.getString(1)),
                MemoryRows.constant(Status.class, row.getString(2)),
                row.getBoolean(3),
                row.getLong(4)),
        filter.parameters());
  }

  /** The greatest case-folded path of a live memory that starts with the text. */
  public static Optional<String> lastPathStartingWith(Sql sql, String start) {
    String folded = MemoryPath.fold(start);
    return sql.first(
        "SELECT path_key FROM memory WHERE deleted = 0 AND path_key >= ? AND path_key < ? ORDER BY path_key DESC LIMIT 1",
        row -> row.getString(1),
        folded,
        folded + "~");
  }

  public static long nextNumber(Sql sql) {
    return sql.number("SELECT max(number) FROM memory") + 1;
  }

  public static boolean isRetired(Sql sql, Memory memory) {
    return sql.number("SELECT retired FROM memory WHERE number = ?", memory.number()) == 1;
  }

  /**
   * The live memory at the end of the chain that supersedes this one, following the newest at each
   * fork, and only through memories that {@code readable} admits.
   */
  public static Optional<Memory> successor(Sql sql, Memory memory, Filter readable) {
    Set<Long> seen = new HashSet<>(Set.of(memory.number()));
    Memory end = memory;
    while (true) {
      List<Memory> next = newest(sql, superseding(end.id()).and(readable), 0, 1);
      if (next.isEmpty() || !seen.add(next.get(0).number())) {
        return end.number() == memory.number() ? Optional.empty() : Optional.of(end);
      }
      end = next.get(0);
    }
  }

  /** The live memories that directly supersede one. */
  public static Filter superseding(MemoryId id) {
    return Filter.LIVE.and(Filter.having(Facet.SUPERSEDES, List.of(id.toString())));
  }

  /** The first eight digits of an id, and as many more as set it apart from every other. */
  public static String shortId(Sql sql, MemoryId id) {
    String full = id.toString();
    int length = MemoryId.SHORT_LENGTH;
    for (String other :
        sql.texts(
            "SELECT id FROM memory WHERE id >= ? AND id < ? AND id <> ?",
            id.prefix(),
            id.prefix() + "g",
            full)) {
      length = Math.max(length, Arrays.mismatch(full.toCharArray(), other.toCharArray()) + 1);
    }
    return full.substring(0, length);
  }

  /** What the table says of a memory besides its version. */
  public record Standing(String shortId, boolean retired) {}

  /** By number. Where each statement is a round trip, it takes one. */
  public static Map<Long, Standing> standings(Sql sql, List<Memory> memories) {
    Map<Long, Standing> standings = new HashMap<>();
    if (!sql.hasRoundTrips() || memories.isEmpty()) {
      for (Memory memory : memories) {
        standings.put(
            memory.number(), new Standing(shortId(sql, memory.id()), isRetired(sql, memory)));
      }
      return standings;
    }
    Filter wanted = Filter.numbersInArray(memories.stream().map(Memory::number).toList());
    sql.scan(
        "SELECT m.number, m.retired, m.id, (SELECT count(*) FROM memory o WHERE o.id >= left(m.id, 8) AND o.id < left(m.id, 8) || 'g') FROM memory m WHERE "
            + wanted.condition(),
        row -> {
          MemoryId id = MemoryId.of(row.getString(3));
          standings.put(
              row.getLong(1),
              new Standing(
                  row.getLong(4) == 1 ? id.prefix() : shortId(sql, id), row.getBoolean(2)));
          return true;
        },
        wanted.parameters());
    return standings;
  }

  /** Every value that some live memory has for a facet. */
  public static List<String> values(Sql sql, Facet facet) {
    return sql.texts("SELECT DISTINCT value FROM facet WHERE facet = ?", facet);
  }

  /** Every value that some memory within a filter has for a facet. */
  public static List<String> values(Sql sql, Facet facet, Filter filter) {
    return sql.texts(
        "SELECT DISTINCT f.value FROM facet f WHERE f.facet = '"
            + Texts.label(facet)
            + "' AND EXISTS (SELECT 1 FROM memory m WHERE m.number = f.number AND "
            + filter.condition()
            + ")",
        filter.parameters());
  }
}
