package dev.cairn.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.testing.Http;
import dev.cairn.testing.Sandbox;
import dev.cairn.testing.Served;
import org.junit.jupiter.api.Test;

/** A member can undo another's supersession, and no fault tells them where the store is. */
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
  void aMemberIsNotToldWhereTheStoreIs() {
    try (Served server = new Served(cairn)) {
      Http ada = server.principal("ada");
      write(store.resolve("sealing.key"), "not a key");

      String told =
          ada.call("remember", "title", "Door", "body", "Knock.", "sealed", true).refused(503);

      assertThat(told).contains("the server's store").doesNotContain(root.toString());
    }
  }
}
