package dev.cairn.store;

import dev.cairn.model.MemoryId;
import java.util.Optional;

/** The encrypted values behind each memory's masks. They stay as long as any version does. */
public final class SealedValueTable {
  private SealedValueTable() {}

  public static Optional<byte[]> get(Sql sql, MemoryId memory, String mask) {
    return sql.first(
        "SELECT ciphertext FROM sealed_value WHERE memory = ? AND mask = ?",
        row -> row.getBytes(1),
        memory,
        mask);
  }

  public static void add(Sql sql, MemoryId memory, String mask, byte[] ciphertext) {
    sql.update(
        "INSERT INTO sealed_value (memory, mask, ciphertext) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
        memory,
        mask,
        ciphertext);
  }
}
