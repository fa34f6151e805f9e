package dev.cairn.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.testing.Http;
import dev.cairn.testing.Mcp;
import dev.cairn.testing.Sandbox;
import dev.cairn.testing.Served;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What can be undone on a team's server, and by whom. */
class UndoingTest extends Sandbox {
  @Test
  void aSupersessionFromAPersonalFolderCanBeUndone() {
    try (Served server = new Served(cairn)) {
      Http ada = server.principal("ada", "--groups", "backend").in("shop");
      Http ben = server.principal("ben", "--groups", "backend").in("shop");

      String decision = ada.remember("Postgres for billing", "kind", "decision");
      ada.ok("share", "group", "backend", "access", "rw");

      String successor = ben.remember("MySQL", "scope", "personal", "supersedes", decision);
      JsonNode restored = ada.ok("restore", "id", decision);
      assertThat(restored.at("/memory/retired").asBoolean()).isFalse();
      assertThat(restored.at("/memory/status").asText()).isEqualTo("active");
      assertThat(ada.ok("activity").toString() + restored).doesNotContain("MySQL");
      assertThat(ben.ok("read", "id", successor).get("supersedes")).isEmpty();
    }
  }

  @Test
  void theStoresOwnerCanPutBackWhatAMemberMovedOutOfAProject() {
    try (Served server = new Served(cairn)) {
      Http ada = server.principal("ada", "--groups", "backend").in("shop");
      Http ben = server.principal("ben", "--groups", "backend").in("shop");
      String id = ada.remember("Postgres for billing");
      ada.ok("share", "group", "backend", "access", "rw");
      ben.ok("revise", "id", id, "scope", "personal");
      ada.call("restore", "id", id, "version", 1).refused(404);

      JsonNode move = cairn.json("activity", "--project", "ada:shop").at("/events/0");
      cairn.ok("revise", move.get("id").asText(), "--project", "ada:shop");

      assertThat(ada.titles()).containsExactly("Postgres for billing");
    }
  }

  @Test
  void aMemoryWhosePathIsTakenStaysInItsProtectedFolder() {
    cairn.ok("protect", "/hr/");
    try (Served server = new Served(cairn)) {
      Http everyone = server.principal("ada", "--read", "/");
      Http hr = server.principal("hedy", "--write", "/hr/");
      String old = hr.remember("Old pay bands", "path", "/hr/pay.md");
      String older = hr.remember("Old bonuses", "path", "/hr/bonus.md");
      hr.ok("forget", "id", old);
      hr.ok("forget", "id", older);
      hr.remember("New pay bands", "path", "/hr/pay.md");
      hr.remember("New bonuses", "path", "/hr/bonus.md");

      cairn.ok("restore", older);
      importAll(
          Stream.of("/hr/pay.md", "/hr/a:b/pay.md")
              .map(path -> Mcp.object("id", UUID.randomUUID(), "title", path, "path", path)));

      assertThat(everyone.titles("scope", "all")).isEmpty();
      assertThat(hr.ok("restore", "id", old).get("path").asText()).startsWith("/hr/pay-");
      assertThat(hr.titles("scope", "all", "limit", 10)).hasSize(6);
    }
  }
}
