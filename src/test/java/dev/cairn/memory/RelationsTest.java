package dev.cairn.memory;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.testing.OnBothDatabases;
import dev.cairn.testing.Sandbox;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What memories and the lists of them say once others have been changed around them. */
class RelationsTest extends Sandbox {
  @Test
  void goingBackToAVersionThatSupersedesItsSuccessorLeavesOneInForce() {
    String npm = cairn.remember("Install with npm");
    String yarn = cairn.remember("Yarn is our tool", "--supersedes", npm);
    cairn.ok("restore", npm);
    cairn.ok("revise", npm, "--supersedes", yarn);

    cairn.ok("restore", yarn, "--version", "1");

    assertThat(cairn.json("read", yarn).at("/memory/retired").asBoolean()).isFalse();
    assertThat(cairn.json("read", npm).at("/memory/retired").asBoolean()).isTrue();
  }

  @OnBothDatabases
  void aMemoryIsLinkedFromThoseWhoseLinksLeadToIt() {
    String shared = cairn.remember("Releasing", "--path", "/skills/releasing.md");
    String own = cairn.remember("Releasing", "--body", "Our own way.");
    cairn.remember("Friday", "--body", "See [[Releasing]].");
    cairn.remember("Habits", "--body", "See [[Releasing]].", "--scope", "personal");

    assertThat(linkedFrom(own)).containsExactly("Friday");
    assertThat(linkedFrom(shared)).containsExactly("Habits");
  }

  @Test
  void aLinkThatFollowsARedirectIntoAProjectIsABacklink() {
    String moved = cairn.remember("Releasing", "--path", "/skills/releasing.md");
    cairn.remember("Index", "--path", "/index.md", "--body", "[how](/skills/releasing.md)");

    cairn.ok("revise", moved, "--scope", "project");

    assertThat(linkedFrom(moved)).containsExactly("Index");
  }

  @Test
  void anEditCannotTakeTheTitleOfAMemoryWithoutABody() {
    cairn.remember("Releasing", "--path", "/releasing.md");
    String blanking =
        "{'intent':'Tidy','changes':[{'kind':'patch','path':'/releasing.md','title':''}]}";

    assertThat(cairn.run("call", "propose", blanking.replace('\'', '"')).refused())
        .contains("needs a title or a body");
  }

  @OnBothDatabases
  void aPurgedMemoryIsNotInTheTrashAndItsActivitySaysSo() {
    String purged = cairn.remember("Not to be kept");
    cairn.ok("forget", cairn.remember("Merely forgotten"));

    cairn.given("y\n").ok("purge", purged);

    JsonNode trash = cairn.json("call", "trash");
    assertThat(trash.get("memories").findValuesAsText("title")).containsExactly("Merely forgotten");
    assertThat(trash.get("total").asInt()).isEqualTo(1);
    assertThat(cairn.json("activity").findValuesAsText("action"))
        .containsOnlyOnce("memory.create", "memory.purge");
  }

  private List<String> linkedFrom(String id) {
    return cairn.json("read", id).get("backlinks").findValuesAsText("title");
  }
}
