package dev.cairn.api.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.testing.OnBothDatabases;
import dev.cairn.testing.Sandbox;

class LateRetryTest extends Sandbox {
  @OnBothDatabases
  void aRetryDoesNotBringBackWhatWasForgottenAndSaysSo() {
    String id = cairn.remember("Redis as the session cache", "--idempotency-key", "one");
    String[] retry = {"remember", "Redis as the session cache", "--idempotency-key", "one"};
    assertThat(cairn.ok(retry)).doesNotContain("forgotten");
    cairn.ok("forget", id);

    assertThat(cairn.ok(retry)).contains(id.substring(0, 8), "has been forgotten since");
    assertThat(cairn.titles()).isEmpty();
  }
}
