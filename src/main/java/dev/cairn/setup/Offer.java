package dev.cairn.setup;

/** What setup does only when asked. */
public enum Offer {
  APPROVE,
  INSTRUCTIONS,
  LINK_MEMORY
}
