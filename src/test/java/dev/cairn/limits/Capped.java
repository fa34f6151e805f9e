package dev.cairn.limits;

import dev.cairn.testing.Run;
import dev.cairn.testing.Sandbox;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;

/** A sandbox whose processes have a small heap, and end at once if that runs out. */
@Tag("slow")
abstract class Capped extends Sandbox {
  @BeforeEach
  final void capTheHeap() {
    cairn = cairn.with("CAIRN_JAVA_OPTS", "-Xmx256m -XX:+ExitOnOutOfMemoryError");
  }

  /** A cheap answer of the process under test, which differs once anything has been saved. */
  abstract Object state();

  final Stream<DynamicTest> table(Limit... limits) {
    return Stream.of(limits)
        .map(limit -> DynamicTest.dynamicTest(limit.what(), () -> limit.check(this::state)));
  }

  static Optional<String> refusalOf(Run run) {
    return run.status() == 0 ? Optional.empty() : Optional.of(run.out() + run.err());
  }

  /** A file of zeros that takes no room. */
  static Path sparse(Path file, int bytes) {
    try (RandomAccessFile zeros = new RandomAccessFile(write(file, "").toFile(), "rw")) {
      zeros.setLength(bytes);
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
