package dev.cairn.store.commit;

import dev.cairn.model.Memory;
import dev.cairn.model.MemoryPath;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;

/** The files that stand beside the database, as the write path and readers need them. */
public interface FileMirror {
  /** For a shared database, where no file is ever newer than it and no writer waits for one. */
  static FileMirror none() {
    return new FileMirror() {
      @Override
      public boolean isRebuilding() {
        return false;
      }

      @Override
      public void awaitRebuild() {}

      @Override
      public void refresh(MemoryPath path) {}

      @Override
      public List<String> follow() {
        return List.of();
      }
    };
  }

  /** Whether the database is still being made again from the files. */
  boolean isRebuilding();

  /**
   * Finishes a rebuild, if one is under way: until then, ids, paths and numbers may be unknown yet
   * taken.
   */
  void awaitRebuild();

  /**
   * Takes in a hand edit at this path, if there is one. It never fails: the memory is then as the
   * database has it.
   */
  void refresh(MemoryPath path);

  /** Writes the files of every committed change, and returns warnings instead of failing. */
  List<String> follow();

  /** In a process that watches the files, gives its first look at them a moment to end. */
  default void awaitFirstScan() {}

  /**
   * Takes in hand edits that nothing is watching for. Call before a search, outside any
   * transaction. It never fails.
   */
  default void freshen() {
    awaitFirstScan();
  }

  /**
   * In place of {@link #freshen}, for the questions that a conversation starts with. It waits for
   * the first scan only on a sign that files were edited, and asks again if one of the memories
   * that the answer shows was.
   *
   * @param mayBeMissing whether the question is about something that the index does not know
   */
  default <T> T answer(
      Supplier<T> question, Function<T, List<Memory>> shown, BooleanSupplier mayBeMissing) {
    return question.get();
  }
}
