package dev.cairn.setup;

import static java.util.stream.Collectors.joining;

import dev.cairn.base.Json;
import java.nio.file.Path;
import java.util.List;

/**
 * Lets an agent call the everyday tools without asking. {@code forget} and {@code execute} still
 * ask.
 */
final class Approvals {
  static final List<String> TOOLS =
      List.of("brief", "check", "recall", "read", "remember", "revise", "help");

  private static final String NAME = "approval of the everyday tools";
  private static final List<String> CURSOR_LIST = List.of("mcpAllowlist");

  private Approvals() {}

  static Part of(Agent agent, Path file) {
    return switch (agent) {
      case CLAUDE_CODE -> new Listed(file, List.of("permissions", "allow"), "mcp__cairn__");
      case CURSOR -> new Listed(file, CURSOR_LIST, "cairn:");
      case CODEX -> new PerTool(file);
      case GEMINI ->
          new OwnFile(
              file,
              NAME,
              TOOLS.stream()
                  .map(
                      tool ->
                          "[[rule]]\nmcpName = \"cairn\"\ntoolName = \""
                              + tool
                              + "\"\ndecision = \"allow\"\npriority = 100\n")
                  .collect(joining("\n")));
      case CLAUDE_DESKTOP, VSCODE ->
          throw new IllegalArgumentException(agent + " keeps no approvals in a file");
    };
  }

  /**
   * Once Cursor's file has a list, Cursor ignores what was approved in its window. So Cairn does
   * not start one.
   */
  static boolean cursorHasList(Draft draft) {
    return new JsonTree(draft).get(CURSOR_LIST).isArray();
  }

  private interface Approval extends Part {
    @Override
    default String name() {
      return NAME;
    }

    @Override
    default List<String> details() {
      return List.of(String.join(", ", TOOLS));
    }
  }

  private record Listed(Path file, List<String> list, String prefix) implements Approval {
    @Override
    public void addTo(Draft draft) {
      JsonTree tree = new JsonTree(draft);
      for (String tool : TOOLS) {
        if (!Json.texts(tree.get(list)).contains(prefix + tool)) {
          tree.append(list, Json.array().textNode(prefix + tool));
        }
      }
    }

    @Override
    public void removeFrom(Draft draft) {
      JsonTree tree = new JsonTree(draft);
      for (String tool : TOOLS) {
        int index = Json.texts(tree.get(list)).indexOf(prefix + tool);
        if (index >= 0) {
          tree.remove(Tree.below(list, index));
        }
      }
    }
  }

  /** Within the server's own table. A mode that the user has set for a tool stays. */
  private record PerTool(Path file) implements Approval {
    @Override
    public void addTo(Draft draft) {
      Tree tree = Tree.of(draft);
      List<String> server = ServerEntry.pathIn(file);
      if (ServerEntry.isCairn(tree.get(server))) {
        TOOLS.stream()
            .map(tool -> Tree.below(server, "tools", tool, "approval_mode"))
            .filter(mode -> tree.get(mode).isMissingNode())
            .forEach(mode -> tree.set(mode, Json.array().textNode("approve")));
      }
    }

    @Override
    public void removeFrom(Draft draft) {
      // They go with the server's table.
    }
  }
}
