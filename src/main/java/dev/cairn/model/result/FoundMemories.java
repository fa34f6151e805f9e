package dev.cairn.model.result;

import dev.cairn.model.Memory;
import dev.cairn.model.MemoryView;
import java.util.List;

/**
 * One page of memories, best first.
 *
 * @param total how many there are on all pages
 * @param notices why the answer may be incomplete
 */
public record FoundMemories(List<MemoryView> memories, int total, List<String> notices) {
  /** The memories without their standing. */
  public List<Memory> plain() {
    return memories.stream().map(MemoryView::memory).toList();
  }
}
