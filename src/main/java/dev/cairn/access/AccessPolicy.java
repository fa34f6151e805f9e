package dev.cairn.access;

import dev.cairn.base.ErrorCode;
import dev.cairn.base.Failure;
import dev.cairn.store.Filter;

/**
 * The one place that decides access. The store's owner may do everything, and nobody else anything.
 */
public final class AccessPolicy {
  private final String owner;

  public AccessPolicy(String owner) {
    this.owner = owner;
  }

  /** Refuses a caller who is outside an operation's audience. */
  public void admit(Caller caller, Audience audience) {
    if (!isOwner(caller)) {
      throw new Failure(
          ErrorCode.FORBIDDEN, "'" + caller.principal() + "' has no access to this store.");
    }
    if (audience == Audience.LOCAL && !caller.local()) {
      throw new Failure(
          ErrorCode.FORBIDDEN, "This operation runs only on the machine that holds the store.");
    }
  }

  /** What the caller may read. Apply it before ranking, cutting or counting. */
  public Filter readable(Caller caller) {
    return isOwner(caller) ? Filter.ANY : Filter.NONE;
  }

  /** Whether the caller may read a file, or a folder if the path ends in a slash. */
  public boolean canRead(Caller caller, String path) {
    return isOwner(caller) && path.startsWith("/");
  }

  public void requireWrite(Caller caller, String path) {
    if (!isOwner(caller)) {
      throw new Failure(
          ErrorCode.FORBIDDEN, "'" + caller.principal() + "' may not write " + path + ".");
    }
  }

  private boolean isOwner(Caller caller) {
    return caller.principal().equals(owner);
  }
}
