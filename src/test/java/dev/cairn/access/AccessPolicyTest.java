package dev.cairn.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.base.Checkpoints;
import dev.cairn.base.Json;
import dev.cairn.catalog.Operations;
import dev.cairn.core.Home;
import dev.cairn.core.Settings;
import dev.cairn.operation.Call;
import dev.cairn.operation.Catalog;
import dev.cairn.operation.Operation;
import dev.cairn.testing.Mcp;
import dev.cairn.testing.Sandbox;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.Test;

class AccessPolicyTest extends Sandbox {
  @Test
  void aStrangerMayRunNothing() {
    try (Home open = open()) {
      Call stranger = Call.by(new Caller("mallory", null, "cairn", false), open);
      for (Operation<?, ?> operation : Operations.catalog().all()) {
        assertThatThrownBy(() -> operation.invoke(stranger, Json.parse(operation.example())))
            .hasMessageContaining("no access");
      }
    }
  }

  @Test
  void aRemoteOwnerCannotNameAPathOnTheHostEvenInAPlan() {
    Path target = root.resolve("out.jsonl");
    ObjectNode export = Mcp.object("file", target.toString());
    try (Home open = open()) {
      Call remote = Call.by(new Caller("dana", null, "cairn", false), open);
      Catalog catalog = Operations.catalog();

      assertThatThrownBy(() -> catalog.require("export").invoke(remote, export))
          .hasMessageContaining("only on the machine");
      assertThat(
              catalog
                  .require("execute")
                  .invoke(
                      remote,
                      Mcp.object("operations", List.of(Mcp.object("op", "export", "args", export))))
                  .text())
          .contains("forbidden");
    }
    assertThat(target).doesNotExist();
  }

  private Home open() {
    return new Home(Settings.from(cairn.environment()), Clock.systemUTC(), Checkpoints.NONE);
  }
}
