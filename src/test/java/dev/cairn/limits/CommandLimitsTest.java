package dev.cairn.limits;

import static dev.cairn.limits.Limit.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.testing.Run;
import dev.cairn.testing.Shell;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * The limits of what only commands read. Each attempt is a process, so few are tried at the limit.
 */
class CommandLimitsTest extends Capped {
  @Override
  Object state() {
    return cairn.titles();
  }

  @TestFactory
  Stream<DynamicTest> limits() {
    cairn.remember("Kept");
    return table(
        new Limit(
                "standard input",
                16 * MIB,
                1024 * MIB,
                "16 MiB",
                n -> refusalOf(fed(n, "remember", "Piped", "--body", "-")))
            .onlyAbove(),
        new Limit(
                "a hook's event",
                16 * MIB,
                1024 * MIB,
                "16 MiB",
                n -> {
                  delete(store.resolve("hooks"));
                  assertThat(fed(n, "hook", "claude-code").ok()).isEmpty();
                  return contents(store.resolve("hooks")).values().stream()
                      .filter(log -> log.contains("16 MiB"))
                      .findFirst();
                })
            .onlyAbove(),
        new Limit(
                "a file edited by hand",
                4 * MIB,
                1024 * MIB,
                "4 MiB",
                n -> {
                  Path file = sparse(tree.resolve("huge.md"), n);
                  JsonNode problems = cairn.spawn("--json", "status").json().get("problems");
                  assertThat(file).hasSize(n);
                  delete(file);
                  return Optional.of(problems.toString());
                })
            .onlyAbove());
  }

  /** Runs a command with so many bytes on its standard input, which it need not read. */
  private Run fed(int bytes, String... args) {
    String input = sparse(root.resolve("input"), bytes).toString();
    return cairn.exec(
        Stream.concat(
                Stream.of("sh", "-c", "exec \"$@\" <\"$0\"", input, Shell.LAUNCHER.toString()),
                Stream.of(args))
            .toList());
  }
}
