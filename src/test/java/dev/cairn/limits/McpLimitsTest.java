package dev.cairn.limits;

import static dev.cairn.limits.Limit.MIB;
import static dev.cairn.limits.Limit.names;
import static dev.cairn.limits.Limit.nested;
import static dev.cairn.limits.Limit.padded;
import static dev.cairn.limits.Limit.structure;
import static dev.cairn.limits.Limit.text;
import static dev.cairn.testing.Mcp.object;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The limits of messages and tools, against one process. */
class McpLimitsTest extends CappedMcp {
  private static final String PING =
      "{\"jsonrpc\":\"2.0\",\"id\":\"p\",\"method\":\"ping\",\"params\":{\"a\":%s}}";

  private int saved;

  @TestFactory
  Stream<DynamicTest> limits() {
    return Stream.of(messages(), memories(), queries()).flatMap(tests -> tests);
  }

  private Stream<DynamicTest> messages() {
    return table(
        new Limit(
            "a message",
            16 * MIB,
            300 * MIB,
            "16 MiB",
            n -> {
              for (int left = n - MIB; left > 0; left -= MIB) {
                server.send(" ".repeat(Math.min(left, MIB)));
              }
              return line(padded(PING.formatted(1), MIB));
            }),
        new Limit("nesting", 64, 5_000_000, "64 levels", n -> line(PING.formatted(nested(n - 2)))),
        new Limit(
            "values",
            1_000_000,
            10_000_000,
            "a million",
            n -> line(PING.formatted(structure(n - 12)))),
        new Limit(
                "values in a string",
                1_000_000,
                10_000_000,
                "a million",
                n -> tool("recall", "tags", structure(n)))
            .onlyAbove(),
        new Limit(
            "digits", 1000, 10_000_000, "1000 digits", n -> line(PING.formatted("1".repeat(n)))),
        new Limit(
            "a batch",
            100,
            50_000,
            "1 to 100",
            n -> line(Collections.nCopies(n, PING.formatted(1)).toString())));
  }

  private Stream<DynamicTest> memories() {
    return table(
        new Limit("title", 200, 8 * MIB, "200", n -> tool("remember", "title", text(n))),
        new Limit("body", MIB, 15 * MIB, "1 MiB", n -> remember("body", text(n))),
        new Limit(
            "sealed body",
            MIB,
            15 * MIB,
            "1 MiB",
            n -> tool("remember", "title", "Sealed", "sealed", true, "body", text(n))),
        new Limit(
                "appended body",
                MIB,
                15 * MIB,
                "1 MiB",
                n -> tool("revise", "id", "/kept.md", "append", text(n)))
            .onlyAbove(),
        new Limit("tags", 100, 400_000, "100", n -> remember("tags", names(n))),
        new Limit("a tag", 200, 8 * MIB, "200", n -> remember("tags", List.of(text(n)))),
        new Limit("files", 200, 400_000, "200", n -> remember("files", names(n))),
        new Limit(
            "a file",
            1024,
            8 * MIB,
            "1024",
            n -> remember("files", List.of("a/".repeat(n / 2 - 1) + "b".repeat(2 + n % 2)))),
        new Limit("supersedes", 100, 400_000, "100", n -> remember("supersedes", names(n)))
            .onlyAbove(),
        new Limit(
            "a path",
            1024,
            8_000_100,
            "1024",
            n ->
                remember(
                    "path",
                    ("/" + "a".repeat(199)).repeat(n / 200)
                        + "/"
                        + "b".repeat(n % 200 - 4)
                        + ".md")),
        new Limit("its parts", 60, 500, "60 parts", n -> remember("path", "/b".repeat(n) + ".md")),
        new Limit(
            "a name in a path",
            255,
            1000,
            "255",
            n -> remember("path", "/" + "a".repeat(n - 3) + ".md")),
        new Limit("a project's key", 200, 8 * MIB, "200", n -> tool("brief", "project", text(n))),
        new Limit("status line", 600, 8 * MIB, "600", n -> tool("brief", "set_status", text(n))));
  }

  private Stream<DynamicTest> queries() {
    return table(
        new Limit("query", 100_000, 15 * MIB, "100000", n -> tool("recall", "query", text(n))),
        new Limit(
            "literal query",
            100_000,
            15 * MIB,
            "100000",
            n -> tool("recall", "mode", "literal", "query", text(n))),
        new Limit("intent", 100_000, 15 * MIB, "100000", n -> tool("check", "intent", text(n))),
        new Limit(
            "files to check",
            200,
            400_000,
            "200",
            n -> tool("check", "intent", "word", "files", names(n))),
        new Limit("tags to recall", 100, 400_000, "100", n -> tool("recall", "tags", names(n))),
        new Limit("limit", 100, Integer.MAX_VALUE, "1 to 100", n -> tool("recall", "limit", n)),
        new Limit(
            "max_chars", 50_000, Integer.MAX_VALUE, "50000", n -> tool("recall", "max_chars", n)),
        new Limit("question", 4000, 15 * MIB, "4000", n -> step("answer", "question", text(n))),
        new Limit(
            "operations",
            12,
            50_000,
            "12",
            n -> tool("execute", "operations", Collections.nCopies(n, object("op", "hooks")))),
        new Limit(
            "expression",
            4000,
            15 * MIB,
            "4000",
            n -> step("match", "query", "\"" + text(n - 2) + "\"")),
        new Limit(
            "its brackets",
            16,
            1900,
            "16 deep",
            n -> step("match", "query", "(".repeat(n) + "kept" + ")".repeat(n))),
        new Limit("its words", 48, 1900, "48 words", n -> step("match", "query", "a ".repeat(n))));
  }

  private Optional<String> line(String message) {
    server.send(message + "\n");
    return Optional.ofNullable(server.receive().at("/error/message").textValue());
  }

  private Optional<String> remember(String argument, Object value) {
    return tool("remember", "title", "Memory " + ++saved, argument, value);
  }

  private Optional<String> step(String operation, Object... arguments) {
    return tool(
        "execute", "operations", List.of(object("op", operation, "args", object(arguments))));
  }
}
