package dev.cairn.model;

import org.jspecify.annotations.Nullable;

/**
 * The part of the tree that a memory belongs to: one project, one person, or shared knowledge.
 *
 * @param prefix {@code /projects/FOLDER/}, {@code /users/NAME/}, or {@code /} for all other paths
 */
public record Space(String prefix) {
  public static final Space SHARED = new Space("/");

  static final String PROJECTS = "/projects/";
  static final String USERS = "/users/";

  public static Space project(String folder) {
    return new Space(PROJECTS + folder + "/");
  }

  public static Space personal(String principal) {
    return new Space(USERS + principal + "/");
  }

  /** The space that holds an absolute path of a file, or of a folder if it ends in a slash. */
  public static Space of(String path) {
    int start =
        path.startsWith(PROJECTS)
            ? PROJECTS.length()
            : path.startsWith(USERS) ? USERS.length() : path.length();
    int end = path.indexOf('/', start);
    return end < 0 ? SHARED : new Space(path.substring(0, end + 1));
  }

  public boolean isProject() {
    return prefix.startsWith(PROJECTS);
  }

  public boolean isPersonal() {
    return prefix.startsWith(USERS);
  }

  /** The project's folder or the person's name; empty for shared knowledge. */
  public String name() {
    return prefix.length() == 1
        ? ""
        : prefix.substring(prefix.indexOf('/', 1) + 1, prefix.length() - 1);
  }

  // A record's own two are linked at their first call, which would add 15 ms to every start.

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Space that && prefix.equals(that.prefix);
  }

  @Override
  public int hashCode() {
    return prefix.hashCode();
  }
}
