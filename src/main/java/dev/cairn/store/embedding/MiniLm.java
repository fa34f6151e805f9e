package dev.cairn.store.embedding;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The quantised all-MiniLM-L6-v2 sentence model, which Cairn ships and which its ranking was tuned
 * on.
 */
public final class MiniLm {
  private static final String NAME = "all-minilm-l6-v2-q";
  private static final String WEIGHTS = NAME + ".onnx";
  private static final String TOKENIZER = NAME + "-tokenizer.json";
  private static final String OPTIMIZED_GRAPH = NAME + "-optimized.onnx";
  private static final String OPTIMIZED_WEIGHTS = NAME + "-optimized.data";
  private static final String OPTIMIZED_VOCABULARY = NAME + "-optimized.vocabulary";
  private static final int WINDOW = 256;

  private MiniLm() {}

  /** The copy that ships with Cairn: where {@code cairn.unpacked} says, or on the class path. */
  public static Embedder bundled() {
    String unpacked = System.getProperty("cairn.unpacked", "");
    boolean present = !unpacked.isEmpty() && Files.isDirectory(Path.of(unpacked));
    return at(present ? Path.of(unpacked) : null);
  }

  /** The same model, from a directory that holds its weights and its tokenizer file. */
  public static Embedder from(Path directory) {
    return at(directory);
  }

  /** Whether a model is this one, which is quick, runs in this process, and reads only English. */
  public static boolean is(Embedder model) {
    return model.model().equals(NAME);
  }

  /**
   * Replaces the weights and the tokenizer in a directory with a form that loads ten times as fast,
   * and gives the same vectors.
   */
  public static void optimize(Path directory) throws IOException {
    Path weights = directory.resolve(WEIGHTS);
    OnnxEncoder.optimize(weights, directory.resolve(OPTIMIZED_GRAPH), OPTIMIZED_WEIGHTS);
    vocabulary(directory).save(directory.resolve(OPTIMIZED_VOCABULARY));
    Files.delete(weights);
    Files.delete(directory.resolve(TOKENIZER));
  }

  static boolean isIn(Path directory) {
    return Stream.of(WEIGHTS, TOKENIZER, OPTIMIZED_GRAPH)
        .map(directory::resolve)
        .anyMatch(Files::exists);
  }

  /** Null stands for the class path. */
  private static Embedder at(@Nullable Path directory) {
    return new OnnxModel(
        NAME,
        () ->
            new OnnxModel.Parts(
                new WordPiece(vocabulary(directory), true),
                encoder(directory),
                WINDOW,
                OnnxModel.Pooling.MEAN));
  }

  private static boolean isOptimized(Path directory) {
    return !Files.exists(directory.resolve(WEIGHTS))
        && Files.exists(directory.resolve(OPTIMIZED_GRAPH));
  }

  private static Vocabulary vocabulary(@Nullable Path directory) throws IOException {
    if (directory != null && isOptimized(directory)) {
      return Vocabulary.map(directory.resolve(OPTIMIZED_VOCABULARY));
    }
    try (InputStream tokenizer = open(directory, TOKENIZER)) {
      return Vocabulary.read(tokenizer);
    }
  }

  private static OnnxEncoder encoder(@Nullable Path directory) throws IOException {
    if (directory != null && isOptimized(directory)) {
      return OnnxEncoder.loadOptimized(directory.resolve(OPTIMIZED_GRAPH));
    }
    try (InputStream weights = open(directory, WEIGHTS)) {
      return directory != null
          ? OnnxEncoder.load(directory.resolve(WEIGHTS))
          : OnnxEncoder.load(weights.readAllBytes());
    }
  }

  private static InputStream open(@Nullable Path directory, String name) throws IOException {
    InputStream stream =
        directory != null
            ? Files.newInputStream(directory.resolve(name))
            : MiniLm.class.getResourceAsStream("/" + name);
    if (stream == null) {
      throw new NoSuchFileException(name);
    }
    return stream;
  }
}
