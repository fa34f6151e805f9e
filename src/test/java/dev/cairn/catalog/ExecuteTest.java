package dev.cairn.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.testing.Mcp;
import dev.cairn.testing.Sandbox;
import dev.cairn.testing.Served;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a plan leaves to a person. */
class ExecuteTest extends Sandbox {
  @Test
  void aPlanImportsFilesButContactsNoServer() {
    Path lines = write(root.resolve("a.jsonl"), "{\"title\":\"From a file\"}\n");
    try (Served served = new Served(cairn);
        Mcp agent = cairn.with("SHARED_MEMORY_TOKEN", served.principal("ada").token()).mcp()) {
      assertThat(agent.ok("execute", "operations", importing(lines))).contains("\"added\":1");
      assertThat(agent.ok("execute", "operations", importing(served.url())))
          .contains("only as a command");
      assertThat(served.log()).doesNotContain("/api/mcp");
    }
  }

  @Test
  void helpSaysWhichOperationsNoPlanCanHold() {
    assertThat(cairn.ok("call", "help").lines().filter(line -> line.endsWith("Only as a command.")))
        .map(line -> line.split(":", 2)[0])
        .contains("purge", "sync_add")
        .doesNotContain("restore");
  }

  private static List<JsonNode> importing(Object path) {
    return List.of(Mcp.object("op", "import", "args", Mcp.object("path", path)));
  }
}
