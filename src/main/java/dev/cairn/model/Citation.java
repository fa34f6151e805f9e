package dev.cairn.model;

import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;

/**
 * A file or directory as it was when a memory was saved or confirmed.
 *
 * @param path relative to the repository's root; a directory's ends in a slash
 * @param fingerprint hex digits that sample the content, so that similar contents share most of
 *     them
 */
public record Citation(String path, String fingerprint) {
  public static final int FINGERPRINT_LENGTH = 64;

  /** How many a memory keeps. */
  public static final int MAX_COUNT = 50;

  private static final int MAX_PATH_LENGTH = 1024;

  /** Reads what {@link #toString} wrote. */
  public static Optional<Citation> parse(String text) {
    int at = text.lastIndexOf('@');
    if (at < 1 || at > MAX_PATH_LENGTH || text.length() - at - 1 != FINGERPRINT_LENGTH) {
      return Optional.empty();
    }
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (i > at ? !HexFormat.isHexDigit(c) : Character.isISOControl(c)) {
        return Optional.empty();
      }
    }
    return Optional.of(
        new Citation(text.substring(0, at), text.substring(at + 1).toLowerCase(Locale.ROOT)));
  }

  /**
   * Whether the memory still speaks of it. People edit files and text without touching the
   * fingerprints.
   */
  boolean isNamedIn(Content content) {
    int end = path.endsWith("/") ? path.length() - 1 : path.length();
    String name = path.substring(path.lastIndexOf('/', end - 1) + 1, end);
    for (String file : content.files()) {
      if (file.contains(name)) {
        return true;
      }
    }
    return (content.title() != null && content.title().contains(name))
        || (content.description() != null && content.description().contains(name))
        || content.body().contains(name);
  }

  @Override
  public String toString() {
    return path + "@" + fingerprint;
  }
}
