package dev.cairn;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cairn.app.cli.Cli;
import dev.cairn.app.cli.HookCommand;
import dev.cairn.app.cli.McpCommand;
import dev.cairn.app.cli.ProcessContext;
import dev.cairn.app.cli.WindowsArguments;
import dev.cairn.store.sql.sqlite.SqliteConnections;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** Starts Cairn. */
public final class Main {
  private Main() {}

  public static void main(String[] given) {
    String[] args = File.separatorChar == '\\' ? WindowsArguments.orElse(given) : given;
    useLeastLocaleData();
    SqliteConnections.prepare();
    PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    // Standard output carries a protocol or a result, so whatever a library prints goes elsewhere.
    System.setOut(err);
    System.setErr(err);
    // The launcher says which streams are terminals, since Java cannot ask about one alone.
    String terminals = System.getProperty("cairn.terminals");
    if (terminals == null) {
      terminals = hasConsole() ? "012" : "";
    }
    ProcessContext process =
        new ProcessContext(
            System.getenv(),
            Path.of("").toAbsolutePath(),
            System.in,
            new FileOutputStream(FileDescriptor.out),
            err,
            terminals.contains("1"),
            terminals.contains("2"),
            terminals.contains("0"));
    if (HookCommand.recognises(args)) {
      System.exit(HookCommand.run(process, args.length > 1 ? args[1] : ""));
    }
    Optional<McpCommand.Offer> offer = McpCommand.recognise(args);
    System.exit(
        offer.isPresent() ? McpCommand.serve(process, offer.get()) : new Cli(process).run(args));
  }

  /**
   * No output follows the machine's locale, but SQLite's driver makes a date format, and loading
   * CLDR for that takes a tenth of a start. Java 21 began to warn of the older data, and 23 kept
   * only its root locale, as a fallback.
   */
  static void useLeastLocaleData() {
    int java = Runtime.version().feature();
    if (java < 21 || java >= 23) {
      System.setProperty("java.locale.providers", java < 21 ? "COMPAT" : "FALLBACK");
    }
    Locale.setDefault(Locale.ROOT);
  }

  /** For Windows, whose launcher cannot tell. Java 22 to 24 have a console even in a pipe. */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean hasConsole() {
    int java = Runtime.version().feature();
    return (java < 22 || java > 24) && System.console() != null;
  }
}
