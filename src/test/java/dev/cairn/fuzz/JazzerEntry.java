package dev.cairn.fuzz;

import java.io.IOException;
import java.nio.file.Files;

/** What Jazzer calls, by these names. */
public final class JazzerEntry {
  private static Target target;

  private JazzerEntry() {}

  /** Takes the target's constant. */
  public static void fuzzerInitialize(String[] args) throws IOException {
    target = Targets.valueOf(args[0]).in(Files.createTempDirectory("scratch").toRealPath());
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    target.accepts(input);
  }
}
