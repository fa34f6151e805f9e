package dev.cairn.hook;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.base.Json;
import dev.cairn.testing.Mcp;
import dev.cairn.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Events of one conversation, shaped as each client's documentation gives them. */
public record Events(Client client, String session, Path directory) {
  public static final String PROMPT = "Store the login sessions in Redis";
  public static final String FILE = "src/SessionStore.java";
  public static final String COMMAND = "make deploy";
  public static final String ERROR = "Error: connect ECONNREFUSED 127.0.0.1:6379";

  private static final AtomicInteger TOOL_USES = new AtomicInteger();

  /** An event of this name, with the prompt, command or error above. */
  public String named(String event) {
    return switch (event.toLowerCase(Locale.ROOT)) {
      case "sessionstart" -> start("startup");
      case "subagentstart" -> subagent("agent-1");
      case "precompact", "precompress" -> event(event, "trigger", "manual");
      case "userpromptsubmit", "beforeagent", "beforesubmitprompt" -> prompt(PROMPT);
      case "pretooluse" -> command(COMMAND);
      case "posttooluse", "aftertool" -> passed(COMMAND);
      case "posttoolusefailure" -> failed(COMMAND, ERROR);
      default -> throw new IllegalArgumentException(event);
    };
  }

  public String start(String source) {
    return client == Client.CURSOR
        ? event("sessionStart", "is_background_agent", false)
        : event("SessionStart", "source", source);
  }

  public String subagent(String id) {
    return event("SubagentStart", "agent_id", id, "agent_type", "Explore");
  }

  public String prompt(String text) {
    return event(
        client == Client.GEMINI
            ? "BeforeAgent"
            : client == Client.CURSOR ? "beforeSubmitPrompt" : "UserPromptSubmit",
        "prompt",
        text);
  }

  public String plan(String... steps) {
    return client == Client.CODEX
        ? tool(
            "PreToolUse",
            "update_plan",
            Mcp.object(
                "plan",
                Stream.of(steps)
                    .map(step -> Mcp.object("step", step, "status", "pending"))
                    .toList()))
        : tool(
            "PreToolUse",
            "ExitPlanMode",
            Mcp.object("plan", "# Plan\n\n- " + String.join("\n- ", steps)));
  }

  /** The first event of an edit whose answer reaches the agent. */
  public String edit(String file) {
    ObjectNode input =
        Mcp.object("file_path", directory.resolve(file), "old_string", "a", "new_string", "b");
    return switch (client) {
      case CLAUDE_CODE, VSCODE -> tool("PreToolUse", "Edit", input);
      case CODEX ->
          tool(
              "PreToolUse",
              "apply_patch",
              Mcp.object(
                  "command",
                  "*** Begin Patch\n*** Update File: " + file + "\n@@\n-a\n+b\n*** End Patch"));
      case GEMINI ->
          tool(
              "AfterTool",
              "replace",
              input,
              "tool_response",
              Mcp.object("llmContent", "Successfully modified file"));
      case CURSOR -> tool("postToolUse", "Write", input, "tool_output", "{\"success\":true}");
    };
  }

  /** The first event of a command whose answer reaches the agent. */
  public String command(String line) {
    return client == Client.GEMINI || client == Client.CURSOR
        ? passed(line)
        : shell("PreToolUse", line);
  }

  public String passed(String line) {
    return switch (client) {
      case CLAUDE_CODE ->
          shell(
              "PostToolUse",
              line,
              "tool_response",
              Mcp.object("stdout", "ok", "stderr", "", "interrupted", false));
      case CODEX -> shell("PostToolUse", line, "tool_response", "ok\n");
      case GEMINI ->
          shell(
              "AfterTool",
              line,
              "tool_response",
              Mcp.object("llmContent", "Output: ok", "returnDisplay", "ok"));
      case CURSOR ->
          shell("postToolUse", line, "tool_output", "{\"exitCode\":0,\"stdout\":\"ok\"}");
      case VSCODE ->
          shell(
              "PostToolUse",
              line,
              "tool_result",
              Mcp.object(
                  "result_type",
                  "success",
                  "text_result_for_llm",
                  "ok\n<exited with exit code 0>"));
    };
  }

  public String failed(String line, String error) {
    return switch (client) {
      case CLAUDE_CODE, VSCODE ->
          shell("PostToolUseFailure", line, "error", "Exit code 1\n" + error);
      case CODEX -> shell("PostToolUse", line, "tool_response", error);
      case GEMINI ->
          shell(
              "AfterTool",
              line,
              "tool_response",
              Mcp.object("llmContent", "Output: " + error + "\nExit Code: 1"));
      case CURSOR ->
          shell("postToolUseFailure", line, "error_message", error, "failure_type", "error");
    };
  }

  private String shell(String event, String line, Object... more) {
    return tool(
        event,
        client == Client.GEMINI ? "run_shell_command" : client == Client.CURSOR ? "Shell" : "Bash",
        Mcp.object("command", line),
        more);
  }

  private String tool(String event, String tool, ObjectNode input, Object... more) {
    Stream<Object> use =
        client == Client.GEMINI
            ? Stream.of()
            : Stream.of("tool_use_id", "use-" + TOOL_USES.incrementAndGet());
    return event(
        event,
        Stream.of(Stream.of("tool_name", tool, "tool_input", input), use, Stream.of(more))
            .flatMap(part -> part)
            .toArray());
  }

  public String event(String name, Object... fields) {
    ObjectNode common =
        switch (client) {
          case CLAUDE_CODE, CODEX ->
              Mcp.object("session_id", session, "cwd", directory, "permission_mode", "default");
          case GEMINI, VSCODE ->
              Mcp.object(
                  "session_id", session, "cwd", directory, "timestamp", "2026-03-04T10:15:00Z");
          case CURSOR ->
              Mcp.object(
                  "conversation_id",
                  session,
                  "workspace_roots",
                  List.of(directory),
                  "cursor_version",
                  "2.4.0");
        };
    return Json.write(common.put("hook_event_name", name).setAll(Mcp.object(fields)));
  }

  /**
   * The context in a hook's answer, taken from where the client looks for it; empty if there is
   * none.
   */
  public String contextIn(Run run) {
    if (client == Client.VSCODE && run.status() == 2) {
      return run.out();
    }
    if (run.ok().isEmpty()) {
      return "";
    }
    JsonNode answer = run.json();
    assertThat(answer.findValues("permissionDecision")).isEmpty();
    return answer
        .requiredAt(
            client == Client.CURSOR
                ? "/additional_context"
                : client == Client.VSCODE
                    ? "/additionalContext"
                    : "/hookSpecificOutput/additionalContext")
        .asText();
  }
}
