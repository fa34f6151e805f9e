package dev.cairn.secret;

import dev.cairn.secret.SecretScanner.Finding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Generated-looking values that a name gives away: {@code DB_PASSWORD=…}, {@code "apiKey": "…"},
 * {@code --token …}, {@code the password is …} and {@code Bearer …}.
 */
final class Assignments {
  private static final int MIN_PASSWORD = 8;
  private static final int MIN_KEY = 16;

  /** What may stand around a name or before a value, in code, JSON within JSON, and Markdown. */
  private static final String PADDING = " \t\"'`*]\\";

  /** A "key" is a credential only after one of these; a cache key or a primary key is not. */
  private static final String[] KEY_KINDS = {
    "api",
    "access",
    "secret",
    "private",
    "account",
    "auth",
    "app",
    "client",
    "signing",
    "encryption",
    "master",
    "license",
    "service",
    "subscription"
  };

  private enum Name {
    PASSWORD("a password", MIN_PASSWORD, "password", "passwd", "passphrase", "_pass", "pwd"),
    SECRET("a secret value", MIN_KEY, "secret", "credential", "credentials", "key_base"),
    TOKEN("an access token", MIN_KEY, "token", "auth", "authorization"),
    KEY("an API key", MIN_KEY, "key"),
    SCHEME("an access token", MIN_KEY, "bearer", "basic");

    private final String what;
    private final int minLength;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<String> endings;

    Name(String what, int minLength, String... endings) {
      this.what = what;
      this.minLength = minLength;
      this.endings = List.of(endings);
    }
  }

  private static final Name[] NAMES = Name.values();

  private Assignments() {}

  static void find(String text, List<Finding> found) {
    for (int at = 0; at < text.length(); at++) {
      int wordEnd = Ascii.runEnd(text, at, "_-");
      Name name = wordEnd - at >= 3 ? nameEndingAt(text, wordEnd) : null;
      int start = name == null ? -1 : valueStart(text, name, at, wordEnd);
      String word = start < 0 ? "" : text.substring(at, wordEnd);
      at = wordEnd;
      if (name != null && start >= 0) {
        int end = valueEnd(text, start);
        String value = withoutPunctuation(text, start, end);
        boolean prose = !word.contains("_") && !text.substring(wordEnd, start).contains("=");
        if (value.length() >= name.minLength
            && isSecret(value)
            && !isCode(text.substring(start, end))
            && !(prose && Shapes.isCommit(value))) {
          found.add(new Finding(start, start + value.length(), name.what));
        }
        // A value of one word may be a name in turn, as in "Authorization: Bearer …".
        at = (Ascii.runEnd(text, start, "_-:=") >= end && end - start < 32 ? start : end) - 1;
      }
    }
  }

  private static @Nullable Name nameEndingAt(String text, int end) {
    char last = Character.toLowerCase(text.charAt(end - 1));
    for (Name name : NAMES) {
      for (String ending : name.endings) {
        if (ending.charAt(ending.length() - 1) == last && endsWith(text, end, ending)) {
          return name != Name.KEY || isKindOfKey(text, end - ending.length()) ? name : null;
        }
      }
    }
    return null;
  }

  private static boolean isKindOfKey(String text, int keyStart) {
    int end =
        keyStart > 0 && "_-. ".indexOf(text.charAt(keyStart - 1)) >= 0 ? keyStart - 1 : keyStart;
    for (String kind : KEY_KINDS) {
      if (endsWith(text, end, kind)) {
        return true;
      }
    }
    return false;
  }

  private static boolean endsWith(String text, int end, String ending) {
    return text.regionMatches(true, end - ending.length(), ending, 0, ending.length());
  }

  /** Where the name's value begins, or -1 if nothing is assigned to it. */
  private static int valueStart(String text, Name name, int nameStart, int nameEnd) {
    int sign = Ascii.skip(text, nameEnd, PADDING);
    int signEnd = text.startsWith("is ", sign) ? sign + 2 : Ascii.skip(text, sign, ":=>");
    if (signEnd > sign) {
      return Ascii.skip(text, signEnd, PADDING + ":");
    }
    boolean needsNoSign =
        name == Name.SCHEME || name == Name.PASSWORD || text.startsWith("--", nameStart);
    return needsNoSign && sign > nameEnd ? sign : -1;
  }

  /** A value also ends where the next one of a query or connection string begins. */
  private static int valueEnd(String text, int start) {
    int end = start;
    while (end < text.length() && Ascii.continuesValue(text.charAt(end))) {
      if ("&;,".indexOf(text.charAt(end)) >= 0
          && text.startsWith("=", Ascii.runEnd(text, end + 1, "_"))) {
        break;
      }
      end++;
    }
    return end;
  }

  private static String withoutPunctuation(String text, int start, int end) {
    int last = end;
    while (last > start && ".,;:)]}*".indexOf(text.charAt(last - 1)) >= 0) {
      last--;
    }
    return text.substring(start, last);
  }

  private static boolean isSecret(String value) {
    return Shapes.looksRandom(value)
        && !Shapes.isReference(value)
        && !Shapes.isPlaceholder(value)
        && !Shapes.isUuid(value);
  }

  /** A call, a subscript, a word in brackets, a path, an address or a labelled hash. */
  private static boolean isCode(String value) {
    int nameEnd = Ascii.runEnd(value, 0, "_.");
    boolean bracketed = Ascii.skip(value, nameEnd, "()[]") > nameEnd;
    boolean closed = value.indexOf(')') > nameEnd || value.indexOf(']') > nameEnd;
    boolean base64 = Ascii.runEnd(value, 0, "+/=") == value.length();
    return (bracketed && (closed || !Shapes.looksRandom(value.substring(0, nameEnd))))
        || (!base64 && (value.startsWith("/") || value.startsWith("~/") || value.startsWith("./")))
        || value.contains("://")
        || value.startsWith("arn:")
        || value.startsWith("sha256")
        || value.startsWith("sha512");
  }
}
