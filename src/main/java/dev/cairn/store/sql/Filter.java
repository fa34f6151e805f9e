package dev.cairn.store.sql;

import dev.cairn.model.Content;
import dev.cairn.model.Kind;
import dev.cairn.model.MemoryId;
import dev.cairn.model.MemoryPath;
import dev.cairn.model.Space;
import dev.cairn.model.Status;
import dev.cairn.model.base.Texts;
import dev.cairn.model.text.TimeSpan;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A set of memories, as a condition on the {@code memory} table under the alias {@code m}. Equal
 * filters select the same memories, so one can key a cache. Whenever anything that a filter can see
 * changes for a memory, that row's {@code seq} advances.
 *
 * <p>An access filter lists its spaces and prefixes, and has no subquery on the grants, because a
 * revoked share must give a different cache key.
 */
public final class Filter {
  /** Every memory, deleted ones included. */
  public static final Filter ANY = new Filter("1 = 1");

  public static final Filter NONE = new Filter("1 = 0");

  /** Not deleted. */
  public static final Filter LIVE = new Filter("m.deleted = 0");

  /** Neither deleted nor retired. */
  public static final Filter CURRENT = new Filter("m.deleted = 0 AND m.retired = 0");

  public static final Filter RULE = new Filter("m.rule = 1");

  /** Indexed from a linked folder. */
  public static final Filter LINKED = new Filter("m.linked = 1");

  /** What is left of an erased memory, known by the name that it is given. */
  public static final Filter PURGED =
      new Filter("m.deleted = 1 AND m.path_key LIKE '%/purged-' || m.id || '.md'");

  /** With a sealed value in any version. */
  public static final Filter SEALED =
      new Filter("EXISTS (SELECT 1 FROM sealed_value s WHERE s.memory = m.id)");

  private final String condition;
  private final List<Object> parameters;

  private Filter(String condition, Object... parameters) {
    this.condition = condition;
    this.parameters = List.of(parameters);
  }

  public static Filter in(Space space) {
    return new Filter("m.space = ?", space.prefix());
  }

  public static Filter in(Collection<Space> spaces) {
    return oneOf("m.space IN (%s)", spaces.stream().map(Space::prefix).toList());
  }

  /** Below a folder, given with its closing slash, in any letter case. */
  public static Filter under(String folder) {
    String folded = MemoryPath.fold(folder);
    return new Filter(
        "m.path_key >= ? AND m.path_key < ?",
        folded,
        folded.substring(0, folded.length() - 1) + '0');
  }

  public static Filter at(MemoryPath path) {
    return atFolded(path.folded());
  }

  public static Filter atFolded(String path) {
    return new Filter("m.path_key = ?", path);
  }

  public static Filter atFolded(Collection<String> paths) {
    return oneOf("m.path_key IN (%s)", paths);
  }

  public static Filter id(MemoryId id) {
    return new Filter("m.id = ?", id);
  }

  public static Filter ids(Collection<MemoryId> ids) {
    return oneOf("m.id IN (%s)", ids);
  }

  /** Ids that start with the given lower-case text. */
  public static Filter idStartsWith(String prefix) {
    return new Filter("m.id >= ? AND m.id < ?", prefix, prefix + "g");
  }

  public static Filter number(long number) {
    return new Filter("m.number = ?", number);
  }

  public static Filter numbers(Collection<Long> numbers) {
    return oneOf("m.number IN (%s)", numbers);
  }

  /**
   * For PostgreSQL alone, which then has one statement to prepare however many numbers there are.
   */
  public static Filter numbersInArray(Collection<Long> numbers) {
    return new Filter(
        // Hidden in a subquery, the array's length no longer tempts it to plan each call anew.
        "m.number = ANY ((SELECT ?::bigint[])::bigint[])",
        (Object) numbers.stream().mapToLong(Long::longValue).toArray());
  }

  public static Filter kind(Kind kind) {
    return new Filter("m.kind = ?", kind);
  }

  /**
   * With a type label of lower-case letters. It is matched where it stands in a version's
   * attributes, before any text of the author's.
   */
  public static Filter typed(String type) {
    return new Filter(
        "EXISTS (SELECT 1 FROM memory_version v WHERE v.number = m.number AND v.version = m.version AND lower(v.attributes) LIKE ?)",
        "%\"type\":\"" + type + "\"%");
  }

  public static Filter status(Status status) {
    return new Filter("m.status = ?", status);
  }

  public static Filter statuses(Collection<Status> statuses) {
    return oneOf("m.status IN (%s)", statuses);
  }

  public static Filter savedOn(String branch) {
    return new Filter("m.branch = ?", branch);
  }

  public static Filter updatedBy(String principal) {
    return new Filter("m.updated_by = ?", principal);
  }

  public static Filter updatedBefore(Instant time) {
    return new Filter("m.updated_at < ?", time);
  }

  static Filter updatedSince(Instant time) {
    return new Filter("m.updated_at >= ?", time);
  }

  public static Filter confirmedSince(Instant time) {
    return new Filter(
        "m.number IN (SELECT f.number FROM facet f WHERE f.facet = 'confirmed' AND f.value >= ?)",
        Facet.sortable(time));
  }

  public static Filter createdBefore(Instant time) {
    return new Filter("m.created_at < ?", time);
  }

  /** Saved within a span, or last changed within it. */
  public static Filter writtenIn(TimeSpan span) {
    return new Filter(
        "(m.created_at >= ? AND m.created_at < ? OR m.updated_at >= ? AND m.updated_at < ?)",
        span.start(),
        span.end(),
        span.start(),
        span.end());
  }

  /** The same kind, title and body, letter case and runs of white space aside. */
  public static Filter sameText(Content content) {
    return new Filter("m.fingerprint = ?", DuplicateKey.of(content));
  }

  public static Filter tagged(String tag) {
    return having(Facet.TAG, List.of(MemoryPath.fold(tag)));
  }

  /** Memories that have any of the values. */
  public static Filter having(Facet facet, Collection<String> values) {
    return oneOf(
        "m.number IN (SELECT f.number FROM facet f WHERE f.facet = '"
            + Texts.label(facet)
            + "' AND f.value IN (%s))",
        values);
  }

  private static Filter oneOf(String template, Collection<?> values) {
    return values.isEmpty()
        ? NONE
        : new Filter(
            template.replace("%s", "?" + ", ?".repeat(values.size() - 1)), values.toArray());
  }

  public Filter and(Filter other) {
    return other.equals(ANY)
        ? this
        : equals(ANY)
            ? other
            : new Filter(condition + " AND " + other.condition, parameters(other.parameters()));
  }

  public Filter or(Filter other) {
    return new Filter(
        "(" + condition + " OR " + other.condition + ")", parameters(other.parameters()));
  }

  /**
   * As {@link #and}, where this filter admits few memories and the other may admit many. SQLite
   * keeps no statistics, and would go through the other's whole space, so there the other is hidden
   * from its planner.
   */
  public Filter fewWithin(Filter other, Sql sql) {
    return and(
        sql.hasRoundTrips()
            ? other
            : new Filter(
                "CASE WHEN " + other.condition + " THEN 1 ELSE 0 END = 1", other.parameters()));
  }

  public Filter negate() {
    return new Filter("NOT (" + condition + ")", parameters());
  }

  /** SQL that may stand on either side of an {@code AND}. */
  public String condition() {
    return condition;
  }

  /** The condition's parameters, followed by those of the rest of the statement. */
  public Object[] parameters(Object... following) {
    Object[] all = parameters.toArray(new Object[parameters.size() + following.length]);
    System.arraycopy(following, 0, all, parameters.size(), following.length);
    return all;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Filter that
        && condition.equals(that.condition)
        && parameters.equals(that.parameters);
  }

  @Override
  public int hashCode() {
    return 31 * condition.hashCode() + parameters.hashCode();
  }
}
