package dev.cairn.setup;

import org.jspecify.annotations.Nullable;

/** One thing that the doctor looked at. Whatever is not in order comes with its fix. */
public record Finding(String subject, Level level, String text, @Nullable String fix) {
  public enum Level {
    OK,
    /** Cairn works, but does less than it could. */
    WARNING,
    FAULT
  }

  static Finding ok(String subject, String text) {
    return new Finding(subject, Level.OK, text, null);
  }

  static Finding warning(String subject, String text, String fix) {
    return new Finding(subject, Level.WARNING, text, fix);
  }

  static Finding fault(String subject, String text, String fix) {
    return new Finding(subject, Level.FAULT, text, fix);
  }
}
