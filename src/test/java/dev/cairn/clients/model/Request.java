package dev.cairn.clients.model;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a client sent to the model.
 *
 * @param watched what the watched file held when the request arrived
 * @param arrived by {@link System#nanoTime}
 */
public record Request(JsonNode body, String watched, long arrived) {
  /** All that the model can read: instructions, tools and messages. */
  public String text() {
    return textOf(body);
  }

  public long count(String phrase) {
    return Pattern.compile(phrase, Pattern.LITERAL).matcher(text()).results().count();
  }

  /** The text of the messages that an earlier request of the conversation did not yet have. */
  public String addedSince(Request earlier) {
    return messages().stream()
        .skip(earlier.messages().size())
        .map(Request::textOf)
        .collect(joining("\n"));
  }

  /** What the user said, or the agent that started this one. */
  String prompts() {
    return messages().stream()
        .filter(
            message ->
                message.path("role").asText().equals("user")
                    || message.path("type").asText().equals("agent_message"))
        .map(Request::textOf)
        .collect(joining("\n"));
  }

  /** Whether it is a turn of the agent, and not a request for a title or a summary. */
  boolean wantsStep() {
    List<JsonNode> messages = messages();
    boolean offersTools =
        !body.path("tools").isEmpty() || messages.stream().anyMatch(item -> item.has("tools"));
    return offersTools
        && messages.stream()
            .skip(Math.max(0, messages.size() - 2))
            .map(Request::textOf)
            .noneMatch(
                text ->
                    text.contains("CONTEXT CHECKPOINT COMPACTION")
                        || text.contains("create a detailed summary"));
  }

  private List<JsonNode> messages() {
    return Stream.of("messages", "input", "contents")
        .flatMap(key -> body.path(key).valueStream())
        .toList();
  }

  private static String textOf(JsonNode json) {
    // Some clients put a tool's result into a string of JSON.
    return strings(json).collect(joining("\n")).replace("\\n", "\n");
  }

  private static Stream<String> strings(JsonNode json) {
    return json.isTextual()
        ? Stream.of(json.textValue())
        : json.valueStream().flatMap(Request::strings);
  }
}
