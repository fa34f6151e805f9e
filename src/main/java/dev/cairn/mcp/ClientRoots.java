package dev.cairn.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.base.Json;
import dev.cairn.base.Log;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Asks a legacy client for its roots, the first of which is where it works. */
final class ClientRoots {
  /** How long a call waits for a client that has been asked. */
  private static final long PATIENCE_MILLIS = 2000;

  private final Consumer<JsonNode> send;
  private int requests;
  private long deadline;
  private @Nullable String awaited;
  private @Nullable Path first;

  ClientRoots(Consumer<JsonNode> send) {
    this.send = send;
  }

  void ask() {
    ObjectNode request = Json.object().put("jsonrpc", "2.0");
    synchronized (this) {
      requests++;
      awaited = "roots-" + requests;
      deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(PATIENCE_MILLIS);
      request.put("id", awaited).put("method", "roots/list");
    }
    send.accept(request);
  }

  /** Hears any response from the client. */
  synchronized void hear(JsonNode response) {
    if (response.path("id").asText().equals(awaited)) {
      awaited = null;
      first = directory(response.path("result").path("roots").path(0).path("uri").asText());
      notifyAll();
    }
  }

  /** No answer can come any more. */
  synchronized void giveUp() {
    awaited = null;
    notifyAll();
  }

  synchronized Optional<Path> first() {
    try {
      for (long left = deadline - System.nanoTime();
          awaited != null && left > 0;
          left = deadline - System.nanoTime()) {
        TimeUnit.NANOSECONDS.timedWait(this, left);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return Optional.ofNullable(first);
  }

  private static @Nullable Path directory(String uri) {
    try {
      // Not every client escapes what it should.
      return uri.startsWith("file:")
          ? Path.of(
              URI.create(
                  URI.create(uri.replace(" ", "%20").replace("file://localhost/", "file:///"))
                      .toASCIIString()))
          : null;
    } catch (IllegalArgumentException e) {
      Log.debug("the client's first root is not a local directory");
      return null;
    }
  }
}
