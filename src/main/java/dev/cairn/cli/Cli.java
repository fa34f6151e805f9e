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

/** Parses a command line and runs it. */
public final class Cli {
  private static final String JSON = "--json";
  private static final int LISTED_LAST = 1000;

  /** These make sense only to an agent or through {@code call}, or have a command of their own. */
  private static final Set<String> WITHOUT_COMMAND =
      Set.of(
          "help",
          "execute",
          "settle",
          "review",
          "overview",
          "browse",
          "inspect",
          "map",
          "embeddings",
          "promotable",
          "promoted");

  /** An operation such as {@code principal_add} is a command within one of these. */
  private static final Map<String, String> FAMILIES =
      Map.of(
          "principal", "Manage the people and agents that a server lets in.",
          "group", "Manage groups of principals.",
          "token", "Manage your own tokens.",
          "skill", "Publish, list and install skills.",
          "asset", "Manage the files that belong to memories.",
          "snippet", "Keep templates and checklists under exact names.",
          "sealing", "Look after the key to sealed text.");

  private final Surroundings surroundings;
  private final Output output;
  private final Catalog catalog = Operations.catalog();
  private final Map<String, ToIntFunction<ParseResult>> actions = new HashMap<>();
  private final CommandSpec root = withCommonOptions(CommandSpec.create().name("cairn"));

  public Cli(Surroundings surroundings) {
    this.surroundings = surroundings;
    this.output = new Output(surroundings);
  }

  /** Gives the exit status. */
  public int run(String... args) {
    if (surroundings.environment().containsKey("DATABASE_URL")) {
      Map<String, String> applied =
          PlainDatabaseUrl.applied(
              Arrays.stream(args).filter(arg -> !arg.startsWith("-")).findFirst().orElse(""),
              surroundings.environment());
      if (!applied.equals(surroundings.environment())) {
        return new Cli(surroundings.with(applied)).run(args);
      }
    }
    CommandLine parser =
        new CommandLine(declareCommands())
            .setExpandAtFiles(false)
            .setPosixClusteredShortOptionsAllowed(false)
            .setInterpolateVariables(false)
            .setUsageHelpWidth(100);
    boolean asJson = Arrays.stream(args).takeWhile(arg -> !arg.equals("--")).anyMatch(JSON::equals);
    try {
      return dispatch(parser.parseArgs(args));
    } catch (ParameterException e) {
      output.failure(ErrorCode.INVALID, explain(e), asJson);
      return ExitStatus.USAGE;
    } catch (RuntimeException e) {
      Failure failure = Failure.of(e);
      output.failure(failure.code(), failure.getMessage(), asJson);
      return failure.getCause() instanceof BadArguments ? ExitStatus.USAGE : ExitStatus.FAILURE;
    }
  }

  private int dispatch(ParseResult top) {
    ParseResult given = top;
    while (given.hasSubcommand()) {
      given = given.subcommand();
    }
    ToIntFunction<ParseResult> action = actions.get(given.commandSpec().qualifiedName());
    if (top.isVersionHelpRequested()) {
      output.text("cairn " + Version.current());
    } else if (top.isUsageHelpRequested() || given.isUsageHelpRequested()) {
      printUsage(given.commandSpec().commandLine());
    } else if (action != null) {
      return action.applyAsInt(given);
    } else {
      surroundings.err().print(given.commandSpec().commandLine().getUsageMessage(Ansi.OFF));
      return ExitStatus.USAGE;
    }
    return ExitStatus.SUCCESS;
  }

  CommandSpec declareCommands() {
    root.addOption(
        OptionSpec.builder("-V", "--version")
            .versionHelp(true)
            .description("Print Cairn's version.")
            .build());
    root.usageMessage()
        .description(
            "One memory for all your coding agents: Markdown in Git, and a warning before a mistake is repeated.")
        .footer(
            "",
            "The store is in CAIRN_HOME, by default ~/.cairn.",
            "Exit status: 0 success, 1 refusal or failure, 2 wrong usage.",
            "'cairn COMMAND --help' explains a command.");
    for (Operation<?, ?> operation : catalog.all()) {
      if (!WITHOUT_COMMAND.contains(operation.name())) {
        CommandSpec command =
            command(
                operation.name(),
                operation.summary(),
                given ->
                    run(
                        operation,
                        OperationFlags.arguments(given, operation, surroundings.in()),
                        given));
        OperationFlags.declare(command, operation);
        command
            .usageMessage()
            .footerHeading("%nExample:%n")
            .footer(OperationFlags.example(command, operation).toArray(String[]::new));
      }
    }
    command(
            "call",
            "Run any operation with arguments in JSON; 'cairn call help' lists them.",
            this::call)
        .addPositional(
            positional(0, "OPERATION", "1", "Its name.")
                .completionCandidates(catalog.all().stream().map(Operation::name).toList())
                .build())
        .addPositional(
            positional(1, "JSON", "0..1", "An object, or - for standard input.").build());
    command("mcp", "Serve MCP on standard input and output.", this::mcp)
        .addOption(ToolsetOption.of(""))
        .addOption(
            OptionSpec.builder(McpCommand.NO_BRIEF)
                .description("Leave the brief to a hook.")
                .build());
    command(
            "hook",
            "Answer an agent's event, read from standard input. 'cairn setup' registers this.",
            given -> HookCommand.run(surroundings, given.matchedPositionalValue(0, "")))
        .addPositional(
            positional(0, "CLIENT", "0..1", "One of: " + HookCommand.CLIENTS + ".").build());
    ServeCommand.declare(
        command("serve", ServeCommand.SUMMARY, given -> ServeCommand.run(surroundings, given)));
    LoginCommand.declareLogin(
        command(
            "login",
            LoginCommand.LOGIN,
            given -> new LoginCommand(surroundings, given, asJson(given)).login()));
    LoginCommand.declareLogout(
        command(
            "logout",
            LoginCommand.LOGOUT,
            given -> new LoginCommand(surroundings, given, asJson(given)).logout()));
    UiCommand.declare(
        command(
            "ui",
            UiCommand.SUMMARY,
            given -> new UiCommand(surroundings, given, asJson(given)).run()));
    Review review = new Review();
    ReviewCommand.declare(
        command(
            review.name(),
            review.summary(),
            given -> new ReviewCommand(surroundings, review, given, asJson(given)).run()),
        review);
    SetupCommand.declare(
        command(
            "setup",
            SetupCommand.SUMMARY,
            given -> new SetupCommand(surroundings, given).run(asJson(given))));
    command(
        "doctor", DoctorCommand.SUMMARY, given -> DoctorCommand.run(surroundings, asJson(given)));
    PromoteCommand.declare(
        command(
            "promote", PromoteCommand.SUMMARY, given -> PromoteCommand.run(surroundings, given)));
    command(
            "completion",
            "Print completions for bash and zsh: source <(cairn completion)",
            this::completion)
        .addPositional(
            positional(0, "SHELL", "0..1", "bash or zsh; the script is the same.").build());
    command("help", "Explain a command.", this::help)
        .addPositional(positional(0, "COMMAND", "0..1", "Default: list them all.").build());
    return root;
  }

  private CommandSpec command(String name, String summary, ToIntFunction<ParseResult> action) {
    String[] words = name.split("_", 2);
    CommandSpec command =
        words.length == 1
            ? subcommand(root, name, summary)
            : subcommand(family(words[0]), words[1].replace('_', '-'), summary);
    actions.put(command.qualifiedName(), action);
    return command;
  }

  private CommandSpec family(String name) {
    CommandLine known = root.subcommands().get(name);
    return known != null
        ? known.getCommandSpec()
        : subcommand(root, name, requireNonNull(FAMILIES.get(name), name));
  }

  private static CommandSpec subcommand(CommandSpec parent, String name, String summary) {
    CommandSpec command = withCommonOptions(CommandSpec.create().name(name));
    command.usageMessage().description(summary);
    parent.addSubcommand(name, command);
    return command;
  }

  private static CommandSpec withCommonOptions(CommandSpec command) {
    command
        .usageMessage()
        .abbreviateSynopsis(true)
        .sortOptions(false)
        .descriptionHeading("%n")
        .parameterListHeading("%n")
        .optionListHeading("%n")
        .commandListHeading("%nCommands:%n");
    return command
        .addOption(
            OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .order(LISTED_LAST)
                .description("Show this help.")
                .build())
        .addOption(
            OptionSpec.builder(JSON)
                .order(LISTED_LAST)
                .description("Print one JSON value.")
                .build());
  }

  private static PositionalParamSpec.Builder positional(
      int index, String label, String arity, String description) {
    return PositionalParamSpec.builder()
        .index(Integer.toString(index))
        .paramLabel(label)
        .arity(arity)
        .required(arity.equals("1"))
        .type(String.class)
        .description(description);
  }

  private int run(Operation<?, ?> operation, JsonNode arguments, ParseResult given) {
    String id = arguments.path("id").asText();
    if (operation.name().equals("restore") && arguments.size() == 1 && namesBackup(id)) {
      return run(catalog.require("restore_backup"), Json.object().put("file", id), given);
    }
    return new OperationRunner(surroundings).run(operation, arguments, asJson(given));
  }

  /** A memory's path ends in .md, and its id or name is hardly that of a file here. */
  private boolean namesBackup(String word) {
    File file = new File(word);
    return word.toLowerCase(Locale.ROOT).endsWith(".zip")
        || (!FolderListing.isMarkdown(word)
            && (file.isAbsolute() ? file : new File(surroundings.directory().toFile(), word))
                .isFile());
  }

  private boolean asJson(ParseResult given) {
    return given.hasMatchedOption(JSON)
        || root.commandLine().getParseResult().asCommandLineList().stream()
            .anyMatch(command -> command.getParseResult().hasMatchedOption(JSON));
  }

  private int call(ParseResult given) {
    String json = given.matchedPositionalValue(1, "{}");
    Operation<?, ?> operation;
    JsonNode arguments;
    try {
      operation = catalog.require(given.matchedPositionalValue(0, ""));
      arguments = Json.parseInput(json.equals("-") ? OperationFlags.read(surroundings.in()) : json);
    } catch (Failure e) {
      throw new ParameterException(given.commandSpec().commandLine(), e.getMessage(), e);
    }
    return run(operation, arguments, given);
  }

  private int mcp(ParseResult given) {
    return McpCommand.serve(
        surroundings,
        Toolsets.named(ToolsetOption.in(given), !given.hasMatchedOption(McpCommand.NO_BRIEF)));
  }

  private int completion(ParseResult given) {
    if (!Set.of("bash", "zsh").contains(given.matchedPositionalValue(0, "bash"))) {
      throw new ParameterException(given.commandSpec().commandLine(), "SHELL must be bash or zsh.");
    }
    output.raw(AutoComplete.bash("cairn", root.commandLine()));
    return ExitStatus.SUCCESS;
  }

  private int help(ParseResult given) {
    String name = given.matchedPositionalValue(0, "");
    CommandLine command = name.isEmpty() ? root.commandLine() : root.subcommands().get(name);
    if (command == null) {
      throw new ParameterException(root.commandLine(), unknownCommand(name));
    }
    printUsage(command);
    return ExitStatus.SUCCESS;
  }

  private void printUsage(CommandLine command) {
    output.raw(command.getUsageMessage(surroundings.usesColour() ? Ansi.ON : Ansi.OFF));
  }

  private String explain(ParameterException error) {
    CommandSpec command = error.getCommandLine().getCommandSpec();
    String message = String.valueOf(error.getMessage());
    if (error instanceof CommandLine.UnmatchedArgumentException unmatched
        && !unmatched.isUnknownOption()
        && command.parent() == null) {
      message = unknownCommand(unmatched.getUnmatched().get(0));
    }
    return message
        + (message.endsWith(".") || message.endsWith("?") ? "" : ".")
        + " See '"
        + command.qualifiedName()
        + " --help'.";
  }

  private String unknownCommand(String name) {
    return "Unknown command '"
        + Texts.excerpt(name, 40)
        + "'. Did you mean '"
        + Spelling.nearest(name, root.subcommands().keySet(), 1).get(0)
        + "'?";
  }
}
