package dev.cairn.format;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.base.Failure;
import dev.cairn.base.Texts;
import dev.cairn.model.Citation;
import dev.cairn.model.Content;
import dev.cairn.model.Draft;
import dev.cairn.model.Kind;
import dev.cairn.model.MemoryId;
import dev.cairn.model.MemoryPath;
import dev.cairn.model.Origin;
import dev.cairn.model.Retirement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns one set of fields into a draft. Each field that is understood is taken out; what is left
 * over becomes {@link Content#extra}.
 */
final class DraftReader {
  private static final List<Kind> KINDS = List.of(Kind.values());
  private static final List<Retirement> RETIREMENTS = List.of(Retirement.values());

  private final ObjectNode fields;
  private final boolean strict;
  private final Map<Field, String> keys = new EnumMap<>(Field.class);
  private final Map<String, JsonNode> rest = new LinkedHashMap<>();

  /** If {@code strict}, a value that does not fit its field is refused rather than left over. */
  DraftReader(ObjectNode fields, boolean strict) {
    this.fields = fields;
    this.strict = strict;
    for (Map.Entry<String, JsonNode> entry : fields.properties()) {
      String key = entry.getKey();
      rest.put(key, entry.getValue());
      Field field = Field.spelledBy(key);
      if (field != null) {
        String rival = keys.get(field);
        if (rival == null || rank(field, key) > rank(field, rival)) {
          keys.put(field, key);
        }
      }
    }
  }

  private static int rank(Field field, String key) {
    return 2 * Field.prefixes(key) + (key.equals(field.key()) ? 1 : 0);
  }

  /** Call before {@link #read}, which leaves this field out of the draft. */
  long literalMarkers() {
    return requireNonNullElse(count(Field.LITERAL_MARKERS, Integer.MAX_VALUE), 0L);
  }

  Draft read(String body) {
    literalMarkers();
    MemoryId id = take(Field.ID, Values.id(value(Field.ID)), "a UUID");
    Content.Builder content = classify().body(body);
    content
        .title(keys.containsKey(Field.TITLE) ? text(Field.TITLE) : Values.text(borrowed("name")))
        .description(text(Field.DESCRIPTION))
        .tags(list(Field.TAGS))
        .aliases(list(Field.ALIASES))
        .files(list(Field.FILES))
        .supersedes(
            requireNonNullElse(
                take(Field.SUPERSEDES, each(Field.SUPERSEDES, MemoryId::parse), "a list of ids"),
                List.of()))
        .pinned(
            requireNonNullElse(
                take(Field.PINNED, Values.flag(value(Field.PINNED)), "true or false"), false));
    List<Citation> citations =
        take(
            Field.FINGERPRINTS,
            each(Field.FINGERPRINTS, Citation::parse),
            "a list of paths, each followed by @ and 64 hex digits");
    Origin origin =
        new Origin(
            text(Field.BRANCH),
            text(Field.COMMIT),
            time(Field.CONFIRMED_AT),
            requireNonNullElse(citations, List.of()));
    // Without Cairn's id beside them, a file's "version" and "number" count something else.
    boolean counted = strict || id != null;
    Long version = counted ? count(Field.VERSION, Integer.MAX_VALUE - 1) : null;
    Long number = counted ? count(Field.NUMBER, Long.MAX_VALUE / 2) : null;
    Instant createdAt = time(Field.CREATED_AT, "created", "date");
    Instant updatedAt = time(Field.UPDATED_AT, "updated", "modified");
    String updatedBy = text(Field.UPDATED_BY);
    String client = text(Field.CLIENT);
    MemoryPath deletedFrom =
        take(
            Field.DELETED_FROM,
            value(Field.DELETED_FROM).isTextual() ? Values.path(value(Field.DELETED_FROM)) : null,
            "a path such as /skills/release.md");
    return new Draft(
        id,
        number,
        deletedFrom,
        content.extra(rest).build(),
        origin,
        version == null ? null : version.intValue(),
        createdAt,
        updatedAt,
        updatedBy,
        client,
        deletedFrom != null);
  }

  /** Type, kind, status and retirement, each of which depends on the one before. */
  private Content.Builder classify() {
    JsonNode type = keys.containsKey(Field.TYPE) ? value(Field.TYPE) : borrowed("type");
    take(Field.TYPE, Values.text(type), "text");
    Kind kind = choice(Field.KIND, KINDS, "");
    if (kind == null) {
      kind = requireNonNullElse(Values.choice(type, KINDS), Kind.NOTE);
    }
    Content.Builder content = Content.builder(kind).type(Values.text(type));
    Retirement retirement = choice(Field.RETIRED, RETIREMENTS, "");
    Retirement asStatus = Values.choice(value(Field.STATUS), RETIREMENTS);
    if (retirement == null && asStatus != null) {
      return content.retirement(take(Field.STATUS, asStatus, "a status"));
    }
    return content
        .retirement(retirement)
        .status(choice(Field.STATUS, kind.statuses(), " for kind " + Texts.label(kind)));
  }

  private JsonNode value(Field field) {
    String key = keys.get(field);
    return key == null ? MissingNode.getInstance() : fields.path(key);
  }

  /** A value under another tool's key, which stays where it is. Claude Code nests some. */
  private JsonNode borrowed(String key) {
    JsonNode value = Field.lookUp(fields, key);
    return value.isMissingNode() ? Field.lookUp(Field.lookUp(fields, "metadata"), key) : value;
  }

  private <T> @Nullable T take(Field field, @Nullable T understood, String wanted) {
    String key = keys.get(field);
    if (key == null) {
      return understood;
    }
    JsonNode value = fields.path(key);
    if (understood != null || value.isNull() || "".equals(value.textValue())) {
      rest.remove(key);
    } else if (strict) {
      throw Failure.invalid(field.key() + " must be " + wanted + ".");
    }
    return understood;
  }

  private @Nullable String text(Field field) {
    return take(field, Values.text(value(field)), "text");
  }

  private List<String> list(Field field) {
    return requireNonNullElse(take(field, Values.list(value(field)), "a list of texts"), List.of());
  }

  private @Nullable Long count(Field field, long max) {
    return keys.containsKey(field)
        ? take(field, Values.count(value(field), max), "a whole number from 0 to " + max)
        : null;
  }

  private <E extends Enum<E>> @Nullable E choice(Field field, List<E> choices, String context) {
    StringJoiner wanted = new StringJoiner(", ", "one of ", context);
    for (E choice : choices) {
      wanted.add(Texts.label(choice));
    }
    return take(field, Values.choice(value(field), choices), wanted.toString());
  }

  private @Nullable Instant time(Field field, String... otherKeys) {
    Instant time =
        take(field, Values.time(value(field)), "a time such as 2026-03-04 or 2026-03-04T10:15:00Z");
    for (int i = 0; time == null && i < otherKeys.length; i++) {
      time = Values.time(borrowed(otherKeys[i]));
    }
    return time;
  }

  /** Null unless every entry of the list parses. */
  private <T> @Nullable List<T> each(Field field, Function<String, Optional<T>> parser) {
    List<String> texts = Values.list(value(field));
    if (texts == null) {
      return null;
    }
    List<T> values = new ArrayList<>();
    for (String text : texts) {
      Optional<T> value = parser.apply(text);
      if (value.isEmpty()) {
        return null;
      }
      values.add(value.get());
    }
    return values;
  }
}
