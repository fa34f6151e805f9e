package dev.cairn.catalog.access;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.access.Audience;
import dev.cairn.access.Profile;
import dev.cairn.access.Role;
import dev.cairn.base.Failure;
import dev.cairn.base.Json;
import dev.cairn.base.Texts;
import dev.cairn.operation.Argument;
import dev.cairn.operation.Call;
import dev.cairn.operation.Effect;
import dev.cairn.operation.Operation;
import dev.cairn.principal.Administration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Lets the clients of a Memento server carry on with the tokens that they have. */
final class ImportPrincipals
    extends Operation<ImportPrincipals.Arguments, ImportPrincipals.Result> {

  record Arguments(
      @Argument(
              value =
                  "Memento's config.json. Each principal's token is read from the variable that its token_env names",
              positional = true)
          String file) {}

  /** {@code skipped} gives the reason for each principal that was not added. */
  record Result(
      List<String> added,
      List<String> existing,
      Map<String, String> skipped,
      List<String> protectedPrefixes) {}

  ImportPrincipals() {
    super(
        "principal_import",
        Arguments.class,
        Effect.ADDS,
        Audience.LOCAL,
        "Add the principals of a Memento configuration with their tokens, and protect its protected prefixes.",
        "{\"file\":\"config.json\"}");
  }

  @Override
  protected Result run(Call call, Arguments given) {
    JsonNode authorization = Json.read(call.hostPath(given.file())).path("authorization");
    if (!authorization.path("principals").isObject()) {
      throw Failure.invalid(
          given.file() + " has no authorization.principals. Give Memento's config.json.");
    }
    Administration administration = call.core().administration();
    // First, so that no broad grant is open even for a moment.
    Json.texts(authorization.path("protected_read_prefixes"))
        .forEach(prefix -> administration.protect(call.caller(), prefix, true));
    Set<String> known =
        administration.principals().list(call.caller()).stream()
            .map(account -> account.principal().name())
            .collect(toSet());
    Result result =
        new Result(
            new ArrayList<>(),
            new ArrayList<>(),
            new LinkedHashMap<>(),
            administration.protectedPrefixes(call.caller()));
    authorization
        .path("principals")
        .forEachEntry(
            (name, entry) -> {
              try {
                if (!known.contains(name)) {
                  administration
                      .principals()
                      .adopt(call.caller(), name, profile(entry), token(call, entry));
                }
                (known.contains(name) ? result.existing() : result.added()).add(name);
              } catch (Failure e) {
                result.skipped().put(name, e.getMessage());
              }
            });
    return result;
  }

  private static Profile profile(JsonNode entry) {
    List<Role> roles =
        Json.texts(entry.path("roles")).stream()
            .map(
                name ->
                    Stream.of(Role.values())
                        .filter(role -> role.name().equalsIgnoreCase(name))
                        .findFirst()
                        .orElseThrow(
                            () ->
                                Failure.invalid(
                                    "'"
                                        + Texts.excerpt(name, 40)
                                        + "' is no role. Use reader, proposer, curator or admin.")))
            .toList();
    return Profile.checked(
        roles, Json.texts(entry.path("read_prefixes")), Json.texts(entry.path("write_prefixes")));
  }

  private static String token(Call call, JsonNode entry) {
    String variable = entry.path("token_env").asText("");
    return call.home()
        .settings()
        .variable(variable)
        .orElseThrow(
            () ->
                Failure.invalid(
                    variable.isEmpty()
                        ? "It has no token_env. Name the variable that holds its token."
                        : Texts.excerpt(variable, 80)
                            + " is not set. Set it to the token, and import again."));
  }

  @Override
  protected boolean failed(Result result) {
    return !result.skipped().isEmpty();
  }

  @Override
  protected String text(Arguments given, Result result) {
    return Texts.count(result.added().size(), "principal", "principals")
        + " added"
        + Grants.listed(": ", result.added())
        + Grants.listed("\nThere already, and left as they are: ", result.existing())
        + Grants.listed("\nProtected: ", result.protectedPrefixes())
        + result.skipped().entrySet().stream()
            .map(entry -> "\nNot added, " + entry.getKey() + ": " + entry.getValue())
            .collect(joining());
  }
}
