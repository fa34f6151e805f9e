package dev.cairn.memory;

import dev.cairn.change.PendingChange;
import dev.cairn.model.Content;
import dev.cairn.model.Memory;
import dev.cairn.model.MemoryId;
import dev.cairn.seal.Seal;
import dev.cairn.seal.SealingKey;
import dev.cairn.seal.SecretPolicy;
import dev.cairn.store.Backing;
import dev.cairn.store.ChangeLog;
import dev.cairn.store.MemoryTable;

/**
 * Whoever may edit a memory may move it to where its other authors cannot reach it. A forgotten
 * copy then stays behind, so that they can undo that as they could a deletion.
 */
final class Keepsake {
  private static final int VERSIONS_CHECKED = 50;

  private Keepsake() {}

  /** Call once the memory has moved. */
  static void leave(PendingChange change, SealingKey key, Memory before, Memory after) {
    if (change.caller().local()
        || after.space().equals(before.space())
        || before.space().equals(change.caller().personalSpace())
        || isCallersAlone(change, before)) {
      return;
    }
    MemoryId id = MemoryId.random();
    Seal seal = new Seal(change.sql(), key, id);
    Content content = before.content();
    if (Seal.isOn(content)) {
      Content plain = new Seal(change.sql(), key, before.id()).reveal(content);
      // A value that no pattern recognises is safe only inside a wholly sealed body.
      Content again = seal.hide(plain, SecretPolicy.SEAL_FOUND, Seal.isMask(content.body()));
      if (again.equals(content)) {
        seal.store();
      }
    }
    change.put(
        null,
        new Memory(
            id,
            MemoryTable.nextNumber(change.sql()),
            before.path(),
            content,
            before.origin(),
            1,
            before.createdAt(),
            change.stamp(),
            true),
        Backing.RENDERED);
  }

  private static boolean isCallersAlone(PendingChange change, Memory memory) {
    return memory.version() <= VERSIONS_CHECKED
        && ChangeLog.history(change.sql(), memory.number(), memory.version() + 1, VERSIONS_CHECKED)
            .stream()
            .allMatch(version -> version.changed().by().equals(change.caller().name()));
  }
}
