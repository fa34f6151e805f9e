package dev.cairn.api.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.testing.OnBothDatabases;
import dev.cairn.testing.Sandbox;

class LateRetryTest extends Sandbox {
  @OnBothDatabases
  void aRetryDoesNotBringBackWhatWasForgottenSince() {
    String id = cairn.remember("Redis as the session cache", "--idempotency-key", "one");
    cairn.ok("forget", id);

    assertThat(cairn.remember("Redis as the session cache", "--idempotency-key", "one"))
        .isEqualTo(id);
    assertThat(cairn.titles()).isEmpty();
  }
}
