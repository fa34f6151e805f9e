package dev.cairn.model;

import dev.cairn.base.Texts;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;

/** Names for files and folders that every file system accepts. */
public final class Slugs {
  private static final Set<String> WINDOWS_DEVICES = Set.of("con", "prn", "aux", "nul");

  private Slugs() {}

  /** Lower-case ASCII words joined by hyphens; {@code fallback} if the text has none. */
  public static String of(String text, int maxLength, String fallback) {
    StringBuilder slug = new StringBuilder();
    String letters =
        Normalizer.normalize(Texts.head(text, 4 * maxLength), Normalizer.Form.NFKD)
            .toLowerCase(Locale.ROOT);
    boolean gap = false;
    for (int i = 0; i < letters.length() && slug.length() + (gap ? 1 : 0) < maxLength; i++) {
      char c = letters.charAt(i);
      if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) {
        slug.append(gap ? "-" : "").append(c);
        gap = false;
      } else if (Character.getType(c) != Character.NON_SPACING_MARK) {
        gap = !slug.isEmpty();
      }
    }
    return slug.isEmpty()
        ? fallback
        : isDevice(slug.toString()) ? slug + "-" + fallback : slug.toString();
  }

  /** Whether a file or folder of this name can exist on Windows, macOS and Linux alike. */
  public static boolean isPortable(String name) {
    int dot = name.indexOf('.');
    return name.chars().noneMatch(c -> "<>:\"|?*".indexOf(c) >= 0)
        && !name.endsWith(".")
        && !name.endsWith(" ")
        && !isDevice((dot < 0 ? name : name.substring(0, dot)).toLowerCase(Locale.ROOT));
  }

  private static boolean isDevice(String name) {
    return WINDOWS_DEVICES.contains(name)
        || (name.length() == 4
            && (name.startsWith("com") || name.startsWith("lpt"))
            && Character.isDigit(name.charAt(3)));
  }
}
