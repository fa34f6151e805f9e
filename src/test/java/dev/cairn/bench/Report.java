package dev.cairn.bench;

import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.util.Locale;

/** Prints figures as they come, as one Markdown table for each scenario. */
final class Report {
  private final PrintWriter out;

  /** The table whose head waits for its first row, so that no progress line comes between them. */
  private String unopened;

  private String columns;

  Report(PrintWriter out) {
    this.out = out;
  }

  void setting(int size, Corpus corpus) {
    print(
        "%,d memories of %d characters on average (%s); %d processors, %s %s, Java %s",
        size,
        corpus.meanLength(),
        corpus.name(),
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        System.getProperty("java.version"));
  }

  void section(String name) {
    unopened = name;
    columns("Cairn", "Reference");
  }

  /** For a table that compares two things other than Cairn and the reference. */
  void columns(String first, String second) {
    columns = String.format("| | %s | %s | %2$s / %1$s |", first, second);
  }

  /** Two timings of the same job. The ratio is of their medians. */
  void compare(String what, Timings cairn, Timings reference) {
    print(
        "| %s | %s | %s | %.1f |",
        what, spread(cairn), spread(reference), reference.median() / cairn.median());
  }

  /** Two amounts in one unit, where less is better. */
  void compare(String what, double cairn, double reference, String unit) {
    print(
        "| %s | %.0f %s | %.0f %s | %.1f |", what, cairn, unit, reference, unit, reference / cairn);
  }

  /** Two rates. The ratio is still of the time that one call takes. */
  void rates(String what, double cairn, double reference) {
    print("| %s | %.0f | %.1f | %.1f |", what, cairn, reference, cairn / reference);
  }

  /** A timing of something that the reference does not do. */
  void alone(String what, Timings cairn) {
    print("| %s | %s | | |", what, spread(cairn));
  }

  void alone(String what, double amount, String unit) {
    print("| %s | %.0f %s | | |", what, amount, unit);
  }

  static String spread(Timings timings) {
    return String.format(
        Locale.ROOT, "%.1f ms (p95 %.1f)", timings.median(), timings.percentile(95));
  }

  private void print(String format, Object... values) {
    if (unopened != null) {
      double load = ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage();
      out.printf(Locale.ROOT, "%n## %s (load average %.1f)%n%n", unopened, load);
      out.printf("%s%n|---|--:|--:|--:|%n", columns);
      unopened = null;
    }
    out.println(String.format(Locale.ROOT, format, values));
    out.flush();
  }
}
