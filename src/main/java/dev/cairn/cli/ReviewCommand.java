package dev.cairn.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.base.Failure;
import dev.cairn.base.Json;
import dev.cairn.base.Texts;
import dev.cairn.catalog.Review;
import dev.cairn.catalog.Settle;
import dev.cairn.operation.Records;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** {@code cairn review}: lists, asks about each at a terminal, or gives one verdict on all. */
final class ReviewCommand {
  private static final String DRY_RUN = "--dry-run";
  private static final String LIST = "--list";

  private final Surroundings surroundings;
  private final Review review;
  private final ParseResult given;
  private final boolean asJson;

  ReviewCommand(Surroundings surroundings, Review review, ParseResult given, boolean asJson) {
    this.surroundings = surroundings;
    this.review = review;
    this.given = given;
    this.asJson = asJson;
  }

  static void declare(CommandSpec command, Review review) {
    OperationFlags.declare(command, review);
    option(command, LIST, "List them, even at a terminal.");
    option(command, flag(Settle.Verdict.CONFIRM), "Confirm them all: they hold for today's code.");
    option(
        command,
        flag(Settle.Verdict.RETIRE),
        "Retire them all. A near duplicate is superseded by the newer one.");
    option(command, flag(Settle.Verdict.FORGET), "Forget them all.");
    option(
        command,
        DRY_RUN,
        "Say what one of those three would do. They need --only or --ids, and ignore --limit.");
    command
        .usageMessage()
        .footerHeading("%nExample:%n")
        .footer("  cairn review --only tasks --retire --dry-run");
  }

  private static void option(CommandSpec command, String name, String description) {
    command.addOption(OptionSpec.builder(name).description(description).build());
  }

  private static String flag(Settle.Verdict verdict) {
    return "--" + Texts.label(verdict);
  }

  int run() {
    ObjectNode arguments = OperationFlags.arguments(given, review, surroundings.in());
    review.validate(arguments);
    Optional<Settle.Verdict> verdict = verdict(arguments);
    boolean asks =
        surroundings.inIsTerminal()
            && surroundings.outIsTerminal()
            && !asJson
            && !given.hasMatchedOption(LIST);
    OperationRunner runner = new OperationRunner(surroundings);
    if (verdict.isEmpty() && !asks) {
      return runner.run(review, arguments, asJson);
    }
    return surroundings.withHome(
        home -> {
          if (!runner.call(home).isAllRemote()) {
            home.core().upkeep().scan(runner.progress());
          }
          Review.Result all = review.all(runner.call(home), arguments);
          Verdicts verdicts = new Verdicts(() -> runner.call(home));
          if (verdict.isPresent()) {
            return inBulk(all, verdict.get(), verdicts);
          }
          new ReviewDialogue(surroundings, verdicts).walk(all);
          return ExitStatus.SUCCESS;
        });
  }

  private Optional<Settle.Verdict> verdict(ObjectNode arguments) {
    List<Settle.Verdict> verdicts =
        Stream.of(Settle.Verdict.values())
            .filter(each -> given.hasMatchedOption(flag(each)))
            .toList();
    if (verdicts.size() + (given.hasMatchedOption(LIST) ? 1 : 0) > 1) {
      throw Usage.misuse(given, "Give only one of --list, --confirm, --retire and --forget.");
    }
    if (verdicts.isEmpty() && given.hasMatchedOption(DRY_RUN)) {
      throw Usage.misuse(given, "--dry-run goes with --confirm, --retire or --forget.");
    }
    // A script's list that came out empty must not stand for every memory.
    boolean selects =
        arguments.has("ids")
            ? Json.texts(arguments.path("ids")).stream().anyMatch(id -> !id.isBlank())
            : !arguments.path("only").asText().isBlank();
    if (!verdicts.isEmpty() && !selects) {
      throw Usage.misuse(
          given,
          flag(verdicts.get(0))
              + " needs --only or --ids that is not empty, to say which memories it is for.");
    }
    return verdicts.stream().findFirst();
  }

  /** One that cannot be settled holds up no other. */
  private int inBulk(Review.Result all, Settle.Verdict verdict, Verdicts verdicts) {
    boolean dryRun = given.hasMatchedOption(DRY_RUN);
    List<Review.Item> settled = new ArrayList<>();
    ArrayNode failures = Json.array();
    for (Review.Item item : all.items()) {
      try {
        if (!dryRun) {
          verdicts.give(item, verdict);
        }
        settled.add(item);
      } catch (Failure e) {
        failures.addObject().put("id", item.memory().id()).put("message", e.getMessage());
        new Output(surroundings)
            .failure(e.code(), item.memory().shortId() + ": " + e.getMessage(), false);
      }
    }
    Output output = new Output(surroundings);
    if (asJson) {
      ObjectNode json = Json.object().put("verdict", Texts.label(verdict)).put("dry_run", dryRun);
      json.set("items", Records.toJson(settled));
      json.set("failures", failures);
      output.json(json.set("notices", Json.array(all.notices())));
    } else {
      output.text(
          (dryRun ? "Would " + Texts.label(verdict) : Verdicts.done(verdict))
              + " "
              + Texts.count(settled.size(), "memory", "memories")
              + (settled.isEmpty() ? "." : ":"));
      settled.forEach(item -> output.text(item.text(all.project())));
      all.notices().forEach(output::text);
    }
    return failures.isEmpty() ? ExitStatus.SUCCESS : ExitStatus.FAILURE;
  }
}
