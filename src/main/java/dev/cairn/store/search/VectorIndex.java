package dev.cairn.store.search;

import dev.cairn.model.Memory;
import dev.cairn.model.base.Failure;
import dev.cairn.model.base.Threads;
import dev.cairn.model.result.SemanticStatus;
import dev.cairn.store.embedding.Embedding;
import dev.cairn.store.embedding.EncodedMemory;
import dev.cairn.store.embedding.SignBits;
import dev.cairn.store.embedding.Vectors;
import dev.cairn.store.sql.Filter;
import dev.cairn.store.sql.Sql;
import dev.cairn.store.sql.VectorCache;
import dev.cairn.store.sql.VectorGraph;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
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
  private static final int MAX_SURPLUS =
      (int) Math.min(100_000, Runtime.getRuntime().maxMemory() / 8_000);

  private static final int SAVE_PATIENCE_SECONDS = 2;
  private static final int RECENT_SCOPES = 4;
  private static final int READ_AT_ONCE = 2_000;

  private final GuardedEmbedder guardedEmbedder;
  private final VectorCache cache;
  private final InlineEmbeddingPolicy inlineEmbeddingPolicy;
  private final @Nullable VectorSnapshot snapshot;

  private @Nullable VectorArena loaded;

  /** How many of its texts came from the snapshot. */
  private int mapped;

  private int widestScope;

  /** The whole scopes that were last asked for, the latest first. All are on {@link #loaded}. */
  private final Deque<ScopeVectors> recent = new ArrayDeque<>();

  private @Nullable GraphShortlist shortlist;

  /** Searches that start together read the cache once. */
  private final Object reading = new Object();

  /** What the cache refused to take. */
  private final Map<Long, EncodedMemory> unsaved = new ConcurrentHashMap<>();

  /** Searches that miss the same new memory wait for one of them to embed it. */
  private final Object embedding = new Object();

  private volatile @Nullable String cacheFault;

  VectorIndex(
      GuardedEmbedder guardedEmbedder,
      VectorCache cache,
      @Nullable VectorSnapshot snapshot,
      InlineEmbeddingPolicy inlineEmbeddingPolicy) {
    this.snapshot = snapshot;
    this.inlineEmbeddingPolicy = inlineEmbeddingPolicy;
    this.guardedEmbedder = guardedEmbedder;
    this.cache = cache;
  }

  GuardedEmbedder model() {
    return guardedEmbedder;
  }

  /** Embeds a small backlog on the way, and fails if the model does. */
  ScopeVectors of(Sql sql, ListedScope scope) {
    synchronized (recent) {
      for (ScopeVectors known : recent) {
        if (known.scope().equals(scope)) {
          return known;
        }
      }
    }
    VectorArena vectorArena = arenaFor(scope);
    ScopeVectors found =
        new ScopeVectors(scope, vectorArena, gather(sql, scope, vectorArena), null);
    synchronized (recent) {
      if (found.waiting() == 0 && vectorArena.equals(loaded)) {
        recent.addFirst(found);
        if (recent.size() > RECENT_SCOPES) {
          recent.removeLast();
        }
      }
    }
    return found;
  }

  private VectorArena arenaFor(SearchScope scope) {
    synchronized (recent) {
      widestScope = Math.max(widestScope, scope.size());
      if (loaded == null || loaded.size() - mapped > widestScope + MAX_SURPLUS) {
        loaded = new VectorArena(snapshot == null ? List.of() : snapshot.pages());
        mapped = loaded.size();
        widestScope = scope.size();
        recent.clear();
      }
      return loaded;
    }
  }

  /** Lets go of the vectors, which the next search reads again. */
  void unload() {
    synchronized (recent) {
      loaded = null;
      recent.clear();
    }
  }

  /** Only a shared database has the graph, and only its scopes are ever too wide to scan. */
  synchronized GraphShortlist shortlist() {
    if (shortlist == null) {
      shortlist = new GraphShortlist(this, (VectorGraph) cache);
    }
    return shortlist;
  }

  /** The vectors of some memories of a wider scope, whose mean is given unless it is theirs. */
  ScopeVectors listed(Sql sql, Collection<Long> numbers, float @Nullable [] mean) {
    ListedScope few =
        ListedScope.read(sql, Filter.numbersInArray(numbers), Integer.MAX_VALUE).orElseThrow();
    VectorArena vectorArena = arenaFor(few);
    return new ScopeVectors(few, vectorArena, gather(sql, few, vectorArena), mean);
  }

  /** Each slot's place in the arena, once that has what the cache and a little embedding give. */
  private int[] gather(Sql sql, ListedScope scope, VectorArena vectorArena) {
    int[] places = new int[scope.size()];
    Arrays.fill(places, VectorArena.ABSENT);
    int absent = vectorArena.fill(places, scope::textKey);
    if (absent > READ_AT_ONCE) {
      synchronized (reading) {
        absent = readCached(scope, places, vectorArena);
      }
    } else if (absent > 0) {
      absent = readCached(scope, places, vectorArena);
    }
    Map<Long, Integer> missing = absent == 0 ? Map.of() : missingOfOurs(scope, places);
    if (!missing.isEmpty() && missing.size() <= MAX_INLINE_MEMORIES) {
      synchronized (embedding) {
        missing.keySet().removeIf(key -> vectorArena.placeOf(key) != VectorArena.ABSENT);
        embed(sql, scope, missing.values(), vectorArena);
      }
      vectorArena.fill(places, scope::textKey);
    }
    return places;
  }

  /** Reads from the cache in batches, to spare the heap, and counts the places still absent. */
  private int readCached(ListedScope scope, int[] places, VectorArena vectorArena) {
    for (int slot = 0; slot < places.length; ) {
      List<Long> keys = new ArrayList<>();
      for (; slot < places.length && keys.size() < READ_AT_ONCE; slot++) {
        if (places[slot] == VectorArena.ABSENT
            && vectorArena.placeOf(scope.textKey(slot)) == VectorArena.ABSENT) {
          keys.add(scope.textKey(slot));
        }
      }
      if (!keys.isEmpty()) {
        Map<Long, Vectors> cached = orElse(Map.of(), () -> cache.vectors(keys));
        // In the order of the slots, which is that of every scan.
        for (Long key : keys) {
          EncodedMemory held = unsaved.get(key);
          Vectors vectors = held != null ? held.vectors() : cached.get(key);
          if (vectors != null) {
            vectorArena.put(key, vectors);
          }
        }
      }
    }
    return vectorArena.fill(places, scope::textKey);
  }

  /**
   * A slot for each absent text that is this process's to embed, newest first, up to one too many.
   */
  private Map<Long, Integer> missingOfOurs(ListedScope scope, int[] places) {
    Map<Long, Integer> missing = new LinkedHashMap<>();
    for (int slot = places.length - 1; slot >= 0 && missing.size() <= MAX_INLINE_MEMORIES; slot--) {
      if (places[slot] == VectorArena.ABSENT
          && inlineEmbeddingPolicy.leavesToUs(scope.number(slot))) {
        missing.put(scope.textKey(slot), slot);
      }
    }
    return missing;
  }

  private void embed(
      Sql sql, SearchScope scope, Collection<Integer> slots, VectorArena vectorArena) {
    List<Memory> memories = new ArrayList<>();
    int passages = 0;
    for (Iterator<Integer> next = slots.iterator();
        next.hasNext() && passages < MAX_INLINE_PASSAGES; ) {
      Optional<Memory> memory = scope.load(sql, next.next());
      if (memory.isPresent()) {
        memories.add(memory.get());
        passages += Passages.of(memory.get()).size();
      }
    }
    if (memories.isEmpty()) {
      return;
    }
    Map<Long, EncodedMemory> batch = guardedEmbedder.encode(memories);
    saveOrHold(batch);
    batch.forEach((key, encoded) -> vectorArena.put(key, encoded.vectors()));
  }

  /**
   * Embeds a memory that has just been saved, and gives its first passage. Empty if a model other
   * than the bundled one takes too long. Fails if the model does.
   */
  Optional<Embedding> embedSaved(Memory memory) {
    Optional<List<Embedding>> passages =
        guardedEmbedder.isBundled()
            ? Optional.of(guardedEmbedder.embedPassages(Passages.of(memory)))
            : inTime(() -> guardedEmbedder.embedPassages(Passages.of(memory)));
    long key = Passages.key(memory);
    if (passages.isPresent() && orElse(Set.of(), () -> cache.present(List.of(key))).isEmpty()) {
      saveOrHold(Map.of(key, EncodedMemory.of(passages.get())));
    }
    return passages.map(all -> all.get(0));
  }

  private static <T> Optional<T> inTime(Supplier<T> work) {
    try {
      return CompletableFuture.supplyAsync(
              () -> Optional.of(work.get()), task -> Threads.inBackground("cairn-save", task))
          .completeOnTimeout(Optional.empty(), SAVE_PATIENCE_SECONDS, TimeUnit.SECONDS)
          .join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof Failure failure ? failure : e;
    }
  }

  private void saveOrHold(Map<Long, EncodedMemory> batch) {
    try {
      save(batch);
    } catch (Failure e) {
      unsaved.putAll(batch);
    }
  }

  /** Writes to the cache, and fails if that does. */
  void save(Map<Long, EncodedMemory> batch) {
    try {
      cache.put(batch);
      cacheFault = null;
    } catch (Failure e) {
      noteCacheFault(e);
      throw e;
    }
  }

  /**
   * The signs of each passage's words, end to end; none if they are lost or the model gave none.
   */
  List<long[]> words(List<VectorCache.Passage> passages) {
    Map<VectorCache.Passage, byte[]> cached = orElse(Map.of(), () -> cache.words(passages));
    List<long[]> words = new ArrayList<>();
    for (VectorCache.Passage passage : passages) {
      EncodedMemory held = passage.index() < 0 ? null : unsaved.get(passage.key());
      byte[] packed = held != null ? held.words().get(passage.index()) : cached.get(passage);
      words.add(packed != null ? SignBits.unpack(packed) : new long[0]);
    }
    return words;
  }

  SemanticStatus status(Sql sql) {
    long total = sql.number("SELECT count(*) FROM search_entry");
    long waiting =
        cache instanceof VectorGraph graph ? Math.min(total, graph.waiting()) : waiting(sql);
    String modelFault = guardedEmbedder.fault();
    return new SemanticStatus(
        guardedEmbedder.name(),
        total - waiting,
        waiting,
        modelFault != null ? modelFault : cacheFault);
  }

  EmbeddingCoverage coverage(Sql sql, Filter filter) {
    Map<Long, Long> keys = new HashMap<>();
    sql.scan(
        "SELECT m.number, e.text_key FROM memory m CROSS JOIN search_entry e WHERE e.number = m.number AND "
            + filter.condition(),
        row -> {
          keys.put(row.getLong(1), row.getLong(2));
          return true;
        },
        filter.parameters());
    Set<Long> present = orElse(Set.of(), () -> cache.present(keys.values()));
    keys.values().removeIf(key -> present.contains(key) || unsaved.containsKey(key));
    return new EmbeddingCoverage(
        guardedEmbedder.name(),
        guardedEmbedder.fault() != null || cacheFault != null,
        keys.keySet());
  }

  private long waiting(Sql sql) {
    List<Long> keys = sql.list("SELECT text_key FROM search_entry", row -> row.getLong(1));
    Set<Long> present = orElse(Set.of(), () -> cache.present(keys));
    return keys.stream().filter(key -> !present.contains(key) && !unsaved.containsKey(key)).count();
  }

  /** Takes over what another cache has of these texts. */
  void adopt(VectorCache other, Collection<Long> keys) {
    Map<Long, Vectors> vectors = other.vectors(keys);
    List<VectorCache.Passage> passages = new ArrayList<>();
    vectors.forEach((key, text) -> passages.addAll(passagesOf(key, text)));
    Map<VectorCache.Passage, byte[]> words = other.words(passages);
    Map<Long, EncodedMemory> batch = new HashMap<>();
    vectors.forEach(
        (key, text) ->
            batch.put(
                key,
                new EncodedMemory(
                    text,
                    passagesOf(key, text).stream()
                        .map(passage -> words.getOrDefault(passage, new byte[0]))
                        .toList())));
    save(batch);
  }

  private static List<VectorCache.Passage> passagesOf(long key, Vectors text) {
    return IntStream.range(0, text.passages())
        .mapToObj(index -> new VectorCache.Passage(key, index))
        .toList();
  }

  void noteCacheWorks() {
    if (unsaved.isEmpty()) {
      cacheFault = null;
    }
  }

  void noteCacheFault(Failure failure) {
    cacheFault = failure.getMessage();
  }

  private <T> T orElse(T fallback, Supplier<T> read) {
    try {
      return read.get();
    } catch (Failure e) {
      noteCacheFault(e);
      return fallback;
    }
  }
}
