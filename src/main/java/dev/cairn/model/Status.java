package dev.cairn.model;

/** Where a memory stands. Each {@link Kind} allows some of these. */
public enum Status {
  ACTIVE,
  ARCHIVED,
  SUPERSEDED,
  REVERTED,
  FAILED,
  WORKED,
  PARTIAL,
  OPEN,
  DONE,
  DROPPED;

  /** Whether a memory with this status no longer speaks for the present. */
  public boolean retires() {
    return switch (this) {
      case ARCHIVED, SUPERSEDED, REVERTED, DROPPED -> true;
      case ACTIVE, FAILED, WORKED, PARTIAL, OPEN, DONE -> false;
    };
  }
}
