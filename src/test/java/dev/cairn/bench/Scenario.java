package dev.cairn.bench;

/** One subject of the benchmark. It checks the answers that it times, and ends what it starts. */
interface Scenario {
  /** For {@code --only}. */
  String name();

  void run(Workbench bench, Report report);
}
