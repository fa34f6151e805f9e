package dev.cairn.hook;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.base.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An agent client that runs hooks: which events to register, and how to answer them. */
public enum Client {
  CLAUDE_CODE(
      "claude-code",
      "SessionStart",
      "SubagentStart",
      "UserPromptSubmit",
      "PreToolUse Bash|Edit|MultiEdit|Write|NotebookEdit|ExitPlanMode",
      "PostToolUse Bash",
      "PostToolUseFailure Bash"),
  CODEX(
      "codex",
      "SessionStart",
      "SubagentStart",
      "UserPromptSubmit",
      "PreToolUse Bash|apply_patch|update_plan",
      "PostToolUse Bash"),
  GEMINI(
      "gemini",
      "SessionStart",
      "PreCompress",
      "BeforeAgent",
      "AfterTool run_shell_command|replace|write_file|write_todos|exit_plan_mode"),
  CURSOR(
      "cursor",
      "sessionStart",
      "preCompact",
      "beforeSubmitPrompt",
      "postToolUse",
      "postToolUseFailure Shell"),
  VSCODE(
      "vscode",
      "SessionStart",
      "SubagentStart",
      "PreCompact",
      "UserPromptSubmit",
      "PreToolUse",
      "PostToolUse Bash",
      "PostToolUseFailure Bash");

  /** An event to hook, for the tools that the matcher names or else for all. */
  public record Registration(String event, @Nullable String matcher) {}

  /** What the hook's process prints, and ends with. */
  public record Answer(String output, int status) {
    public static final Answer SILENCE = new Answer("", 0);
  }

  private final String id;
  private final String events;

  Client(String id, String... events) {
    this.id = id;
    this.events = String.join("\n", events);
  }

  public static Optional<Client> named(String name) {
    return name.equalsIgnoreCase("copilot")
        ? Optional.of(VSCODE)
        : Stream.of(values()).filter(client -> client.id.equalsIgnoreCase(name)).findFirst();
  }

  public String id() {
    return id;
  }

  public List<Registration> registrations() {
    return events
        .lines()
        .map(line -> line.split(" ", 2))
        .map(parts -> new Registration(parts[0], parts.length > 1 ? parts[1] : null))
        .toList();
  }

  /** Whether the client passes this event's answer on to its agent. */
  boolean listensTo(String event) {
    return switch (this) {
      case CLAUDE_CODE, CODEX -> !event.equals("PreCompact");
      case GEMINI -> !event.equals("BeforeTool") && !event.equals("PreCompress");
      case CURSOR ->
          event.equalsIgnoreCase("sessionStart") || event.equalsIgnoreCase("postToolUse");
      case VSCODE -> !event.equals("UserPromptSubmit") && !event.equals("PreCompact");
    };
  }

  Answer say(String event, String context) {
    if (this == VSCODE && event.equals("PostToolUseFailure")) {
      // After a failure, status 2 blocks nothing, and is how Copilot takes context.
      return new Answer(context + "\n", 2);
    }
    ObjectNode answer = Json.object();
    if (this == CURSOR) {
      answer.put("additional_context", context);
    } else {
      answer
          .putObject("hookSpecificOutput")
          .put("hookEventName", event)
          .put("additionalContext", context);
    }
    if (this == VSCODE) {
      answer.put("additionalContext", context);
    }
    return new Answer(Json.write(answer) + "\n", 0);
  }
}
