package dev.cairn.secret;

import dev.cairn.secret.SecretScanner.Finding;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The password in {@code scheme://user:password@host}, unless it is one that manuals use. */
final class UrlPasswords {
  private static final String AFTER_SCHEME = "://";
  private static final Set<String> STAND_INS =
      Set.of(
          "password",
          "passwd",
          "pass",
          "pwd",
          "pw",
          "secret",
          "token",
          "mypassword",
          "mypass",
          "yourpassword",
          "example",
          "test",
          "bar",
          "xxx",
          "xxxx",
          "x-oauth-basic");

  private UrlPasswords() {}

  static void find(String text, List<Finding> found) {
    for (int at = text.indexOf(AFTER_SCHEME); at >= 0; at = text.indexOf(AFTER_SCHEME, at + 1)) {
      int start = at + AFTER_SCHEME.length();
      int end = start;
      while (end < text.length()
          && Ascii.continuesValue(text.charAt(end))
          && text.charAt(end) != '/') {
        end++;
      }
      String authority = text.substring(start, end);
      int colon = authority.indexOf(':');
      int host = authority.lastIndexOf('@');
      if (colon >= 0
          && host > colon + 1
          && isReal(authority.substring(0, colon), authority.substring(colon + 1, host))) {
        found.add(new Finding(start + colon + 1, start + host, "a password in a URL"));
      }
    }
  }

  private static boolean isReal(String user, String password) {
    boolean variableName =
        Ascii.skip(password, 0, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == password.length();
    return password.length() > 2
        && !password.equals(user)
        && !variableName
        && !STAND_INS.contains(password.toLowerCase(Locale.ROOT))
        && !Shapes.isReference(password)
        && !Shapes.isPlaceholder(password);
  }
}
