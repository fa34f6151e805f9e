package dev.cairn.toolset;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.base.Failure;
import org.jspecify.annotations.Nullable;

/** What a tool answers. */
public record ToolResult(
    String text, boolean isError, @Nullable ObjectNode structured, @Nullable ObjectNode meta) {
  public static ToolResult of(Failure failure) {
    return new ToolResult(failure.getMessage(), true, null, null);
  }
}
