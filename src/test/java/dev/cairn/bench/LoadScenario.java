package dev.cairn.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.testing.Http;
import dev.cairn.testing.Mcp;
import dev.cairn.testing.PostgresServer;
import dev.cairn.testing.Served;
import dev.cairn.testing.Shell;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/**
 * Many clients at once against two replicas, on each database, while a replica is killed and
 * PostgreSQL crashes. Afterwards every acknowledged write must be there exactly once.
 */
final class LoadScenario implements Scenario {
  private static final int CLIENTS = 64;
  private static final String PROJECT = "shop";
  private static final Duration REFERENCE_AT_MOST = Duration.ofSeconds(30);

  /** What clients do, and how many of every twenty calls are of each sort. */
  enum Sort {
    RECALL(7),
    CHECK(3),
    READ(5),
    REMEMBER(4),
    APPEND(1);

    private final int share;

    Sort(int share) {
      this.share = share;
    }

    /** Every twenty calls in a row hold the whole mix, in an order that spreads each sort out. */
    static Sort of(int serial) {
      int slot = Math.floorMod(serial * 7, 20);
      for (Sort sort : values()) {
        slot -= sort.share;
        if (slot < 0) {
          return sort;
        }
      }
      throw new AssertionError("the shares make twenty");
    }
  }

  @Override
  public String name() {
    return "load";
  }

  @Override
  public void run(Workbench bench, Report report) {

    Shell embedded = bench.cairn();
    embedded.ok("group", "add", "team");
    embedded.ok("share", "team", "--access", "rw");
    List<String> tokens =
        IntStream.range(0, CLIENTS)
            .mapToObj(
                n -> embedded.ok("principal", "add", "client-" + n, "--groups", "team").strip())
            .toList();
    try (Served server = new Served(embedded)) {
      // So that no two clients search quite the same memories.
      tokens.forEach(
          token ->
              server.stranger().as(token).remember(bench.freshNote().title(), "scope", "personal"));
    }
    List<String> ids =
        embedded.memories().stream()
            .filter(memory -> memory.has("project"))
            .map(memory -> memory.get("id").asText())
            .toList();
    try (PostgresServer postgres = PostgresServer.start()) {
      Shell shared = embedded.with("CAIRN_DATABASE_URL", postgres.newDatabase());
      shared.ok("migrate");
      System.err.println("Measuring");
      double reference = referenceRate(bench);
      measure("SQLite", new Load(bench, embedded, tokens, ids), () -> {}, reference, report);
      Shell replica = shared.with("CAIRN_HOME", bench.emptyHome("replica").directory());
      measure(
          "PostgreSQL",
          new Load(bench, replica, tokens, ids),
          postgres::restart,
          reference,
          report);
    }
  }

  private static void measure(
      String database, Load load, Runnable restartDatabase, double reference, Report report) {
    try (load) {
      double rate = load.run(restartDatabase);
      load.verify();
      report.rates(database + ", calls a second", rate, reference);
      for (int percent : List.of(50, 99)) {
        report.alone(database + ", p" + percent, load.timings.percentile(percent), "ms");
      }
      report.alone(
          database + ", slowest call, with its retries", load.timings.percentile(100), "ms");
      report.alone(
          database + ", calls that had to be sent again", load.retried.doubleValue(), "calls");
      report.alone(
          database + ", acknowledged, and found exactly once",
          load.saved.size() + load.appended.size(),
          "writes");
    }
  }

  /**
   * One call at a time, since it works on one thread, and calls at once would only overwrite each
   * other's writes.
   */
  private static double referenceRate(Workbench bench) {
    Reference reference = Reference.loaded(bench);
    try (Mcp server = reference.start()) {
      long start = System.nanoTime();
      long end = start + Math.min(REFERENCE_AT_MOST.toNanos(), bench.loadTime().toNanos());
      int calls = 0;
      for (; calls % 20 != 0 || System.nanoTime() < end; calls++) {
        String name = bench.corpus().note(calls % bench.size()).title();
        switch (Sort.of(calls)) {
          case RECALL, CHECK ->
              reference.search(server, Measure.HYBRID, bench.corpus().question(calls));
          case READ -> server.ok("open_nodes", "names", List.of(name));
          case REMEMBER -> reference.save(server);
          case APPEND ->
              server.ok(
                  "add_observations",
                  "observations",
                  List.of(Mcp.object("entityName", name, "contents", List.of("line " + calls))));
        }
      }
      return calls * 1e9 / (System.nanoTime() - start);
    }
  }

  /** One run against one store. */
  private static final class Load implements AutoCloseable {
    private final Workbench bench;
    private final Shell shell;
    private final List<String> tokens;
    private final List<String> ids;
    private final List<Replica> replicas;
    private final Timings timings = new Timings();
    private final LongAdder retried = new LongAdder();
    private final AtomicInteger serials = new AtomicInteger();
    private final Set<String> saved = ConcurrentHashMap.newKeySet();
    private final Set<String> appended = ConcurrentHashMap.newKeySet();
    private volatile boolean running = true;

    Load(Workbench bench, Shell shell, List<String> tokens, List<String> ids) {
      this.bench = bench;
      this.shell = shell;
      this.tokens = tokens;
      this.ids = ids;
      this.replicas = List.of(new Replica(shell), new Replica(shell));
    }

    /**
     * Gives the calls answered in a second, from the first until the last write is embedded,
     * outages included.
     */
    double run(Runnable restartDatabase) {
      long start = System.nanoTime();
      List<CompletableFuture<Void>> clients =
          IntStream.range(0, CLIENTS)
              .mapToObj(
                  n ->
                      CompletableFuture.runAsync(() -> client(n), work -> new Thread(work).start()))
              .toList();
      long time = bench.loadTime().toNanos();
      Timings.waitUntil(start + time / 3);
      replicas.get(0).kill();
      Timings.waitUntil(start + time * 2 / 5);
      replicas.get(0).start();
      Timings.waitUntil(start + time * 2 / 3);
      restartDatabase.run();
      Timings.waitUntil(start + time);
      running = false;
      clients.forEach(CompletableFuture::join);
      Http last = new Http(replicas.get(0).url(), Map.of()).as(tokens.get(0)).in(PROJECT);
      while (!last.ok("recall", "query", bench.corpus().question(0)).get("notices").isEmpty()) {
        assertThat(System.nanoTime() - start)
            .as("the time until all is embedded")
            .isLessThan(2 * time + 60_000_000_000L);
        Timings.waitUntil(System.nanoTime() + 200_000_000);
      }
      return serials.get() * 1e9 / (System.nanoTime() - start);
    }

    private void client(int number) {
      Http http = new Http(replicas.get(0).url(), Map.of()).as(tokens.get(number)).in(PROJECT);
      for (int step = number; running; step++) {
        int serial = serials.getAndIncrement();
        String id = ids.get(Math.floorMod(serial * 7919L, ids.size()));
        Http keyed = http.with("Idempotency-Key", "call-" + serial);
        switch (Sort.of(step)) {
          case RECALL -> send(http, serial, "recall", "query", bench.corpus().question(serial));
          case CHECK -> send(http, serial, "check", "intent", bench.corpus().question(serial));
          case READ -> send(http, serial, "read", "id", id);
          case REMEMBER -> {
            Corpus.Note note = bench.corpus().note(bench.size() + serial);
            send(
                keyed,
                serial,
                "remember",
                "title",
                note.title(),
                "body",
                note.body(),
                "tags",
                "load");
            saved.add(note.title());
          }
          case APPEND -> {
            send(keyed, serial, "revise", "id", id, "append", "appended-" + serial);
            appended.add("appended-" + serial);
          }
        }
      }
    }

    /** Goes on to the other replica after a fault, as a load balancer would. */
    private void send(Http http, int serial, String operation, Object... arguments) {
      long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
      timings.time(
          () -> {
            for (int attempt = 0; System.nanoTime() < deadline; attempt++) {
              try {
                PlainPost response =
                    PlainPost.send(
                        http.at(replicas.get((serial + attempt) % 2).url()), operation, arguments);
                if (response.status() != 503) {
                  retried.add(attempt == 0 ? 0 : 1);
                  assertThat(response.status()).as(response.body()).isEqualTo(200);
                  return response;
                }
              } catch (IOException down) {
                // The other one is next.
              }
              Timings.waitUntil(System.nanoTime() + (attempt == 0 ? 0 : 100_000_000));
            }
            throw new AssertionError("service did not resume within a minute");
          });
    }

    void verify() {

      List<JsonNode> all = shell.memories();
      assertThat(
              all.stream()
                  .filter(memory -> memory.path("tags").toString().contains("load"))
                  .map(memory -> memory.get("title").asText())
                  .sorted()
                  .toList())
          .isEqualTo(saved.stream().sorted().toList());
      assertThat(
              all.stream()
                  .flatMap(memory -> memory.path("body").asText().lines())
                  .filter(line -> line.startsWith("appended-"))
                  .sorted()
                  .toList())
          .isEqualTo(appended.stream().sorted().toList());
    }

    @Override
    public void close() {
      running = false;
      replicas.forEach(Replica::kill);
    }
  }
}
