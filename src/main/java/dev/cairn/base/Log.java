package dev.cairn.base;

/** Diagnostics, on standard error alone. No message may hold the text of a memory. */
public final class Log {
  private static final boolean DEBUG = "debug".equalsIgnoreCase(System.getenv("CAIRN_LOG"));

  private Log() {}

  public static void warn(String message) {
    System.err.println("cairn: " + Texts.inert(message));
  }

  /** Shown when {@code CAIRN_LOG=debug}. */
  public static void debug(String message) {
    if (DEBUG) {
      warn("debug: " + message);
    }
  }

  /**
   * Prints where a bug happened. Exception messages may quote stored text, so only debug has them.
   */
  static void bug(Throwable bug) {
    StringBuilder report = new StringBuilder("internal error");
    for (Throwable cause = bug; cause != null; cause = cause.getCause()) {
      report.append("\n").append(DEBUG ? cause.toString() : cause.getClass().getName());
      for (StackTraceElement frame : cause.getStackTrace()) {
        report.append("\n\tat ").append(frame);
      }
    }
    warn(report.toString());
  }
}
