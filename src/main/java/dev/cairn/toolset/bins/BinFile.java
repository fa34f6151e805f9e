package dev.cairn.toolset.bins;

import dev.cairn.base.Failure;
import dev.cairn.base.Texts;
import dev.cairn.disk.FolderListing;

/** The checked name of a file in a bin. */
record BinFile(String bin, String name) {
  private static final int MAX_NAME_LENGTH = 255;

  /** Adds {@code .md} if it is missing. */
  static BinFile named(String bin, String file) {
    String name = checked("file", file);
    return new BinFile(
        checked("bin", bin), checked("file", FolderListing.isMarkdown(name) ? name : name + ".md"));
  }

  static String checked(String argument, String name) {
    if (!isName(name)) {
      throw Failure.invalid(
          argument
              + " '"
              + Texts.excerpt(name, 60)
              + "' is not a valid name. Use up to "
              + MAX_NAME_LENGTH
              + " letters, digits, dots, hyphens and underscores, and do not start with a dot.");
    }
    return name;
  }

  static boolean isName(String name) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c > 'z'
          || !(Character.isLetterOrDigit(c) || c == '-' || c == '_' || (c == '.' && i > 0))) {
        return false;
      }
    }
    return !name.isEmpty() && name.length() <= MAX_NAME_LENGTH;
  }

  String place() {
    return "/" + this;
  }

  @Override
  public String toString() {
    return bin + "/" + name;
  }
}
