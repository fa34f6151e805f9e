package dev.cairn.store.embedding;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import dev.cairn.model.base.DurableFiles;
import dev.cairn.model.base.Log;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;

/**
 * A BERT encoder on ONNX Runtime. No other class touches the native library. Thread-safe.
 *
 * <p>It uses the runtime directly, because the model frameworks bring telemetry and downloads.
 */
final class OnnxEncoder implements AutoCloseable {
  /**
   * More runs at once than there are cores would only slow each other, and whoever holds a lock.
   */
  private static final Semaphore CORES =
      new Semaphore(Runtime.getRuntime().availableProcessors(), true);

  /**
   * A second thread takes a quarter off each text's time but adds to its cost, so the launcher
   * gives a server, whose callers keep the cores busy, only one.
   */
  private static final int THREADS = Integer.getInteger("cairn.model.threads", 2);

  /**
   * The runtime packs the weights into a copy of 10 MB, which takes a millisecond off each text.
   * The launcher tells the processes of agents, of which many run at once, to share the file
   * instead.
   */
  private static final boolean SHARES_WEIGHTS = Boolean.getBoolean("cairn.model.shared");

  private final OrtEnvironment environment;
  private final OrtSession session;

  private OnnxEncoder(OrtEnvironment environment, OrtSession session) {
    this.environment = environment;
    this.session = session;
  }

  /** Loads from a file, which keeps the weights off the Java heap. */
  static OnnxEncoder load(Path model) throws IOException {
    return load((environment, options) -> environment.createSession(model.toString(), options));
  }

  /** Loads what {@link #optimize} wrote. The runtime maps the weights, so processes share them. */
  static OnnxEncoder loadOptimized(Path graph) throws IOException {
    return load(
        (environment, options) -> {
          options.setOptimizationLevel(OrtSession.SessionOptions.OptLevel.NO_OPT);
          options.addConfigEntry("session.disable_prepacking", SHARES_WEIGHTS ? "1" : "0");
          return environment.createSession(graph.toString(), options);
        });
  }

  /**
   * Does the graph optimisation that is most of a load's time, and saves the result. The weights go
   * into a file beside the graph.
   */
  static void optimize(Path model, Path graph, String weights) throws IOException {
    load((environment, options) -> {
          // The next level would tie the graph to this machine's processor.
          options.setOptimizationLevel(OrtSession.SessionOptions.OptLevel.EXTENDED_OPT);
          options.setOptimizedModelFilePath(graph.toString());
          options.addConfigEntry(
              "session.optimized_model_external_initializers_file_name", weights);
          return environment.createSession(model.toString(), options);
        })
        .close();
  }

  static OnnxEncoder load(byte[] model) throws IOException {
    return load((environment, options) -> environment.createSession(model, options));
  }

  private interface Opener {
    OrtSession open(OrtEnvironment environment, OrtSession.SessionOptions options)
        throws OrtException;
  }

  private static OnnxEncoder load(Opener opener) throws IOException {
    OrtEnvironment environment = environment();
    removeScratchDirectory();
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      environment.setTelemetry(false);
      options.setIntraOpNumThreads(Math.min(THREADS, Runtime.getRuntime().availableProcessors()));
      // A helping thread must sleep, not spin, while Cairn is idle.
      options.addConfigEntry("session.intra_op.allow_spinning", "0");
      options.setInterOpNumThreads(1);

      options.setMemoryPatternOptimization(false);

      return new OnnxEncoder(environment, opener.open(environment, options));
    } catch (OrtException e) {
      throw new IOException("ONNX Runtime rejects the model file (" + e.getCode() + ")", e);
    }
  }

  private static OrtEnvironment environment() throws IOException {
    String system = System.getProperty("os.name");
    OnnxPlatform.require(system, System.getProperty("os.version"));
    try {
      return OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL, "cairn");
    } catch (LinkageError e) {
      throw OnnxPlatform.unfit(system, e);
    }
  }

  /**
   * ONNX Runtime always makes a temporary directory. It removes it at exit only if it unpacked
   * nothing there, and never when the process is killed. Its name is not published.
   */
  private static void removeScratchDirectory() {
    try {
      Field field = Class.forName("ai.onnxruntime.OnnxRuntime").getDeclaredField("tempDirectory");
      field.setAccessible(true);
      Path directory = (Path) field.get(null);
      DurableFiles.deleteTree(directory);
    } catch (ReflectiveOperationException | IOException e) {
      Log.debug("left ONNX Runtime's temporary directory alone: " + e);
    }
  }

  /**
   * One vector for each piece, or one in all from a model that pools by itself. Texts are never
   * batched: padding would change quantised results.
   */
  float[][] encode(List<Integer> pieces) throws IOException {
    long[] ids = new long[pieces.size()];
    Arrays.setAll(ids, pieces::get);
    long[] attended = new long[ids.length];
    Arrays.fill(attended, 1);
    CORES.acquireUninterruptibly();
    try (OnnxTensor input = tensor(ids);
        OnnxTensor mask = tensor(attended);
        OnnxTensor types = tensor(new long[ids.length]);
        OrtSession.Result result =
            session.run(
                wanted(
                    Map.of("input_ids", input, "attention_mask", mask, "token_type_ids", types)))) {
      Object output = result.get("sentence_embedding").orElse(result.get(0)).getValue();
      if (output instanceof float[][][] states) {
        return states[0];
      }
      if (output instanceof float[][] pooled && pooled.length == 1) {
        return pooled;
      }
      throw new IOException("the model does not give vectors of 32-bit floats");
    } catch (OrtException e) {
      throw new IOException("ONNX Runtime cannot run the model (" + e.getCode() + ")", e);
    } finally {
      CORES.release();
    }
  }

  private Map<String, OnnxTensor> wanted(Map<String, OnnxTensor> offered) {
    Map<String, OnnxTensor> inputs = new HashMap<>(offered);
    inputs.keySet().retainAll(session.getInputNames());
    return inputs;
  }

  private OnnxTensor tensor(long[] row) throws OrtException {
    return OnnxTensor.createTensor(environment, new long[][] {row});
  }

  @Override
  public void close() {
    try {
      session.close();
    } catch (OrtException e) {
      Log.debug("closing the model: " + e);
    }
  }
}
