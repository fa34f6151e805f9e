package dev.cairn.memory;

import dev.cairn.model.Memory;
import dev.cairn.store.Filter;
import dev.cairn.store.MemoryTable;
import dev.cairn.store.ProjectTable;
import dev.cairn.store.Sql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A memory with what the store knows about it, as one caller may see it.
 *
 * @param successor the short id of the memory in force that replaced it
 * @param project the key of its project, if it is in one
 */
public record MemoryView(
    Memory memory,
    String shortId,
    boolean retired,
    @Nullable String successor,
    @Nullable String project) {

  public static MemoryView of(Sql sql, Filter readable, Memory memory) {
    boolean retired = MemoryTable.isRetired(sql, memory);
    return new MemoryView(
        memory,
        MemoryTable.shortId(sql, memory.id()),
        retired,
        retired
            ? MemoryTable.successor(sql, memory, readable)
                .map(next -> MemoryTable.shortId(sql, next.id()))
                .orElse(null)
            : null,
        ProjectTable.keyOf(sql, memory.space()).orElse(null));
  }

  public static List<MemoryView> of(Sql sql, Filter readable, List<Memory> memories) {
    return memories.stream().map(memory -> of(sql, readable, memory)).toList();
  }
}
