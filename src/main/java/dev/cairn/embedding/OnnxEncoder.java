package dev.cairn.embedding;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import dev.cairn.base.Log;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A BERT encoder on ONNX Runtime. No other class touches the native library. Thread-safe. */
final class OnnxEncoder implements AutoCloseable {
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

  static OnnxEncoder load(byte[] model) throws IOException {
    return load((environment, options) -> environment.createSession(model, options));
  }

  private interface Opener {
    OrtSession open(OrtEnvironment environment, OrtSession.SessionOptions options)
        throws OrtException;
  }

  private static OnnxEncoder load(Opener opener) throws IOException {
    OrtEnvironment environment =
        OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL, "cairn");
    removeScratchDirectory();
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      environment.setTelemetry(false);
      // A second thread takes a quarter off each text. It must sleep, not spin, while Cairn is
      // idle.
      options.setIntraOpNumThreads(Math.min(2, Runtime.getRuntime().availableProcessors()));
      options.addConfigEntry("session.intra_op.allow_spinning", "0");
      options.setInterOpNumThreads(1);
      // An arena would keep the memory of the longest text for ever.
      options.setCPUArenaAllocator(false);
      options.setMemoryPatternOptimization(false);
      return new OnnxEncoder(environment, opener.open(environment, options));
    } catch (OrtException e) {
      throw new IOException("ONNX Runtime rejects the model file (" + e.getCode() + ")", e);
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
      try (DirectoryStream<Path> libraries = Files.newDirectoryStream(directory)) {
        for (Path library : libraries) {
          Files.delete(library);
        }
      }
      Files.delete(directory);
    } catch (ReflectiveOperationException | IOException e) {
      Log.debug("left ONNX Runtime's temporary directory alone: " + e);
    }
  }

  /** One vector for each piece. Texts are never batched: padding would change quantised results. */
  float[][] encode(List<Integer> pieces) throws IOException {
    long[] ids = new long[pieces.size()];
    Arrays.setAll(ids, pieces::get);
    long[] attended = new long[ids.length];
    Arrays.fill(attended, 1);
    try (OnnxTensor input = tensor(ids);
        OnnxTensor mask = tensor(attended);
        OnnxTensor types = tensor(new long[ids.length]);
        OrtSession.Result result =
            session.run(
                Map.of("input_ids", input, "attention_mask", mask, "token_type_ids", types))) {
      return ((float[][][]) result.get(0).getValue())[0];
    } catch (OrtException e) {
      throw new IOException("ONNX Runtime cannot run the model (" + e.getCode() + ")", e);
    }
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
