package dev.cairn;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cairn.app.cli.Cli;
import dev.cairn.app.cli.HookCommand;
import dev.cairn.app.cli.McpCommand;
import dev.cairn.app.cli.ProcessContext;
import dev.cairn.compat.bins.BinsToolset;
import dev.cairn.compat.projectstate.ProjectStateToolset;
import dev.cairn.model.text.Language;
import dev.cairn.store.sql.sqlite.SqliteConnections;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * Goes through the everyday paths on a throwaway store, so that the build can record which classes
 * to archive. It also proves that what was built runs.
 */
public final class Rehearsal {
  private static final String OPENING =
      """
      {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","clientInfo":{"name":"rehearsal"}}}
      {"jsonrpc":"2.0","method":"notifications/initialized"}
      {"jsonrpc":"2.0","id":2,"method":"tools/list"}
      """;
  private static final String BINS =
      """
      {"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"append_memory","arguments":{"bin":"project","file":"a","content":"More"}}}
      {"jsonrpc":"2.0","id":4,"method":"tools/call","params":{"name":"search_memory","arguments":{"query":"more"}}}
      """;
  private static final String PROJECT_STATE =
      """
      {"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"project_open","arguments":{"project":"project"}}}
      {"jsonrpc":"2.0","id":4,"method":"tools/call","params":{"name":"plan_check","arguments":{"project":"project","intent":"cache uploads"}}}
      """;
  private static final String CAIRN =
      """
      {"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"remember","arguments":{"title":"TASK","kind":"task"}}}
      {"jsonrpc":"2.0","id":4,"method":"tools/call","params":{"name":"recall","arguments":{"query":"upload","limit":"3"}}}
      {"jsonrpc":"2.0","id":5,"method":"tools/call","params":{"name":"check","arguments":{"intent":"cache the uploads","files":["src"]}}}
      """;

  private static final String EVENTS =
      """
      "SessionStart"
      "UserPromptSubmit","prompt":"Cache the uploads on disk"
      "PreToolUse","tool_name":"Read","tool_input":{"file_path":"src/Other.java"}
      "PreToolUse","tool_name":"Bash","tool_input":{"command":"cat src/*.java | sed -i 1d x"}
      "PostToolUse","tool_name":"Bash","tool_input":{"command":"make | tail"},"tool_response":{"stdout":"ok"}
      "PreToolUse","tool_name":"Edit","tool_input":{"file_path":"src/Upload.java"}
      "PostToolUse","tool_name":"Edit","tool_input":{"file_path":"src/Upload.java"}
      "PreToolUse","tool_name":"Bash","tool_input":{"command":"cache uploads | tail"}
      "PostToolUseFailure","tool_name":"Bash","tool_input":{"command":"make"},"error":"Error: it filled the disk"
      "PostToolUse","tool_name":"Bash","tool_input":{"command":"git revert HEAD"}
      """;

  private final Path scratch;
  private final Path project;

  private Rehearsal(Path scratch) {
    this.scratch = scratch;
    this.project = scratch.resolve("project");
  }

  /**
   * The first argument is an empty directory. With a second, it is that of an earlier run, and only
   * what agents ask is rehearsed.
   */
  public static void main(String[] args) throws IOException {
    Main.useLeastLocaleData();
    SqliteConnections.prepare();
    Rehearsal rehearsal = new Rehearsal(Path.of(args[0]));
    if (args.length > 1) {
      rehearsal.converse("Resume the upload");
      System.exit(0);
    }
    rehearsal.runCommands();
    rehearsal.serveOtherToolsets();
    rehearsal.converse("Retry the upload");
    Main.main(new String[] {"--version"});
  }

  private void runCommands() throws IOException {
    Path git = Files.createDirectories(project.resolve(".git"));
    Files.writeString(git.resolve("HEAD"), "ref: refs/heads/topic\n");
    Files.writeString(
        git.resolve("config"),
        "[remote \"origin\"]\n\turl = https://example.org/team/project.git\n");
    Files.writeString(
        Files.createDirectories(git.resolve("refs/heads")).resolve("topic"), "1".repeat(40));
    Files.writeString(project.resolve(".gitignore"), "*.log\nbuild/\n");
    Path source = Files.createDirectories(project.resolve("src")).resolve("Upload.java");
    Files.writeString(
        source, "class Upload {\n  void cacheOnDisk() {\n    disk.keep(uploads);\n  }\n}");
    command(
        "remember",
        "Cache uploads on disk",
        "--kind",
        "attempt",
        "--body",
        "It filled the disk. ".repeat(40),
        "--files",
        "src/Upload.java",
        "--tags",
        "cache");
    command("remember", "Uploads are retried twice", "--kind", "attempt");
    command("brief", "--set-status", "Uploads are next");
    command("recall", "uploads", "--json");
    command("revise", "#1", "--append", "Twice.");
    // From another branch, and then without its file, the memory is shown with a label.
    Files.writeString(git.resolve("HEAD"), "2".repeat(40));
    command("read", "#1");
    Files.writeString(git.resolve("HEAD"), "ref: refs/heads/topic\n");
    Files.delete(source);
    command("status");
    command("--help");
    // This makes the database of past sessions, which hooks then consult, and starts no Git.
    command("learn", "--off");
  }

  private void serveOtherToolsets() throws IOException {
    Path bin = Files.createDirectories(scratch.resolve(".claude/cowork-memory/project"));
    Files.writeString(
        bin.resolve("a.md"),
        "---\ndescription: \"Uploads\"\nmetadata:\n  type: project\n---\nText");

    McpCommand.serve(surroundings(OPENING + BINS), new McpCommand.Offer(BinsToolset.NAME, true));
    McpCommand.serve(
        surroundings(OPENING + PROJECT_STATE),
        new McpCommand.Offer(ProjectStateToolset.NAME, true));
  }

  /** The task also names the conversation, so that hooks have not shown it anything yet. */
  private void converse(String task) {
    McpCommand.serve(
        surroundings(OPENING + CAIRN.replace("TASK", task)),
        McpCommand.recognise(new String[] {"mcp"}).orElseThrow());
    for (String event : EVENTS.lines().toList()) {
      HookCommand.run(
          surroundings("{\"session_id\":\"" + task + "\",\"hook_event_name\":" + event + "}"),
          "claude-code");
    }
    // One memory in another language has each search load that language's stemmer.
    for (Language language : Language.values()) {
      language.stem("uploads");
    }
  }

  private void command(String... args) {
    if (new Cli(surroundings("")).run(args) != 0) {
      throw new IllegalStateException("the rehearsal failed at: cairn " + String.join(" ", args));
    }
  }

  private ProcessContext surroundings(String input) {
    return new ProcessContext(
        Map.of("HOME", scratch.toString(), "CAIRN_HANDOFF", "1"),
        project,
        new ByteArrayInputStream(input.getBytes(UTF_8)),
        OutputStream.nullOutputStream(),
        System.err,
        false,
        false);
  }
}
