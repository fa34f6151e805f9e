package dev.cairn.seal;

import dev.cairn.base.ErrorCode;
import dev.cairn.base.Failure;
import dev.cairn.secret.SecretScanner;
import java.util.List;
import java.util.function.UnaryOperator;

/** Refusing and hiding credentials, where nothing needs to be kept. */
public final class Secrets {
  private Secrets() {}

  /** Refuses a text that cannot be sealed, such as a path or a status line. */
  public static void refuse(String field, String text) {
    refuse(field, text, "Leave it out.");
  }

  static void refuse(String field, String text, String advice) {
    List<SecretScanner.Finding> findings = SecretScanner.find(text);
    if (!findings.isEmpty()) {
      throw new Failure(
          ErrorCode.SECRET,
          field
              + " holds what looks like "
              + findings.get(0).what()
              + ". Nothing was saved. "
              + advice);
    }
  }

  /** The text with {@code [secret]} for each credential. */
  public static String hide(String text) {
    return replace(text, value -> "[secret]");
  }

  static String replace(String text, UnaryOperator<String> mask) {
    List<SecretScanner.Finding> findings = SecretScanner.find(text);
    if (findings.isEmpty()) {
      return text;
    }
    StringBuilder masked = new StringBuilder();
    int position = 0;
    for (SecretScanner.Finding finding : findings) {
      masked
          .append(text, position, finding.start())
          .append(mask.apply(text.substring(finding.start(), finding.end())));
      position = finding.end();
    }
    return masked.append(text, position, text.length()).toString();
  }
}
