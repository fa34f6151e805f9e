package dev.cairn.setup;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.base.Json;
import dev.cairn.hook.Client;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Cairn's hooks, after the user's own. Of a hook that is there already, only the command is put
 * right.
 */
record HookEntries(Path file, Client client, Launcher launcher) implements Part {
  static final String NAME = "hooks";

  /** Cairn keeps a far shorter deadline of its own. This is for a JVM that cannot start. */
  private static final int TIMEOUT_SECONDS = 15;

  private static final List<String> HOOKS = List.of("hooks");
  private static final List<String> VERSION = List.of("version");
  private static final String ADDED = "added";
  private static final String FOUND = "found";

  private record Trigger(String event, String matcher) {}

  /** A hook of Cairn's in the file, and what goes when it is removed. */
  private record Present(Trigger trigger, List<String> handler, List<String> whole) {}

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public List<String> details() {
    return List.of(
        "on " + triggers().stream().map(Trigger::event).distinct().collect(joining(", ")),
        launcher.hook(client, false));
  }

  @Override
  public void addTo(Draft draft) {
    JsonTree tree = new JsonTree(draft);
    if (isFlat()) {
      addVersion(tree, draft);
    }
    List<Trigger> missing = new ArrayList<>(triggers());
    List<Present> surplus = new ArrayList<>();
    for (Present present : presentIn(tree)) {
      if (missing.remove(present.trigger())) {
        commands(present.trigger())
            .properties()
            .forEach(
                command ->
                    tree.set(Tree.below(present.handler(), command.getKey()), command.getValue()));
      } else {
        surplus.add(present);
      }
    }
    missing.forEach(trigger -> tree.append(Tree.below(HOOKS, trigger.event()), entry(trigger)));
    remove(tree, surplus);
  }

  @Override
  public void removeFrom(Draft draft) {
    JsonTree tree = new JsonTree(draft);
    List<Present> present = presentIn(tree);
    remove(tree, present);
    if (isFlat()
        && !present.isEmpty()
        && draft
            .takeNote("version")
            .map(ADDED::equals)
            .orElseGet(() -> tree.get(List.of()).size() == 1)) {
      tree.remove(VERSION);
    }
  }

  /**
   * Whether the user has told the client to run no hook at all. Codex keeps that in another file.
   */
  boolean areSwitchedOff(Edits edits) {
    return edits
        .inspect(
            client == Client.CODEX ? file.resolveSibling("config.toml") : file,
            draft -> Tree.of(draft).get(List.of()))
        .filter(
            settings ->
                settings.path("disableAllHooks").asBoolean(false)
                    || !settings.at("/hooksConfig/enabled").asBoolean(true)
                    || !settings.at("/features/hooks").asBoolean(true))
        .isPresent();
  }

  /**
   * Cursor and Copilot list commands under an event. The others list groups of commands, each with
   * a matcher.
   */
  private boolean isFlat() {
    return client == Client.CURSOR || client == Client.VSCODE;
  }

  private List<Trigger> triggers() {
    return client.registrations().stream()
        .map(wanted -> new Trigger(wanted.event(), requireNonNullElse(wanted.matcher(), "")))
        .toList();
  }

  private static void addVersion(JsonTree tree, Draft draft) {
    int keys = tree.get(List.of()).size();
    if (tree.get(VERSION).isMissingNode()) {
      tree.set(VERSION, Json.object().numberNode(1));
      if (keys > 0) {
        draft.note("version", ADDED);
      }
    } else if (keys == 1) {
      draft.note("version", FOUND);
    }
  }

  private ObjectNode commands(Trigger trigger) {
    boolean statusCounts =
        client == Client.VSCODE && trigger.event().equalsIgnoreCase("PostToolUseFailure");
    ObjectNode commands = Json.object().put("command", launcher.hook(client, statusCounts));
    return client == Client.VSCODE && (launcher.windows() || launcher.equals(Launcher.ON_PATH))
        ? commands.put("powershell", launcher.powerShellHook(client, statusCounts))
        : commands;
  }

  private JsonNode entry(Trigger trigger) {
    ObjectNode entry = Json.object();
    if (!trigger.matcher().isEmpty()) {
      entry.put("matcher", trigger.matcher());
    }
    ObjectNode handler = isFlat() ? entry : entry.putArray("hooks").addObject();
    handler.put("type", "command").setAll(commands(trigger));
    handler.put("timeout", client == Client.GEMINI ? TIMEOUT_SECONDS * 1000 : TIMEOUT_SECONDS);
    return entry;
  }

  private List<Present> presentIn(JsonTree tree) {
    List<Present> present = new ArrayList<>();
    for (Map.Entry<String, JsonNode> event : tree.get(HOOKS).properties()) {
      for (int i = 0; i < event.getValue().size(); i++) {
        JsonNode entry = event.getValue().path(i);
        Trigger trigger = new Trigger(event.getKey(), entry.path("matcher").asText(""));
        List<String> path = Tree.below(HOOKS, event.getKey(), i);
        if (isCairn(entry)) {
          present.add(new Present(trigger, path, path));
        }
        JsonNode handlers = entry.path("hooks");
        for (int j = 0; j < handlers.size(); j++) {
          if (isCairn(handlers.path(j))) {
            List<String> handler = Tree.below(path, "hooks", j);
            present.add(new Present(trigger, handler, handlers.size() == 1 ? path : handler));
          }
        }
      }
    }
    return present;
  }

  private static boolean isCairn(JsonNode handler) {
    return Launcher.isHook(handler.path("command").asText(""));
  }

  /** From the last, so that the indexes of the rest hold. */
  private static void remove(JsonTree tree, List<Present> hooks) {
    for (int i = hooks.size() - 1; i >= 0; i--) {
      tree.remove(hooks.get(i).whole());
    }
  }
}
