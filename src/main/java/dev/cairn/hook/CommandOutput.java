package dev.cairn.hook;

import java.util.Optional;
import java.util.regex.Pattern;

/** What a command's output says of how it went, for clients that do not. */
final class CommandOutput {
  private static final Pattern STATUS =
      Pattern.compile(
          "(?im)^<?(?:(?:process|command) )?(?:exited with )?(?:exit )?code:? (-?\\d{1,10})>?\\s*$");
  private static final Pattern FAILURE =
      Pattern.compile(
          "(?m)^\\W{0,4}(?:error|Error|ERROR|fatal|FAIL|FAILED|panic|Traceback|npm (?:ERR!|error)|[\\w.]{1,80}(?:Error|Exception):)(?!\\w)"
              + "|BUILD FAIL|: error[ :]|command not found");

  private CommandOutput() {}

  /** Empty if no line gives an exit status. */
  static Optional<Boolean> statesSuccess(String output) {
    return STATUS
        .matcher(output)
        .results()
        .map(match -> match.group(1).equals("0"))
        .reduce((first, last) -> last);
  }

  static boolean looksFailed(String output) {
    return FAILURE.matcher(output).find();
  }
}
