package dev.cairn.testing;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes up the text of engineering notes. The same seed gives the same text. */
public final class Prose {
  private static final List<String> PARTS =
      words(
          "scheduler gateway parser cache queue worker migration index bundler uploader router ledger",
          "mailer tokenizer renderer importer webhook resolver profiler sandbox registry exporter",
          "throttle session checkout thumbnail replica snapshot pipeline linter daemon proxy");
  private static final List<String> DEEDS =
      words(
          "retries drops batches locks rewrites compresses validates streams rotates caches skips",
          "duplicates truncates signs buffers reorders evicts merges polls shards escapes pins");
  private static final List<String> THINGS =
      words(
          "requests headers rows invoices timestamps cursors payloads certificates segments events",
          "manifests sockets templates fixtures checksums leases quotas locales thumbnails offsets");
  private static final List<String> OCCASIONS =
      List.of(
          "under load",
          "after a failover",
          "on a cold start",
          "during the nightly build",
          "when the disk is slow",
          "behind the load balancer",
          "on Windows",
          "in the staging cluster",
          "once the pool is exhausted",
          "when two deploys overlap",
          "at the end of the month");
  private static final List<String> SYLLABLES =
      words("ka lo mi ren tas vu dor pel shi gan ob ux fa zen qui bar nel tor wy ad");

  private final Random random;

  public Prose(long seed) {
    this.random = new Random(seed);
  }

  public String title() {
    return "The "
        + name()
        + " "
        + any(PARTS)
        + " "
        + any(DEEDS)
        + " "
        + any(THINGS)
        + " "
        + any(OCCASIONS);
  }

  /** Two to five sentences. */
  public String body() {
    return IntStream.range(0, 2 + random.nextInt(4))
        .mapToObj(
            unused ->
                title()
                    + ", so "
                    + name()
                    + "."
                    + name()
                    + "() "
                    + any(DEEDS)
                    + " "
                    + random.nextInt(5000)
                    + " "
                    + any(THINGS)
                    + ".")
        .collect(joining(" "));
  }

  public String question() {
    return "why the "
        + any(PARTS)
        + " "
        + any(DEEDS)
        + " "
        + name()
        + " "
        + any(THINGS)
        + " "
        + any(OCCASIONS);
  }

  /** A line for {@code import}. */
  public ObjectNode memory() {
    return Mcp.object(
        "kind",
        any(List.of("note", "note", "decision", "attempt", "task")),
        "title",
        title(),
        "body",
        body());
  }

  public Stream<ObjectNode> memories(int count) {
    return Stream.generate(this::memory).limit(count);
  }

  /** An identifier; a few are common and most are rare, as in real text. */
  private String name() {
    int rank = (int) Math.pow(8000, random.nextDouble());
    return SYLLABLES.get(rank % 20)
        + SYLLABLES.get(rank / 20 % 20)
        + SYLLABLES.get(rank / 400 % 20);
  }

  private String any(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<String> words(String... lines) {
    return List.of(String.join(" ", lines).split(" ", -1));
  }
}
