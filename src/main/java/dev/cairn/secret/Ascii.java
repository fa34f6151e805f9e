package dev.cairn.secret;

/** Character classes and runs. Credentials are ASCII, so any other character ends one. */
final class Ascii {
  private Ascii() {}

  static boolean isLower(char c) {
    return c >= 'a' && c <= 'z';
  }

  static boolean isUpper(char c) {
    return c >= 'A' && c <= 'Z';
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  static boolean isAlphanumeric(char c) {
    return isLower(c) || isUpper(c) || isDigit(c);
  }

  /** The end of the run of letters, digits and {@code others} that begins at {@code start}. */
  static int runEnd(String text, int start, String others) {
    int end = start;
    while (end < text.length()
        && (isAlphanumeric(text.charAt(end)) || others.indexOf(text.charAt(end)) >= 0)) {
      end++;
    }
    return end;
  }

  /** The first position from {@code start} that holds none of {@code characters}. */
  static int skip(String text, int start, String characters) {
    int end = start;
    while (end < text.length() && characters.indexOf(text.charAt(end)) >= 0) {
      end++;
    }
    return end;
  }

  /** Whether a character can be part of a value that stands in prose, code or markup. */
  static boolean continuesValue(char c) {
    return c > ' ' && c < 0x7f && "\"'`<>\\".indexOf(c) < 0;
  }

  static int longestRun(String text) {
    int longest = 0;
    for (int start = 0; start < text.length(); ) {
      int end = runEnd(text, start, "");
      longest = Math.max(longest, end - start);
      start = end + 1;
    }
    return longest;
  }
}
