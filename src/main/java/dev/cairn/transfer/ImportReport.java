package dev.cairn.transfer;

import java.util.List;
import java.util.stream.Stream;

/**
 * What an import did.
 *
 * @param sealed how many of the added and updated memories held a secret
 * @param problems the first of the {@code failed} lines
 */
public record ImportReport(
    int added,
    int updated,
    int unchanged,
    int sealed,
    int failed,
    List<Problem> problems,
    List<String> warnings) {

  public ImportReport withWarnings(List<String> more) {
    return new ImportReport(
        added,
        updated,
        unchanged,
        sealed,
        failed,
        problems,
        Stream.concat(warnings.stream(), more.stream()).toList());
  }

  /** Why one line was not taken. Lines count from 1. */
  public record Problem(int line, String message) {}
}
