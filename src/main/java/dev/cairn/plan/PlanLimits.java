package dev.cairn.plan;

import java.time.Duration;

/**
 * What one plan may use.
 *
 * @param records the length to which every list in a result is cut
 */
public record PlanLimits(int operations, int records, int outputBytes, Duration time) {
  public static final PlanLimits STANDARD = new PlanLimits(12, 50, 65_536, Duration.ofSeconds(30));
}
