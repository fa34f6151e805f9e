package dev.cairn.limits;

import static dev.cairn.limits.Limit.text;
import static dev.cairn.testing.Mcp.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.testing.Mcp;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** One long-lived MCP process with a small heap, which holds a memory at {@code /kept.md}. */
abstract class CappedMcp extends Capped {
  Mcp server;

  @BeforeEach
  final void start() {
    server = cairn.spawnMcp().initialize();
    server.ok("remember", "title", "Kept", "path", "/kept.md", "body", text(8000));
  }

  @AfterEach
  void theProcessEndsWellAndNothingIsLost() {
    try (Mcp last = server) {
      assertThat(last.ok("read", "id", "/kept.md")).contains("Kept");
      last.finish().ok();
    }
  }

  @Override
  Object state() {
    return server.ok("recall", "limit", 3);
  }

  final Optional<String> tool(String name, Object... arguments) {
    JsonNode response =
        server.request("tools/call", object("name", name, "arguments", object(arguments)));
    String text = response.at("/result/content/0/text").asText();
    boolean refused =
        response.at("/result/isError").asBoolean(true) || text.contains("\"stopped\":true");
    return refused ? Optional.of(text.replaceAll("(word )++", "")) : Optional.empty();
  }
}
