package dev.cairn.operation;

import static java.util.stream.Collectors.joining;

import dev.cairn.base.ErrorCode;
import dev.cairn.base.Failure;
import dev.cairn.base.Log;
import dev.cairn.core.Settings;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps where a server has its store out of what its members are told. */
public final class Discretion {
  private Discretion() {}

  /** The same failure without the server's paths and database address, which go to its log. */
  public static Failure applyTo(Failure failure, Settings settings) {
    if (failure.code() != ErrorCode.UNAVAILABLE) {
      return failure;
    }
    String places =
        Stream.concat(Stream.of(settings.home()), settings.mirror().stream())
            .map(folder -> Pattern.quote(folder.toString()))
            .collect(joining("|", "(?:", "|postgresql://)(?:\\S*[^\\s:,.;)])?"));
    String told = failure.getMessage().replaceAll(places, "the server's store");
    if (told.equals(failure.getMessage())) {
      return failure;
    }
    Log.warn(failure.getMessage());
    return new Failure(failure.code(), told, failure);
  }
}
