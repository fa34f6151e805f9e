package dev.cairn.clients.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cairn.model.base.Json;
import dev.cairn.testing.Sandbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A model on loopback that answers each prompt with the steps of its script, one for each request,
 * and records those requests. A request belongs to the script whose prompt comes last in it, so an
 * agent and its subagent can each have one.
 */
public final class ScriptedModel implements AutoCloseable {
  /** Its answer whenever a client wants a title or a summary. */
  public static final String SUMMARY = "The user and the agent worked on a small project.";

  private static final List<WireApi> APIS =
      List.of(
          new AnthropicMessages(), new OpenAiResponses(), new OpenAiChat(), new GeminiContent());
  private static final int FEW_TOKENS = 100;
  private static final int TOO_MANY_TOKENS = 900_000;

  private record Script(List<Step> steps, List<Request> requests) {}

  private final HttpServer server;
  private final Map<String, Script> scripts = new LinkedHashMap<>();
  private String latestPrompt = "";
  private Path watched;
  private int answers;
  private int fullAtStep = -1;

  /** Each request is recorded with what the watched file holds at that moment. */
  public ScriptedModel(Path watched) throws IOException {
    this.watched = watched;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::handle);
    server.start();
  }

  public InetSocketAddress address() {
    return server.getAddress();
  }

  public synchronized void watch(Path file) {
    watched = file;
  }

  /** After the last step, the model says that it is done. */
  public synchronized void script(String prompt, List<Step> steps) {
    scripts.put(prompt, new Script(steps, new ArrayList<>()));
    latestPrompt = prompt;
  }

  /** Reports a full context once, with the step of this index, so that the client compacts it. */
  public synchronized void fillContextAt(int step) {
    fullAtStep = step;
  }

  /** Request {@code n} was answered with step {@code n}, and holds the results of those before. */
  public synchronized List<Request> requests(String prompt) {
    return List.copyOf(scripts.get(prompt).requests());
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      Optional<WireApi> api = APIS.stream().filter(each -> each.serves(path)).findFirst();
      if (api.isEmpty()) {
        exchange.sendResponseHeaders(404, -1);
        return;
      }
      WireApi.Response response = respond(api.get(), path, body);
      byte[] bytes = response.body().getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", response.contentType());
      exchange.sendResponseHeaders(200, bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }

  private synchronized WireApi.Response respond(WireApi api, String path, String body) {
    Request request = new Request(Json.parse(body), Sandbox.read(watched), System.nanoTime());
    Step step = new Step.Say("<summary><state_snapshot>" + SUMMARY + "</state_snapshot></summary>");
    int tokens = FEW_TOKENS;
    if (request.wantsStep()) {
      Script script = scripts.get(promptOf(request));
      int index = script.requests().size();
      script.requests().add(request);
      step = index < script.steps().size() ? script.steps().get(index) : new Step.Say("Done.");
      if (index == fullAtStep) {
        tokens = TOO_MANY_TOKENS;
        fullAtStep = -1;
      }
    }
    return api.respond(path, request.body(), new WireApi.Answer(step, "" + ++answers, tokens));
  }

  /** Compaction may have removed every prompt, and then the latest script goes on. */
  private String promptOf(Request request) {
    // A hand-off quotes the prompts of an earlier conversation.
    String said = request.prompts().replaceAll("(?:Asked|Last asked): [^\\\\\\n]*", "");
    return scripts.keySet().stream()
        .filter(said::contains)
        .max(comparingInt(said::lastIndexOf))
        .orElse(latestPrompt);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
