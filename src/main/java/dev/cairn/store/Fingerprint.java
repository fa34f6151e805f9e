package dev.cairn.store;

import static java.util.Objects.requireNonNullElse;

import dev.cairn.base.Hashes;
import dev.cairn.base.Texts;
import dev.cairn.model.Content;
import dev.cairn.model.MemoryPath;

/** What makes two memories exact duplicates. Stored, so a change here needs a migration. */
final class Fingerprint {
  private Fingerprint() {}

  static long of(Content content) {
    String text =
        Texts.oneLine(requireNonNullElse(content.title(), ""))
            + "\n"
            + Texts.oneLine(content.body());
    return Hashes.bits(Texts.label(content.kind()) + "\n" + MemoryPath.fold(text));
  }
}
