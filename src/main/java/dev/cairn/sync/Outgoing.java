package dev.cairn.sync;

import dev.cairn.base.Bytes;
import dev.cairn.base.Texts;
import dev.cairn.format.ProjectCard;
import dev.cairn.git.Commits;
import dev.cairn.model.Memory;
import dev.cairn.model.MemoryId;
import dev.cairn.model.Project;
import dev.cairn.store.MemoryTable;
import dev.cairn.store.PackTable;
import dev.cairn.store.ProjectTable;
import dev.cairn.store.Sql;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts into a commit whatever differs from its base, as one snapshot of the store has it. */
final class Outgoing {
  /** Memories and cards that the remote will have as they are here. */
  final List<MemoryId> settled = new ArrayList<>();

  /** Those that would overwrite a file which could not be read. */
  final List<MemoryId> held = new ArrayList<>();

  /** Those whose tombstones it writes. */
  final Set<MemoryId> buried = new HashSet<>();

  int written;
  int removed;

  private final Sql sql;
  private final Pair pair;
  private final Layout layout;
  private final Bases bases;
  private final Commits.Next commit;
  private final Set<String> writtenPaths = new HashSet<>();
  private final Set<MemoryId> writtenIds = new HashSet<>();

  Outgoing(Sql sql, Pair pair, Layout layout, Commits.Next commit) {
    this.sql = sql;
    this.pair = pair;
    this.layout = layout;
    this.bases = new Bases(sql, pair);
    this.commit = commit;
  }

  /** Whether anything that the pair may care about has changed since a position in the log. */
  static boolean isWaiting(Sql sql, Pair pair, long cursor) {
    return !changedMemories(sql, pair, cursor).isEmpty()
        || !changedProjects(sql, pair, cursor).isEmpty()
        || PackTable.anyAfter(sql, cursor);
  }

  Outgoing since(long cursor, Map<MemoryId, String> unwanted) throws IOException {
    Set<MemoryId> ids =
        Merge.union(
            Merge.union(bases.pending(), changedProjects(sql, pair, cursor)), unwanted.keySet());
    ids.addAll(changedMemories(sql, pair, cursor));
    for (String path : unwanted.values()) {
      commit.put(path, null);
    }
    for (MemoryId id : List.copyOf(ids)) {
      Optional<Project> project = ProjectTable.byId(sql, id.value());
      if (project.isPresent() && layout.holds(project.get())) {
        if (bases.card(id).isEmpty()) {
          // It may be an old project that has only now become the owner's.
          ids.addAll(
              ids(
                  "SELECT id FROM memory WHERE space = ? AND deleted = 0",
                  sql,
                  project.get().space().prefix()));
        }
        put(project.get());
      }
    }
    for (MemoryId id : ids) {
      Optional<Memory> memory = MemoryTable.byId(sql, id);
      if (memory.isPresent()) {
        put(memory.get(), unwanted.containsKey(id));
      }
    }
    return this;
  }

  /**
   * The commit's message. It names no memory, so that removing a file from the history removes all
   * of it.
   */
  String summary(int packs) {
    String memories = Texts.count(written > 0 ? written : removed, "memory", "memories");
    return written + removed == 0
        ? "Update " + (packs > 0 ? Texts.count(packs, "asset pack", "asset packs") : "the projects")
        : written == 0
            ? "Remove " + memories
            : "Update " + memories + (removed == 0 ? "" : ", and remove " + removed);
  }

  /** Whether a memory of the pair has its file on the branch, once this commit is there. */
  boolean isOnBranch(MemoryId id) {
    return (writtenIds.contains(id) || bases.isLive(id))
        && MemoryTable.byId(sql, id).map(layout::view).orElse(null) instanceof Copy.Live;
  }

  private void put(Project project) throws IOException {
    MemoryId id = new MemoryId(project.id());
    Project base = bases.card(id).flatMap(Cards::parse).orElse(null);
    Project card = Cards.shared(pair, project, base);
    String path = layout.folderFor(project) + Project.CARD;
    if (!bases.isRefused(path) && Commits.canHold(path)) {
      if (!card.equals(base)) {
        commit.put(path, Bytes.utf8(ProjectCard.render(card)));
      }
      settled.add(id);
    }
  }

  private void put(Memory memory, boolean isUnwanted) throws IOException {
    MemoryId id = memory.id();
    Optional<Bases.Base> base = bases.of(id);
    Bases.Sort sort = base.map(Bases.Base::sort).orElse(null);
    String oldPath = base.map(Bases.Base::path).orElse(null);
    Copy mine = layout.view(memory);
    Copy theirs = base.map(Bases.Base::copy).orElse(null);
    boolean pending = base.filter(Bases.Base::pending).isPresent();
    if (mine instanceof Copy.Live live
        && sort != Bases.Sort.PURGED
        && (pending || !mine.agreesWith(theirs))) {
      String path = layout.toRemote(live.memory().path());
      if (bases.isRefused(path)
          || (oldPath != null && bases.isRefused(oldPath))
          || !Commits.canHold(path)) {
        held.add(id);
        return;
      }
      remove(oldPath);
      remove(Layout.tombstone(id));
      commit.put(path, Bytes.utf8(live.text()));
      writtenPaths.add(path);
      writtenIds.add(id);
      written++;
    } else if (mine instanceof Copy.Gone gone
        && (oldPath != null
            || isUnwanted
            || (memory.isPurged()
                && sort != Bases.Sort.PURGED
                && (sort != null || layout.holds(memory))))) {
      if (oldPath != null && bases.isRefused(oldPath)) {
        held.add(id);
        return;
      }
      remove(oldPath);
      String digest = theirs instanceof Copy.Live live ? live.digest() : null;
      commit.put(
          Layout.tombstone(id),
          Bytes.utf8(new Copy.Gone(id, gone.reason(), gone.stamp(), digest).text()));
      buried.add(id);
      removed++;
    }
    if (pending) {
      settled.add(id);
    }
  }

  /** Another memory may have taken the path. */
  private void remove(@Nullable String path) throws IOException {
    if (path != null && !writtenPaths.contains(path)) {
      commit.put(path, null);
    }
  }

  private static List<MemoryId> changedProjects(Sql sql, Pair pair, long cursor) {
    return ids("SELECT id FROM project WHERE seq > ?", sql, cursor).stream()
        .filter(id -> pair.project() == null || id.value().equals(pair.project()))
        .toList();
  }

  private static List<MemoryId> changedMemories(Sql sql, Pair pair, long cursor) {
    return ids(
        """
        SELECT m.id FROM memory m WHERE m.seq > ? AND (
          (m.linked = 0 AND (? = 1 OR m.space IN (SELECT space FROM project WHERE id = ?)))
          OR EXISTS (SELECT 1 FROM sync_base b WHERE b.id = m.id AND b.pair = ?))
        """,
        sql,
        cursor,
        pair.project() == null,
        String.valueOf(pair.project()),
        pair.id());
  }

  private static List<MemoryId> ids(String query, Sql sql, Object... parameters) {
    return sql.list(query, row -> MemoryId.of(row.getString(1)), parameters);
  }
}
