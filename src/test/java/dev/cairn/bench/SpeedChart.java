package dev.cairn.bench;

import com.google.errorprone.annotations.FormatMethod;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Draws a panel for each measure: each server's median against the store's size, on log scales. */
final class SpeedChart {
  private static final List<Measure> PANELS =
      List.of(Measure.START, Measure.WRITE, Measure.KEYWORD, Measure.HYBRID);

  /** Told apart with any colour vision, and by their dashes without one. */
  private static final List<String> STROKES =
      List.of(
          "stroke='#0072b2' stroke-width='3'",
          "stroke='#d55e00' stroke-width='2' stroke-dasharray='7 3'",
          "stroke='#57606a' stroke-width='2' stroke-dasharray='2 3'");

  private static final int PANEL_WIDTH = 230;
  private static final int PLOT_LEFT = 56;
  private static final int PLOT_WIDTH = 146;
  private static final int PLOT_TOP = 72;
  private static final int PLOT_HEIGHT = 190;

  private final StringBuilder svg = new StringBuilder();
  private final List<Integer> sizes;
  private final List<List<Race.Lane>> races;

  private SpeedChart(Map<Integer, List<Race.Lane>> results) {
    this.sizes = List.copyOf(results.keySet());
    this.races = List.copyOf(results.values());
  }

  /** The sizes are in rising order, and the last server may be missing from the larger ones. */
  static String of(Map<Integer, List<Race.Lane>> results) {
    return new SpeedChart(results).draw();
  }

  private String draw() {
    int width = PANELS.size() * PANEL_WIDTH;
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d 310' font-family='sans-serif' font-size='12' fill='#24292f'>",
        width);
    add("<title>Median time against the number of memories</title>");
    add("<rect width='100%%' height='100%%' rx='6' fill='#fff'/>");
    for (int lane = 0; lane < races.get(0).size(); lane++) {
      int x = PLOT_LEFT + 130 * lane;
      add("<path d='M%d 22h30' %s/>", x, STROKES.get(lane));
      add("<text x='%d' y='26'>%s</text>", x + 38, races.get(0).get(lane).contender.name());
    }
    add(
        "<text x='%d' y='26' text-anchor='end'>Medians on log scales; lower is better</text>",
        width - 28);
    add("<text x='%d' y='300' text-anchor='middle'>Memories in the project</text>", width / 2);
    for (int panel = 0; panel < PANELS.size(); panel++) {
      panel(PANELS.get(panel), panel * PANEL_WIDTH + PLOT_LEFT);
    }
    add("</svg>");
    return svg.toString();
  }

  private void panel(Measure measure, int left) {
    DoubleSummaryStatistics range =
        races.stream()
            .flatMap(List::stream)
            .mapToDouble(lane -> magnitude(lane, measure))
            .summaryStatistics();
    int low = (int) Math.floor(range.getMin());
    int high = (int) Math.floor(range.getMax()) + 1;
    add("<text x='%d' y='56' font-weight='bold'>%s</text>", left, measure.label.replace("`", ""));
    for (int power = low; power <= high; power++) {
      double y = y(power, low, high);
      add("<path d='M%d %.0fh%d' stroke='#d0d7de'/>", left, y, PLOT_WIDTH);
      add("<text x='%d' y='%.0f' text-anchor='end'>%s</text>", left - 6, y + 4, time(power));
    }
    for (int size : sizes) {
      add(
          "<text x='%.0f' y='%d' text-anchor='middle'>%,d</text>",
          x(size, left), PLOT_TOP + PLOT_HEIGHT + 18, size);
    }
    for (int lane = 0; lane < races.get(0).size(); lane++) {
      List<String> points = new ArrayList<>();
      for (int race = 0; race < races.size() && lane < races.get(race).size(); race++) {
        double y = y(magnitude(races.get(race).get(lane), measure), low, high);
        points.add(String.format(Locale.ROOT, "%.0f,%.0f", x(sizes.get(race), left), y));
      }
      add("<polyline points='%s' fill='none' %s/>", String.join(" ", points), STROKES.get(lane));
    }
  }

  private static double magnitude(Race.Lane lane, Measure measure) {
    return Math.log10(lane.timings.get(measure).median());
  }

  private double x(int size, int left) {
    double span = Math.log((double) sizes.get(sizes.size() - 1) / sizes.get(0));
    return left + (span == 0 ? 0 : PLOT_WIDTH * Math.log((double) size / sizes.get(0)) / span);
  }

  private static double y(double magnitude, int low, int high) {
    return PLOT_TOP + PLOT_HEIGHT * (high - magnitude) / (high - low);
  }

  private static String time(int power) {
    return power < 3
        ? BigDecimal.ONE.scaleByPowerOfTen(power).toPlainString() + " ms"
        : Math.round(Math.pow(10, power - 3)) + " s";
  }

  @FormatMethod
  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
