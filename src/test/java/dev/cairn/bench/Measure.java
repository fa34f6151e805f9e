package dev.cairn.bench;

/** What the speed benchmark times. */
enum Measure {
  START("Start to `initialize`"),
  FIRST_SEARCH("First search, straight after"),
  KEYWORD("Keyword search"),
  HYBRID("Hybrid search"),
  CHECK("`check`"),
  WRITE("Durable write");

  final String label;

  Measure(String label) {
    this.label = label;
  }
}
