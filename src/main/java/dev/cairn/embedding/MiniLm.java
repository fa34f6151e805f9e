package dev.cairn.embedding;

import dev.cairn.base.ErrorCode;
import dev.cairn.base.Failure;
import dev.cairn.base.Log;
import dev.cairn.base.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/** The quantised all-MiniLM-L6-v2 sentence model, run in this process. */
public final class MiniLm implements Embedder {
  private static final String NAME = "all-minilm-l6-v2-q";
  private static final String WEIGHTS = NAME + ".onnx";
  private static final String TOKENIZER = NAME + "-tokenizer.json";
  private static final int WINDOW = 256;

  private record Loaded(WordPiece tokenizer, OnnxEncoder encoder) {}

  /** Null for the class path. */
  private final @Nullable Path directory;

  /** Freeing the model under a running call would crash the process, so closing waits for those. */
  private final ReadWriteLock use = new ReentrantReadWriteLock();

  private final AtomicBoolean preloading = new AtomicBoolean();
  private @Nullable Loaded loaded;
  private boolean closed;

  private MiniLm(@Nullable Path directory) {
    this.directory = directory;
  }

  /** The copy that ships with Cairn: where {@code cairn.unpacked} says, or on the class path. */
  public static MiniLm bundled() {
    String unpacked = System.getProperty("cairn.unpacked", "");
    boolean present = !unpacked.isEmpty() && Files.isDirectory(Path.of(unpacked));
    return new MiniLm(present ? Path.of(unpacked) : null);
  }

  /** The same model, from a directory that holds its weights and its tokenizer file. */
  public static MiniLm from(Path directory) {
    return new MiniLm(directory);
  }

  @Override
  public String model() {
    return NAME;
  }

  @Override
  public Embedding embed(String text) {
    use.readLock().lock();
    try {
      Loaded model = load();
      WordPiece.Pieces pieces = model.tokenizer().encode(text, WINDOW);
      return pool(model.encoder().encode(pieces.ids()), pieces);
    } catch (NoSuchFileException e) {
      throw new Failure(
          ErrorCode.UNAVAILABLE,
          "Cannot load the embedding model: " + e.getFile() + " is missing.",
          e);
    } catch (IOException e) {
      throw Failure.io("use the embedding model", e);
    } finally {
      use.readLock().unlock();
    }
  }

  @Override
  public void preload() {
    if (!preloading.getAndSet(true)) {
      Threads.inBackground(
          "cairn-model",
          () -> {
            try {
              embed("");
            } catch (RuntimeException | LinkageError e) {
              Log.debug("loading the model: " + e);
            }
          });
    }
  }

  /** Mean pooling, but for the division: only the direction of a vector matters. */
  private static Embedding pool(float[][] states, WordPiece.Pieces pieces) {
    int dimensions = states[0].length;
    float[] whole = new float[dimensions];
    add(states, 0, states.length, whole);
    Map<String, float[]> byWord = new LinkedHashMap<>();
    for (WordPiece.Word word : pieces.words()) {
      add(
          states,
          word.start(),
          word.end(),
          byWord.computeIfAbsent(word.text(), unused -> new float[dimensions]));
    }
    return new Embedding(whole, byWord, pieces.familiar());
  }

  private static void add(float[][] states, int start, int end, float[] sum) {
    for (int position = start; position < end; position++) {
      float[] state = states[position];
      for (int i = 0; i < sum.length; i++) {
        sum[i] += state[i];
      }
    }
  }

  private synchronized Loaded load() throws IOException {
    if (closed) {
      throw new IOException("it has been closed");
    }
    if (loaded == null) {
      try (InputStream vocabulary = open(TOKENIZER)) {
        loaded = new Loaded(new WordPiece(Vocabulary.read(vocabulary)), loadEncoder());
      }
    }
    return loaded;
  }

  private OnnxEncoder loadEncoder() throws IOException {
    try (InputStream weights = open(WEIGHTS)) {
      return directory != null
          ? OnnxEncoder.load(directory.resolve(WEIGHTS))
          : OnnxEncoder.load(weights.readAllBytes());
    }
  }

  private InputStream open(String name) throws IOException {
    InputStream stream =
        directory != null
            ? Files.newInputStream(directory.resolve(name))
            : MiniLm.class.getResourceAsStream("/" + name);
    if (stream == null) {
      throw new NoSuchFileException(name);
    }
    return stream;
  }

  @Override
  public void close() {
    use.writeLock().lock();
    try {
      if (loaded != null && !closed) {
        loaded.encoder().close();
      }
      closed = true;
    } finally {
      use.writeLock().unlock();
    }
  }
}
