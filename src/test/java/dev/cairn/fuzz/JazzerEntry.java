package dev.cairn.fuzz;

import java.io.IOException;
import java.nio.file.Files;

/** What Jazzer calls, by these names. */
public final class JazzerEntry {
  private static Target target;

  private JazzerEntry() {}

  /**
   * Takes the target's constant. Instrumenting the classes that the seeds load takes many seconds,
   * which would otherwise count against the first input.
   */
  public static void fuzzerInitialize(String[] args) throws IOException {
    target = Targets.valueOf(args[0]).in(Files.createTempDirectory("scratch").toRealPath());
    for (byte[] seed : target.seeds()) {
      target.accepts(seed);
    }
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    target.accepts(input);
  }
}
