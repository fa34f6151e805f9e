package dev.cairn.cli;

import dev.cairn.base.Failure;
import dev.cairn.base.Log;
import dev.cairn.mcp.StdioServer;
import dev.cairn.toolset.CairnToolset;
import dev.cairn.toolset.Toolsets;
import java.nio.file.Path;
import java.util.Optional;

/**
 * {@code cairn mcp}. It is started for every conversation, so its usual forms do without the
 * argument parser.
 */
public final class McpCommand {
  private McpCommand() {}

  /** The toolset, if the arguments are plainly a request to serve one. */
  public static Optional<String> recognise(String[] args) {
    if (args.length == 1 && args[0].equals("mcp")) {
      return Optional.of(CairnToolset.NAME);
    }
    return args.length == 3
            && args[0].equals("mcp")
            && args[1].equals("--toolset")
            && Toolsets.NAMES.contains(args[2])
        ? Optional.of(args[2])
        : Optional.empty();
  }

  public static int serve(Surroundings surroundings, String toolset) {
    Optional<Path> named = surroundings.projectDirectory();
    try {
      return surroundings.withHome(
          home -> {
            new StdioServer(
                    home,
                    Toolsets.named(toolset),
                    named.orElse(surroundings.directory()),
                    named.isPresent(),
                    surroundings.out())
                .serve(surroundings.in());
            return ExitStatus.SUCCESS;
          });
    } catch (Failure e) {
      Log.warn(e.getMessage());
      return ExitStatus.FAILURE;
    }
  }
}
