package dev.cairn.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.base.ErrorCode;
import dev.cairn.base.Failure;
import dev.cairn.base.Json;
import dev.cairn.base.Spelling;
import dev.cairn.base.Texts;
import dev.cairn.base.Version;
import dev.cairn.catalog.Operations;
import dev.cairn.catalog.Review;
import dev.cairn.disk.FolderListing;
import dev.cairn.operation.BadArguments;
import dev.cairn.operation.Catalog;
import dev.cairn.operation.Operation;
import dev.cairn.toolset.Toolsets;
import java.io.File;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** What all commands share: the {@code --json} flag, and how wrong usage is refused. */
final class Usage {
  static final String JSON = "--json";

  private Usage() {}

  /** The flag may stand after any word of the command. */
  static boolean asJson(ParseResult given) {
    return given.hasMatchedOption(JSON)
        || given.commandSpec().root().commandLine().getParseResult().asCommandLineList().stream()
            .anyMatch(command -> command.getParseResult().hasMatchedOption(JSON));
  }

  /** Thrown, it ends the command with {@link ExitStatus#USAGE}. */
  static ParameterException misuse(ParseResult given, String message) {
    return new ParameterException(given.commandSpec().commandLine(), message);
  }

  static String explain(ParameterException error) {
    CommandSpec command = error.getCommandLine().getCommandSpec();
    String message = String.valueOf(error.getMessage());
    if (error instanceof CommandLine.UnmatchedArgumentException unmatched
        && !unmatched.isUnknownOption()
        && command.parent() == null) {
      message = unknownCommand(command, unmatched.getUnmatched().get(0));
    }
    return message
        + (message.endsWith(".") || message.endsWith("?") ? "" : ".")
        + " See '"
        + command.qualifiedName()
        + " --help'.";
  }

  static String unknownCommand(CommandSpec root, String name) {
    return "Unknown command '"
        + Texts.excerpt(name, 40)
        + "'. Did you mean '"
        + Spelling.nearest(name, root.subcommands().keySet(), 1).get(0)
        + "'?";
  }
}
