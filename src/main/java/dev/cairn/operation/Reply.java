package dev.cairn.operation;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * An operation's result, in both its forms.
 *
 * @param failed whether part of the work was refused although the rest was done, as in an import
 */
public record Reply(Object result, String text, boolean failed) {
  public JsonNode json() {
    return Records.toJson(result);
  }
}
