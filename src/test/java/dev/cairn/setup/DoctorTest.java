package dev.cairn.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.base.Version;
import dev.cairn.hook.Client;
import dev.cairn.hook.Events;
import dev.cairn.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class DoctorTest extends SetupSandbox {
  private Path launcher;

  /** The doctor only asks a launcher for its version. */
  @BeforeEach
  void makeLauncher() {
    launcher =
        write(root.resolve("opt/cairn"), "#!/bin/sh\necho cairn " + Version.current() + "\n");
    assertThat(launcher.toFile().setExecutable(true)).isTrue();
  }

  @Test
  void aSoundInstallationHasNothingToFix() {
    cairn = cairn.semantic();
    connect("claude-code");
    cairn.remember("Prices are in cents");
    cairn
        .given(new Events(Client.CLAUDE_CODE, "one", project).start("startup"))
        .ok("hook", "claude-code");

    assertThat(cairn.json("doctor").findValuesAsText("subject"))
        .containsExactly("java", "store", "model", "followers", "claude-code", "claude-code");
    assertThat(cairn.ok("doctor"))
        .contains("SessionStart just now", "UserPromptSubmit never")
        .doesNotContain("Fix:");
  }

  @Test
  void beforeSetupItChangesNothingAndSaysWhatToRun() throws IOException {
    Files.createDirectory(home.resolve(".gemini"));
    Map<String, String> before = everything();
    assertThat(cairn.ok("doctor"))
        .contains("will be made on first use", "not connected", "Run 'cairn setup gemini'");
    assertThat(everything()).isEqualTo(before);
    assertThat(store).doesNotExist();
  }

  @Test
  void goesOnAfterEachFaultAndGivesItsFix() {
    connect("claude-code", "codex", "cursor");
    cairn.remember("Prices are in cents");
    deleteDatabase();
    write(tree.resolve(".cairn-store"), "format: 99\nowner: dana\n");
    write(home.resolve(".cursor/hooks.json"), "{\"cairn\"");
    delete(home.resolve(".claude/settings.json"));
    delete(launcher);

    Run run = cairn.semantic().with("CAIRN_MODEL_DIR", root).run("doctor", "--json");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.json().get("findings"))
        .filteredOn(finding -> finding.get("level").asText().equals("fault"))
        .extracting(
            finding ->
                finding.get("subject").asText()
                    + ": "
                    + finding.get("text").asText()
                    + " -> "
                    + finding.get("fix").asText())
        .anyMatch(line -> line.matches("store: .*Upgrade Cairn.* -> Do as that says.*"))
        .anyMatch(line -> line.matches("model: .*missing.* -> .*CAIRN_MODEL_DIR.*"))
        .anyMatch(
            line ->
                line.matches("claude-code: .*gets no brief.* -> Run 'cairn setup claude-code'."))
        .anyMatch(
            line -> line.matches("codex: Its server does not start.* -> Run 'cairn setup codex'."))
        .anyMatch(line -> line.matches("cursor: .*hooks.json: Line 1 is not valid JSON.*"));
  }

  @Test
  void warnsOfHooksThatAreUntrustedOutdatedFailingOrSwitchedOff() {
    connect("claude-code", "codex", "gemini");
    Path claude = home.resolve(".claude/settings.json");
    write(claude, read(claude).replaceFirst("\\{", "{\"disableAllHooks\": true,"));
    Path gemini = home.resolve(".gemini/settings.json");
    write(gemini, read(gemini).replace("BeforeAgent", "BeforeModel"));
    cairn.given("not an event").ok("hook", "gemini");

    assertThat(cairn.run("doctor").out())
        .contains(
            "All hooks are switched off",
            "Type /hooks in Codex",
            "not the ones that this Cairn needs",
            "hook failed, just now. Not valid JSON");
    connect();
    assertThat(cairn.ok("doctor"))
        .contains("so it gets no warnings")
        .doesNotContain("not the ones");
  }

  @Test
  void namesAFollowerThatIsStuck() {
    cairn.remember("Prices are in cents");
    write(tree.resolve(".git/MERGE_HEAD"), "0".repeat(40) + "\n");
    cairn.remember("Weights are in grams");
    assertThat(cairn.run("doctor").out()).containsPattern("fault +followers .*\n +Fix: ");
  }

  @Test
  void neverRunsWhatAProjectNames() {
    cairn.ok("setup", "--project", "cursor");
    assertThat(cairn.run("doctor").out()).contains("Its server, cairn, is not on the PATH");

    write(launcher, "#!/bin/sh\n: >" + root.resolve("ran") + "\n");
    Path servers = project.resolve(".cursor/mcp.json");
    write(
        servers,
        read(servers).replace("\"command\": \"cairn\"", "\"command\": \"" + launcher + "\""));
    assertThat(cairn.run("doctor").out()).contains("cairn setup --project cursor");
    assertThat(root.resolve("ran")).doesNotExist();
  }

  private void connect(String... clients) {
    cairn.ok(
        Stream.concat(Stream.of("setup", "--launcher", launcher.toString()), Stream.of(clients))
            .toArray(String[]::new));
  }
}
