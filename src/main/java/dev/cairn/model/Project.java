package dev.cairn.model;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A project's card.
 *
 * @param key what callers name it by; unique for its owner
 * @param folder its folder under {@code /projects/}, generated once
 * @param identities how working copies are recognised: {@code remote:HOST/PATH} or {@code dir:PATH}
 * @param statuses status lines by side branch; the main line has the empty name
 */
public record Project(
    UUID id,
    String owner,
    String key,
    String folder,
    @Nullable String name,
    @Nullable String description,
    List<String> identities,
    Map<String, StatusLine> statuses,
    Instant createdAt) {

  /** The name of the card's file in the project's folder. */
  public static final String CARD = "_project.md";

  /** The key in {@link #statuses} of the line that belongs to no side branch. */
  public static final String MAIN_LINE = "";

  /** One line on where the work stands. */
  public record StatusLine(String text, Instant at) {}

  public Project {
    identities = List.copyOf(identities);
    statuses = Collections.unmodifiableMap(new TreeMap<>(statuses));
  }

  public Space space() {
    return Space.project(folder);
  }

  public Project withId(UUID id) {
    return new Project(id, owner, key, folder, name, description, identities, statuses, createdAt);
  }

  public Project withFolder(String folder) {
    return new Project(id, owner, key, folder, name, description, identities, statuses, createdAt);
  }

  public Project withIdentities(List<String> identities) {
    return new Project(id, owner, key, folder, name, description, identities, statuses, createdAt);
  }

  public Project withStatuses(Map<String, StatusLine> statuses) {
    return new Project(id, owner, key, folder, name, description, identities, statuses, createdAt);
  }

  public Project describedAs(@Nullable String name, @Nullable String description) {
    return new Project(id, owner, key, folder, name, description, identities, statuses, createdAt);
  }
}
