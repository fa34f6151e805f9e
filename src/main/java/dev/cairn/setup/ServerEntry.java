package dev.cairn.setup;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.base.Failure;
import dev.cairn.base.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The MCP server. An entry for Cairn that the user wrote is taken over, and keeps its other keys.
 *
 * @param fixed the keys that this client needs beside the command
 */
record ServerEntry(Path file, List<String> command, JsonNode fixed) implements Part {
  static final String NO_BRIEF = "--no-brief";

  private static final Pattern PROGRAM = Pattern.compile("(.*[/\\\\])?cairn(\\.cmd|-memory.*)?");

  @Override
  public String name() {
    return "the server";
  }

  @Override
  public List<String> details() {
    return List.of(String.join(" ", command));
  }

  @Override
  public void addTo(Draft draft) {
    Tree tree = Tree.of(draft);
    List<String> path = pathIn(file);
    ObjectNode entry = Json.object().put("command", command.get(0));
    entry.set("args", Json.array(command.subList(1, command.size())));
    JsonNode found = tree.get(path);
    if (found.isMissingNode()) {
      tree.set(path, fixed.<ObjectNode>deepCopy().setAll(entry));
    } else if (isCairn(found)) {
      entry
          .properties()
          .forEach(field -> tree.set(Tree.below(path, field.getKey()), field.getValue()));
    } else {
      throw Failure.conflict("Another server in it is named cairn; give that one another name.");
    }
  }

  @Override
  public void removeFrom(Draft draft) {
    Tree tree = Tree.of(draft);
    if (isCairn(tree.get(pathIn(file)))) {
      tree.remove(pathIn(file));
    }
  }

  static List<String> pathIn(Path file) {
    return List.of(file.toString().endsWith(".toml") ? "mcp_servers" : "mcpServers", "cairn");
  }

  static List<String> commandOf(JsonNode entry) {
    return Stream.concat(
            Stream.of(entry.path("command").asText()), Json.texts(entry.path("args")).stream())
        .toList();
  }

  /** A server with another toolset is the user's own affair. */
  static boolean isCairn(JsonNode entry) {
    List<String> words = commandOf(entry);
    return words.contains("mcp")
        && words.stream().noneMatch(word -> word.startsWith("--toolset"))
        && words.stream().anyMatch(PROGRAM.asMatchPredicate());
  }
}
