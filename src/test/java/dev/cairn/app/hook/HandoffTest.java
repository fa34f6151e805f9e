package dev.cairn.app.hook;

import static dev.cairn.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.memory.hookstate.HookLog;
import dev.cairn.testing.Eventually;
import dev.cairn.testing.Mcp;
import dev.cairn.testing.Sandbox;
import dev.cairn.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Field case 20: with a server, without one, and with one that never replies, a hook ends well. */
@Tag("slow")
class HandoffTest extends Sandbox {
  private String attempt;
  private Path channels;
  private Events events;

  @BeforeEach
  void rememberAFailure() {
    attempt =
        cairn
            .spawn(
                "--json",
                "remember",
                "Redis é",
                "--kind",
                "attempt",
                "--files",
                Events.FILE,
                "--body",
                Events.ERROR)
            .json()
            .get("short_id")
            .asText();
    channels = store.resolve("hooks/channels");
    events = new Events(Client.COPILOT, "one", project);
  }

  @Test
  void aRunningServerAnswersAndNoJvmStarts() {
    Shell withoutJvm = cairn.with("CAIRN_JAVA_OPTS", "-XX:NoSuchOption");
    try (Mcp server = cairn.spawnMcp().initialize()) {
      eventually(
          () -> assertThat(channels.resolve("v2.server-" + server.process().pid())).exists());
      String large = events.edit(Events.FILE).replace("LIMIT = 16", "b".repeat(500_000));

      eventually(
          () ->
              assertThat(events.contextIn(withoutJvm.given(large).spawn("hook", "copilot")))
                  .contains(attempt, "Redis é"));
      assertThat(withoutJvm.given(large).spawn("hook", "copilot").ok()).isEmpty();
      assertThat(withoutJvm.spawn("hook", "copilot").ok()).isEmpty();
    }
    assertThat(channels).isEmptyDirectory();
  }

  @Test
  void aServerTakesHooksBeforeItsFirstMessage() throws IOException {
    Files.createDirectories(channels);
    Shell withoutJvm = cairn.with("CAIRN_JAVA_OPTS", "-XX:NoSuchOption");
    try (Mcp server = cairn.spawnMcp()) {
      eventually(
          () ->
              assertThat(
                      events.contextIn(
                          withoutJvm.given(events.edit(Events.FILE)).spawn("hook", "copilot")))
                  .contains(attempt));
      assertThat(channels.toFile().list()).containsExactly("v2.server-" + server.process().pid());
    }
    assertThat(channels).isEmptyDirectory();
  }

  @Test
  void aKilledServerIsPassedOverAndClearedUpAfter() {
    try (Mcp server = cairn.spawnMcp().initialize()) {
      eventually(() -> assertThat(channels).isNotEmptyDirectory());
      server.kill();
    }

    assertThat(events.contextIn(cairn.given(events.edit(Events.FILE)).spawn("hook", "copilot")))
        .contains(attempt);
    try (Mcp server = cairn.spawnMcp().initialize()) {
      eventually(
          () ->
              assertThat(channels.toFile().list())
                  .containsExactly("v2.server-" + server.process().pid()));
    }
  }

  @Test
  void aServerThatNeverRepliesIsReplacedByAJvm() throws IOException {
    Path pipe =
        Files.createDirectories(channels).resolve("v2.server-" + ProcessHandle.current().pid());
    cairn.exec(List.of("mkfifo", pipe.toString())).ok();

    assertThat(events.contextIn(cairn.given(events.edit(Events.FILE)).spawn("hook", "copilot")))
        .contains(attempt);
    assertThat(channels.toFile().list()).hasSize(1);
  }

  @Test
  void inputThatNeverEndsIsGivenUpOn() throws InterruptedException {
    Process hook = cairn.start(List.of(Shell.LAUNCHER.toString(), "hook", "codex"));
    try {
      assertThat(hook.waitFor(Eventually.PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
      assertThat(hook.exitValue()).isZero();
      assertThat(new HookLog(store).lastRuns())
          .singleElement()
          .matches(run -> run.fault().contains("gave up"));
    } finally {
      hook.destroyForcibly();
    }
  }

  @Test
  void wrongUsageBlocksNothing() {
    assertThat(
            cairn.spawn("hook").ok()
                + cairn.spawn("hook", "codex", "--nonsense").ok()
                + cairn.spawn("hook", "--nonsense").ok())
        .isEmpty();
  }
}
