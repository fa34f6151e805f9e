package dev.cairn.compat;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.testing.Mcp;
import dev.cairn.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** projectstate says "Saved" and "Go ahead" only when they are true. */
class ProjectStateWarningsTest extends Sandbox {
  private Mcp server;

  @BeforeEach
  void open() {
    server = cairn.mcp("--toolset", "projectstate");
    server.ok("project_open", "project", "app");
  }

  @AfterEach
  void close() {
    server.close();
  }

  @Test
  void aCitedPathThatDoesNotExistIsNamed() {
    write(project.resolve("src/tax.py"), "rate = 1");
    server.ok("project_open", "project", "shop");
    List<String> files = List.of("src/tax.py:3", "src/txa.py");

    assertThat(
            notice("remember", "project", "shop", "kind", "note", "title", "Tax", "files", files))
        .contains("Not found in this working copy: src/txa.py.", "with update");
    assertThat(notice("update", "project", "shop", "id", 1, "files", List.of("lib")))
        .contains("lib");
    assertThat(notice("update", "project", "shop", "id", 1, "files", List.of("src"))).isEmpty();
    assertThat(notice("remember", "project", "app", "kind", "note", "title", "Tax", "files", files))
        .isEmpty();
  }

  private String notice(String tool, Object... arguments) {
    return server.call(tool, arguments).result().at("/structuredContent/notice").asText();
  }

  @Test
  void onlyARetryIsAnsweredFromTheRecord() {
    server.ok("project_open", "project", "site");
    assertThat(save("app", "note", "Use pnpm").text()).startsWith("Saved #1");
    assertThat(save("APP", "note", "Use pnpm").result().get("content")).hasSize(1);
    assertThat(save("site", "note", "Use pnpm").text()).startsWith("Saved #2");
    assertThat(save("app", "task", "Use pnpm").text()).startsWith("Saved #3");

    server.ok("update", "project", "app", "id", 1, "delete", true);
    assertThat(save("app", "note", "Use pnpm").text()).startsWith("Saved #4");

    JsonNode reworded = save("app", "note", "Use yarn").result();
    assertThat(reworded.at("/content/0/text").asText()).startsWith("Saved #4");
    assertThat(reworded.at("/content/1/text").asText()).contains("was not saved");
    assertThat(reworded.at("/structuredContent/notice").asText()).contains("use a new key");
  }

  @Test
  void cairnsOwnKeyDoesNotAnswerForAnotherProject() {
    cairn.remember("Use pnpm", "--idempotency-key", "k");

    Path other = write(root.resolve("work/site/README.md"), "Site").getParent();
    assertThat(cairn.in(other).run("remember", "Use pnpm", "--idempotency-key", "k").refused())
        .contains("use a new key");
  }

  @Test
  void aPlanIsWarnedOfHoweverItsFilesAreSpelt() {
    server.ok(
        "remember",
        "project",
        "app",
        "kind",
        "note",
        "title",
        "Keys expire",
        "files",
        List.of("src/cache.py"));
    for (String file :
        List.of(
            "./src/cache.py",
            "src//cache.py",
            "src\\cache.py",
            "lib/../src/cache.py",
            project + "/src/cache.py")) {
      assertThat(
              server.ok(
                  "plan_check", "project", "app", "intent", "tidy up", "files", List.of(file)))
          .as(file)
          .contains("Keys expire");
    }
  }

  @Test
  void aPlanIsWarnedOfAPartialAttemptAndOfARule() {
    server.ok(
        "remember",
        "project",
        "app",
        "kind",
        "attempt",
        "title",
        "Cache sessions in Redis",
        "status",
        "partial");
    cairn.remember("Never squash migrations", "--pinned", "--project", "app");

    assertThat(server.ok("plan_check", "project", "app", "intent", "cache sessions in Redis"))
        .contains("Prior failures (1)", "attempt/partial");
    assertThat(server.ok("plan_check", "project", "app", "intent", "squash the migrations"))
        .contains("Never squash migrations");
  }

  private Mcp.Answer save(String project, String kind, String title) {
    return server.call(
        "remember", "project", project, "kind", kind, "title", title, "idempotency_key", "k");
  }
}
