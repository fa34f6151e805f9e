package dev.cairn.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.clients.driver.Driver;
import dev.cairn.clients.model.Request;
import dev.cairn.clients.model.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** A real client on its stage, for a benchmark of how long its model waits for it. */
public final class TimedClient extends Stage<Driver> implements AutoCloseable {
  private static final int COMMANDS = 6;

  private int conversations;

  /**
   * From the client's spawn to its first request, and from each request that was answered with a
   * shell command to the next.
   */
  public record Waits(Duration firstRequest, List<Duration> commands) {}

  /**
   * The folder is an empty one. It plays one conversation, since a client's first start prepares
   * its home.
   */
  public TimedClient(Driver driver, Path folder, boolean withCairn) throws IOException {
    super(driver);
    makeSandbox(folder);
    setStage("timed");
    if (withCairn) {
      user.spawn("setup", "--yes", client.name()).ok();
    }
    List<Request> requests = play("Let us use Redis as the session cache", List.of());
    assertThat(requests.get(0).text().contains(RULE))
        .as("whether Cairn spoke")
        .isEqualTo(withCairn);
  }

  public Waits converse() {
    List<Step> steps =
        IntStream.range(0, COMMANDS).mapToObj(i -> client.shell("echo step " + i)).toList();
    long started = System.nanoTime();
    List<Request> requests =
        play("Move the sessions to Redis, attempt " + ++conversations + ".", steps);
    return new Waits(
        Duration.ofNanos(requests.get(0).arrived() - started),
        IntStream.range(0, COMMANDS)
            .mapToObj(
                i -> Duration.ofNanos(requests.get(i + 1).arrived() - requests.get(i).arrived()))
            .toList());
  }

  @Override
  public void close() throws IOException {
    awaitLearning();
    clearStage();
  }
}
