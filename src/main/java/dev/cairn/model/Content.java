package dev.cairn.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a memory says: everything that its author chooses.
 *
 * @param type a free label, which carries Memento's and Claude Code's types
 * @param files files, directories or globs, relative to the repository's root
 * @param extra frontmatter keys that Cairn does not know, in their order; never modify the values
 */
public record Content(
    Kind kind,
    Status status,
    @Nullable Retirement retirement,
    @Nullable String type,
    @Nullable String title,
    @Nullable String description,
    String body,
    List<String> tags,
    List<String> aliases,
    List<String> files,
    List<MemoryId> supersedes,
    boolean pinned,
    Map<String, JsonNode> extra) {

  public Content {
    kind.require(status);
    tags = List.copyOf(tags);
    aliases = List.copyOf(aliases);
    files = List.copyOf(files);
    supersedes = List.copyOf(supersedes);
    extra = Collections.unmodifiableMap(new LinkedHashMap<>(extra));
  }

  public static Builder builder(Kind kind) {
    return new Builder().kind(kind);
  }

  public Builder toBuilder() {
    return builder(kind)
        .status(status)
        .retirement(retirement)
        .type(type)
        .title(title)
        .description(description)
        .body(body)
        .tags(tags)
        .aliases(aliases)
        .files(files)
        .supersedes(supersedes)
        .pinned(pinned)
        .extra(extra);
  }

  /** A rule holds for all work: it is pinned, or has the type {@code feedback}. */
  public boolean isRule() {
    return pinned || "feedback".equalsIgnoreCase(type);
  }

  /**
   * Whether the memory retires itself. Being superseded retires it too, which only the store knows.
   */
  public boolean retiresItself() {
    return status.retires() || retirement != null;
  }

  /** Collects a {@link Content}. An unset status is the kind's default. */
  public static final class Builder {
    private Kind kind = Kind.NOTE;
    private @Nullable Status status;
    private @Nullable Retirement retirement;
    private @Nullable String type;
    private @Nullable String title;
    private @Nullable String description;
    private String body = "";
    private List<String> tags = List.of();
    private List<String> aliases = List.of();
    private List<String> files = List.of();
    private List<MemoryId> supersedes = List.of();
    private boolean pinned;
    private Map<String, JsonNode> extra = Map.of();

    private Builder() {}

    public Builder kind(Kind kind) {
      this.kind = kind;
      return this;
    }

    public Builder status(@Nullable Status status) {
      this.status = status;
      return this;
    }

    public Builder retirement(@Nullable Retirement retirement) {
      this.retirement = retirement;
      return this;
    }

    /** Retires it as its kind allows. An attempt keeps its status, which says how it went. */
    public Builder retire() {
      return switch (kind) {
        case NOTE, SNIPPET -> status(Status.ARCHIVED);
        case DECISION -> status(Status.REVERTED);
        case TASK -> status(Status.DROPPED);
        case ATTEMPT -> retirement(Retirement.DEPRECATED);
      };
    }

    public Builder type(@Nullable String type) {
      this.type = type;
      return this;
    }

    public Builder title(@Nullable String title) {
      this.title = title;
      return this;
    }

    public Builder description(@Nullable String description) {
      this.description = description;
      return this;
    }

    public Builder body(String body) {
      this.body = body;
      return this;
    }

    public Builder tags(List<String> tags) {
      this.tags = tags;
      return this;
    }

    public Builder aliases(List<String> aliases) {
      this.aliases = aliases;
      return this;
    }

    public Builder files(List<String> files) {
      this.files = files;
      return this;
    }

    public Builder supersedes(List<MemoryId> supersedes) {
      this.supersedes = supersedes;
      return this;
    }

    public Builder pinned(boolean pinned) {
      this.pinned = pinned;
      return this;
    }

    public Builder extra(Map<String, JsonNode> extra) {
      this.extra = extra;
      return this;
    }

    public Content build() {
      return new Content(
          kind,
          status != null ? status : kind.defaultStatus(),
          retirement,
          type,
          title,
          description,
          body,
          tags,
          aliases,
          files,
          supersedes,
          pinned,
          extra);
    }
  }
}
