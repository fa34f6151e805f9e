package dev.cairn.hook;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.base.Failure;
import dev.cairn.base.Json;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads the clients' events. Their names for one thing seldom clash, so each is accepted from any
 * of them.
 */
final class EventReader {
  private static final Set<String> SHELLS =
      Set.of("bash", "shell", "powershell", "run_shell_command", "run_in_terminal");
  private static final Set<String> EDITORS =
      Set.of(
          "edit",
          "multiedit",
          "write",
          "notebookedit",
          "apply_patch",
          "replace",
          "write_file",
          "create",
          "strreplace",
          "editfiles",
          "create_file",
          "replace_string_in_file",
          "multi_replace_string_in_file",
          "insert_edit_into_file");
  private static final Set<String> PLANNERS =
      Set.of("exitplanmode", "exit_plan_mode", "update_plan", "write_todos", "createplan");
  private static final int MAX_FILES = 50;

  private final Client client;
  private final JsonNode json;

  private EventReader(Client client, JsonNode json) {
    this.client = client;
    this.json = json;
  }

  static Event read(Client registered, String text) {
    JsonNode json = text.isBlank() ? Json.object() : Json.parseInput(text.replace("\uFEFF", ""));
    String name = first(json, "hook_event_name", "hookEventName");
    if (name.isEmpty()
        || name.length() > 40
        || !name.chars().allMatch(c -> c < 128 && Character.isLetter(c))) {
      throw Failure.invalid("Standard input holds no event: a JSON object with a hook_event_name.");
    }
    Client client = sender(registered, json);
    String session = first(json, "conversation_id", "session_id", "sessionId");
    String agent = first(json, "agent_id");
    String directory = first(json, "cwd");
    if (directory.isEmpty()) {
      directory = json.path("workspace_roots").path(0).asText();
    }
    return new Event(
        client,
        name,
        session.isEmpty() || (name.equals("SubagentStart") && agent.isEmpty())
            ? ""
            : session + (agent.isEmpty() ? "" : "/" + agent),
        first(json, "tool_use_id"),
        directory.isEmpty() ? null : directory,
        new EventReader(client, json).happenings(name));
  }

  /** Cursor and Copilot also run the hooks that are registered for Claude Code. */
  private static Client sender(Client registered, JsonNode json) {
    if (registered != Client.CLAUDE_CODE || json.has("permission_mode")) {
      return registered;
    }
    return json.has("conversation_id")
        ? Client.CURSOR
        : json.has("timestamp") ? Client.VSCODE : registered;
  }

  private List<Happening> happenings(String event) {
    return switch (event.toLowerCase(Locale.ROOT)) {
      case "sessionstart" ->
          List.of(new Happening.Start(Set.of("compact", "clear").contains(first(json, "source"))));
      case "subagentstart" -> List.of(new Happening.Start(false));
      case "precompact" -> List.of(new Happening.Compacting(true));
      case "precompress" ->
          List.of(new Happening.Compacting(first(json, "trigger").equals("manual")));
      case "userpromptsubmit", "beforeagent", "beforesubmitprompt" ->
          List.of(new Happening.Prompt(first(json, "prompt")));
      case "pretooluse", "beforetool" -> toolUse(false, false);
      case "posttooluse", "aftertool" -> toolUse(true, false);
      case "posttoolusefailure" ->
          json.path("is_interrupt").asBoolean() ? List.of() : toolUse(true, true);
      default -> List.of();
    };
  }

  private List<Happening> toolUse(boolean isOver, boolean failed) {
    String tool = first(json, "tool_name").toLowerCase(Locale.ROOT);
    JsonNode input = unwrapped(json.path("tool_input"));
    if (EDITORS.contains(tool)) {
      return List.of(new Happening.Edit(files(input)));
    }
    if (PLANNERS.contains(tool)) {
      return List.of(new Happening.Plan(plan(input)));
    }
    if (!SHELLS.contains(tool)) {
      return List.of();
    }
    JsonNode command = input.path("command");
    CommandLine line =
        new CommandLine(
            command.isArray() ? command.path(command.size() - 1).asText() : command.asText());
    if (!isOver) {
      return List.of(new Happening.Command(line));
    }
    Happening outcome = outcome(line, failed);
    // These clients take no context before a tool runs, so what is known of the command comes now.
    return client == Client.GEMINI || client == Client.CURSOR
        ? List.of(outcome, new Happening.Command(line))
        : List.of(outcome);
  }

  private Happening outcome(CommandLine line, boolean failed) {
    if (failed) {
      return new Happening.Failed(
          line, text(json.path("error")) + text(json.path("error_message")));
    }
    JsonNode response =
        unwrapped(
            json.path(
                json.has("tool_response")
                    ? "tool_response"
                    : json.has("tool_output") ? "tool_output" : "tool_result"));
    String output = text(response);
    String stated = first(response, "exit_code", "exitCode");
    Optional<Boolean> exitedWell =
        stated.isEmpty() ? CommandOutput.statesSuccess(output) : Optional.of(stated.equals("0"));
    boolean passed =
        switch (client) {
          case CLAUDE_CODE -> true;
          case CODEX -> exitedWell.orElseGet(() -> !CommandOutput.looksFailed(output));
          case GEMINI, CURSOR, VSCODE ->
              text(response.path("error")).isBlank() && exitedWell.orElse(true);
        };
    return passed ? new Happening.Passed(line) : new Happening.Failed(line, output);
  }

  private static List<String> files(JsonNode input) {
    Set<String> files = new LinkedHashSet<>(Json.texts(input.path("files")));
    for (String key : List.of("file_path", "filePath", "path", "notebook_path")) {
      files.addAll(input.findValuesAsText(key));
    }
    String patch = input.isTextual() ? input.asText() : first(input, "command", "input", "patch");
    for (String line : patch.lines().filter(line -> line.startsWith("*** ")).toList()) {
      if (line.contains(" File: ") || line.startsWith("*** Move to: ")) {
        files.add(line.substring(line.indexOf(": ") + 2).strip());
      }
    }
    return files.stream().filter(file -> !file.isBlank()).limit(MAX_FILES).toList();
  }

  private String plan(JsonNode input) {
    return Stream.of(
            input.path("plan"), input.path("todos"), json.path("tool_response").path("plan"))
        .map(
            plan ->
                plan.isArray()
                    ? Stream.of("step", "description")
                        .flatMap(key -> plan.findValuesAsText(key).stream())
                        .collect(joining("\n"))
                    : plan.asText())
        .filter(plan -> !plan.isBlank())
        .findFirst()
        .orElse("");
  }

  /** Some clients send an object as a string of JSON. */
  private static JsonNode unwrapped(JsonNode value) {
    try {
      return value.isTextual() && value.asText().startsWith("{")
          ? Json.parseInput(value.asText())
          : value;
    } catch (Failure e) {
      return value;
    }
  }

  /** All the text in a value, at any depth. */
  private static String text(JsonNode value) {
    StringBuilder text = new StringBuilder(value.isTextual() ? value.asText() + "\n" : "");
    value.forEach(element -> text.append(text(element)));
    return text.toString();
  }

  private static String first(JsonNode object, String... keys) {
    for (String key : keys) {
      if (object.hasNonNull(key) && !object.get(key).asText().isEmpty()) {
        return object.get(key).asText();
      }
    }
    return "";
  }
}
