package dev.cairn.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs the targets without Jazzer, so that neither they nor what they found can rot. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ReplayTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void everySeedIsAccepted(Targets named) throws IOException {
    try (Target target = named.in(folder.toRealPath())) {
      assertThat(target.seeds()).isNotEmpty();
      for (byte[] seed : target.seeds()) {
        assertThat(target.accepts(seed)).as(new String(seed, UTF_8).replace("%", "%%")).isTrue();
      }
    }
  }
}
