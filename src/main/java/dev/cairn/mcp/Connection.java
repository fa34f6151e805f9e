package dev.cairn.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.operation.Call;

/** What a transport knows about the client at its other end. */
interface Connection {
  /** Whether the legacy handshake has happened. */
  boolean isInitialized();

  /** Hears the parameters of {@code initialize}. */
  void initialize(JsonNode parameters);

  void notified(String method);

  /** A call for this client. {@code clientInfo} is from a modern request, and otherwise missing. */
  Call call(JsonNode clientInfo);
}
