package dev.cairn.search;

import dev.cairn.base.Failure;
import dev.cairn.model.Memory;
import dev.cairn.store.Sql;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The vectors that searches scan: read from the cache as scopes need them, and then held in memory.
 * It works on, with what it has, when the cache does not. Thread-safe.
 */
final class VectorIndex {
  /** A search embeds what is missing only if that is no more than a session's recent saves. */
  private static final int MAX_INLINE_MEMORIES = 32;

  private static final int MAX_INLINE_PASSAGES = 64;

  /** How many vectors of old texts and other scopes may pile up before they are let go. */
  private static final int MAX_SURPLUS = 50_000;

  /** A scope's vectors by slot, null where a memory still waits to be embedded. */
  static final class View {
    private final Scope scope;
    private final @Nullable Vectors[] vectors;
    private int waiting;

    private View(Scope scope) {
      this.scope = scope;
      this.vectors = new Vectors[scope.size()];
    }

    @Nullable Vectors at(int slot) {
      return vectors[slot];
    }

    int waiting() {
      return waiting;
    }
  }

  private final Model model;
  private final VectorCache cache;
  private final Map<Long, Vectors> loaded = new ConcurrentHashMap<>();

  /** What the cache refused to take. */
  private final Map<Long, Encoded> unsaved = new ConcurrentHashMap<>();

  private volatile @Nullable View lastComplete;
  private volatile @Nullable String cacheFault;

  VectorIndex(Model model, VectorCache cache) {
    this.model = model;
    this.cache = cache;
  }

  /** Embeds a small backlog on the way, and fails if the model does. */
  View view(Sql sql, Scope scope) {
    View last = lastComplete;
    if (last != null && last.scope.equals(scope)) {
      return last;
    }
    if (loaded.size() > scope.size() + MAX_SURPLUS) {
      loaded.clear();
    }
    View view = new View(scope);
    Map<Long, Integer> missing = fill(view);
    if (!missing.isEmpty()) {
      loaded.putAll(orElse(Map.of(), () -> cache.vectors(fill(view).keySet())));
      missing = fill(view);
    }
    if (!missing.isEmpty() && missing.size() <= MAX_INLINE_MEMORIES) {
      embed(sql, scope, missing);
      fill(view);
    }
    if (view.waiting == 0) {
      lastComplete = view;
    }
    return view;
  }

  /** Fills the gaps that it can, and gives a slot for each key that is left, newest first. */
  private Map<Long, Integer> fill(View view) {
    Map<Long, Integer> missing = new LinkedHashMap<>();
    view.waiting = 0;
    for (int slot = view.vectors.length - 1; slot >= 0; slot--) {
      if (view.vectors[slot] == null) {
        Long key = view.scope.entry(slot).textKey();
        view.vectors[slot] = loaded.get(key);
        if (view.vectors[slot] == null) {
          missing.put(key, slot);
          view.waiting++;
        }
      }
    }
    return missing;
  }

  private void embed(Sql sql, Scope scope, Map<Long, Integer> missing) {
    Map<Long, Encoded> batch = new HashMap<>();
    int passages = 0;
    for (Map.Entry<Long, Integer> entry : missing.entrySet()) {
      Optional<Memory> memory =
          passages < MAX_INLINE_PASSAGES ? scope.load(sql, entry.getValue()) : Optional.empty();
      if (memory.isPresent()) {
        Encoded encoded = model.encode(memory.get());
        passages += encoded.vectors().passages();
        batch.put(entry.getKey(), encoded);
        loaded.put(entry.getKey(), encoded.vectors());
      }
    }
    try {
      save(batch);
    } catch (Failure e) {
      unsaved.putAll(batch);
    }
  }

  /** Writes to the cache, and fails if that does. */
  void save(Map<Long, Encoded> batch) {
    try {
      cache.put(batch);
      cacheFault = null;
    } catch (Failure e) {
      noteCacheFault(e);
      throw e;
    }
  }

  /** The signs of a passage's words, end to end; none if they are lost or the model gave none. */
  long[] words(long key, int passage) {
    Encoded held = unsaved.get(key);
    Optional<byte[]> packed =
        held != null
            ? Optional.of(held.words().get(passage))
            : orElse(Optional.empty(), () -> cache.words(key, passage));
    return packed.isPresent() ? Signs.unpack(packed.get()) : new long[0];
  }

  SemanticStatus status(Scope scope) {
    List<Long> keys = scope.textKeys();
    Set<Long> present = orElse(Set.of(), () -> cache.present(keys));
    long embedded = 0;
    for (Long key : keys) {
      embedded += present.contains(key) || unsaved.containsKey(key) ? 1 : 0;
    }
    String modelFault = model.fault();
    return new SemanticStatus(
        model.name(),
        embedded,
        keys.size() - embedded,
        modelFault != null ? modelFault : cacheFault);
  }

  void noteCacheFault(Failure failure) {
    cacheFault = failure.getMessage();
  }

  private <T> T orElse(T fallback, Supplier<T> reading) {
    try {
      return reading.get();
    } catch (Failure e) {
      noteCacheFault(e);
      return fallback;
    }
  }
}
