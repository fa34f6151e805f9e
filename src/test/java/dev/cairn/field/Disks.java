package dev.cairn.field;

import dev.cairn.testing.Shell;
import java.nio.file.Path;
import java.util.List;

/** Command lines that run Cairn on a disk that is in trouble. */
final class Disks {
  private Disks() {}

  /**
   * Takes away the right to write for as long as Cairn runs. Root ignores permissions, unless it
   * gives up that privilege.
   */
  static List<String> readOnly(Path folder, String command) {
    String script =
        """
        chmod -R a-w "$1"
        trap 'chmod -R u+w "$1"' EXIT
        [ "$(id -u)" = 0 ] && plain='setpriv --bounding-set -dac_override --inh-caps -dac_override'
        $plain "$2" "$3"
        """;
    return List.of(
        "bash", "-c", script, "bash", folder.toString(), Shell.LAUNCHER.toString(), command);
  }

  /** No file can grow beyond the size: the system refuses the write, as it does on a full disk. */
  static List<String> limited(int bytes, String command) {
    return List.of(
        "bash",
        "-c",
        "ulimit -S -f " + bytes / 1024 + "; exec \"$@\"",
        "bash",
        Shell.LAUNCHER.toString(),
        command);
  }

  /** Frees the disk of a process that was started {@link #limited}. */
  static List<String> unlimited(Process process) {
    return List.of("prlimit", "--pid", Long.toString(process.pid()), "--fsize=unlimited:");
  }
}
