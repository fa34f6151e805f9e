package dev.cairn.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.testing.Http;
import dev.cairn.testing.PostgresServer;
import dev.cairn.testing.Shell;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** One replica on a very large PostgreSQL store, and what its HNSW index misses. */
@Command(
    name = "million",
    description =
        "Times a replica on PostgreSQL with a million memories, and compares HNSW with a scan.",
    showDefaultValues = true,
    sortOptions = false)
final class Million implements Runnable {
  /** A tag is on one memory in so many. Primes, so that it does not keep to the copies of a few. */
  private static final List<Integer> TAGGED_ONE_IN = List.of(1009, 101, 19);

  @CommandLine.Mixin private final Setting setting = new Setting();

  @Option(
      names = "--size",
      paramLabel = "N",
      description = "Memories that are imported and embedded.")
  private int size = 10_000;

  @Option(
      names = "--times",
      paramLabel = "N",
      description = "How many times as large copies make the store.")
  private int times = 100;

  @Option(
      names = "--database",
      paramLabel = "URL",
      description =
          "Keeps the store in this database between runs, since filling one takes half an hour. Only an empty database is filled.")
  private String kept;

  @Spec private CommandSpec command;

  @Override
  public void run() {
    Setting.requirePositive(command, "--size and --times", Math.min(size, times));
    Corpus corpus = setting.corpus(size);
    Report report = new Report(command.commandLine().getOut());
    try (Workbench bench = setting.workbench(corpus, size, Duration.ZERO);
        PostgresServer postgres =
            kept != null
                ? null
                : PostgresServer.start(
                    "shared_buffers=4GB",
                    "maintenance_work_mem=2GB",
                    "max_wal_size=16GB",
                    "wal_level=minimal",
                    "max_wal_senders=0")) {
      String url = kept != null ? kept : postgres.newDatabase();
      if (PostgresServer.execute(url, "SELECT count(to_regclass('memory'))").equals(List.of("0"))) {
        fill(url, bench);
      }
      Shell shell = bench.emptyHome("replica").with("CAIRN_DATABASE_URL", url);
      String token = shell.ok("principal", "rotate", "dana").strip();
      System.err.println("Measuring");
      report.setting(size * times, corpus);
      report.section("a replica with its default settings");
      report.alone(
          "The database",
          Double.parseDouble(
              PostgresServer.execute(url, "SELECT pg_database_size(current_database()) / 1e6")
                  .get(0)),
          "MB");
      try (Replica replica = new Replica(shell)) {
        time(client(replica, token), bench, report);
      }
      report.section("semantic search");
      report.columns("HNSW", "Scan");
      try (Replica graph = new Replica(shell.with("CAIRN_EXACT_LIMIT", 0));
          Replica scan = new Replica(shell.with("CAIRN_EXACT_LIMIT", 2 * size * times))) {
        for (int step : TAGGED_ONE_IN) {
          compare(
              "One in " + step,
              List.of("one-in-" + step),
              client(graph, token),
              client(scan, token),
              bench,
              report);
        }
        compare("All", List.of(), client(graph, token), client(scan, token), bench, report);
      }
    }
  }

  private void fill(String url, Workbench bench) {
    bench.cairn().ok("principal", "add", "dana");
    bench.cairn().with("CAIRN_DATABASE_URL", url).ok("migrate");
    Multiplier.multiply(url, times);
    for (int step : TAGGED_ONE_IN) {
      PostgresServer.execute(
          url,
          "INSERT INTO facet SELECT 'tag', 'one-in-"
              + step
              + "', number FROM memory WHERE number % "
              + step
              + " = 0");
    }
    PostgresServer.execute(url, "VACUUM (ANALYZE) facet");
  }

  private static Http client(Replica replica, String token) {
    return new Http(replica.url(), Map.of()).as(token).in("shop");
  }

  private static void time(Http client, Workbench bench, Report report) {
    IntFunction<String> question = bench.corpus()::question;
    report.alone(
        "The first search", repeat(1, round -> client.ok("recall", "query", question.apply(0))));
    for (String mode : List.of("keyword", "hybrid")) {
      int first = mode.equals("keyword") ? 0 : bench.calls();
      report.alone(
          "`recall`, " + mode,
          repeat(
              bench.calls(),
              round -> hits(client, question.apply(first + round), mode, List.of())));
    }
    report.alone(
        "`check`",
        repeat(bench.calls(), round -> client.ok("check", "intent", question.apply(round))));
    List<String> saved = new ArrayList<>();
    report.alone(
        "`remember`",
        repeat(
            bench.calls(),
            round -> {
              Corpus.Note note = bench.freshNote();
              saved.add(
                  client.remember(note.title(), "body", note.body() + " " + System.nanoTime()));
            }));
    report.alone(
        "`read`", repeat(bench.calls(), round -> client.ok("read", "id", saved.get(round))));
  }

  private static Timings repeat(int rounds, IntConsumer call) {
    Timings timings = new Timings();
    IntStream.range(0, rounds).forEach(round -> timings.clock(() -> call.accept(round)));
    return timings;
  }

  private static void compare(
      String what, List<String> tags, Http graph, Http scan, Workbench bench, Report report) {
    Timings walking = new Timings();
    Timings scanning = new Timings();
    int wanted = 0;
    int found = 0;
    for (int round = 0; round < (bench.calls() + 3) / 4; round++) {
      String question = bench.corpus().question(round);
      List<String> exact = scanning.time(() -> hits(scan, question, "semantic", tags));
      List<String> walked = walking.time(() -> hits(graph, question, "semantic", tags));
      wanted += exact.size();
      found += (int) exact.stream().filter(walked::contains).count();
    }
    report.compare(what, walking, scanning);
    report.alone(what + ": of the scan's " + wanted + " hits, found", 100.0 * found / wanted, "%");
  }

  private static List<String> hits(Http client, String question, String mode, List<String> tags) {
    JsonNode answer =
        client.ok(
            "recall",
            "query",
            question,
            "mode",
            mode,
            "tags",
            tags,
            "limit",
            10,
            "max_chars",
            5_000);
    assertThat(answer.get("notices")).as("what the search did without").isEmpty();
    return answer.get("results").findValuesAsText("id");
  }
}
