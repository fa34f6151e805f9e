package dev.cairn.setup;

import dev.cairn.hook.Client;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The command that starts Cairn, and how each client must be told to run it.
 *
 * @param path absolute, or the bare name in a project's files
 */
record Launcher(String path, boolean windows) {
  static final Launcher ON_PATH = new Launcher("cairn", false);

  private static final Pattern PLAIN = Pattern.compile("[\\w/.:@+-]+");

  /** A hook that is a call of Cairn and nothing else, whatever the path. */
  private static final Pattern HOOK =
      Pattern.compile(
          "(?:test ! -x .+ \\|\\| |! command -v cairn >/dev/null \\|\\| |& )?"
              + "(?:'.*/cairn(?:\\.cmd)?'|\".*[/\\\\]cairn(?:\\.cmd)?\"|(?:\\S*[/\\\\])?cairn(?:\\.cmd)?)"
              + " hook [a-z-]+(?: 2>/dev/null \\|\\| true)?");

  static Launcher at(Path file, Machine machine) {
    return new Launcher(file.toString(), machine.os() == Machine.Os.WINDOWS);
  }

  /** The inverse of {@link #command}. */
  static Launcher in(List<String> command) {
    boolean batch = command.size() > 2 && command.subList(0, 2).equals(List.of("cmd", "/c"));
    return new Launcher(command.get(batch ? 2 : 0), batch);
  }

  static boolean isHook(String command) {
    return HOOK.matcher(command).matches();
  }

  /** Clients start a server without a shell, and only a shell runs a batch file. */
  List<String> command(String... arguments) {
    return Stream.concat(
            windows ? Stream.of("cmd", "/c", path) : Stream.of(path), Stream.of(arguments))
        .toList();
  }

  /**
   * A line for the shell that stays silent and succeeds whatever has become of Cairn, because some
   * clients deny a tool whose hook fails.
   *
   * @param statusCounts whether Cairn answers this event through its exit status
   */
  String hook(Client client, boolean statusCounts) {
    String arguments = " hook " + client.id();
    if (windows) {
      // Without quotes, and with forward slashes, it reads the same in cmd, PowerShell and Git
      // Bash.
      String slashed = path.replace('\\', '/');
      String quoted = (client == Client.CLAUDE_CODE ? "" : "& ") + '"' + slashed + '"';
      return (PLAIN.matcher(slashed).matches() ? slashed : quoted) + arguments;
    }
    if (!statusCounts) {
      return quote(path) + arguments + " 2>/dev/null || true";
    }
    return (equals(ON_PATH) ? "! command -v cairn >/dev/null" : "test ! -x " + quote(path))
        + " || "
        + quote(path)
        + arguments;
  }

  /** The same for Copilot, which takes a second line for Windows. */
  String powerShellHook(Client client, boolean statusCounts) {
    String quoted = "'" + path.replace("'", "''") + "'";
    return "if (Get-Command "
        + quoted
        + " -ErrorAction Ignore) { & "
        + quoted
        + " hook "
        + client.id()
        + (statusCounts ? "; exit $LASTEXITCODE" : "")
        + " }; exit 0";
  }

  /** One word to a POSIX shell. */
  static String quote(String word) {
    return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
