package dev.cairn.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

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

  @ParameterizedTest(name = "{1}")
  @MethodSource("findings")
  void noFindingReturns(Targets named, Path finding) throws IOException {
    try (Target target = named.in(folder.toRealPath())) {
      assertThatCode(() -> target.accepts(Stretch.inputIn(finding))).doesNotThrowAnyException();
    }
  }

  static List<Arguments> findings() throws IOException {
    List<Arguments> findings = new ArrayList<>();
    for (Targets target : Targets.values()) {
      target.findings().forEach(finding -> findings.add(Arguments.of(target, finding)));
    }
    return findings;
  }
}
