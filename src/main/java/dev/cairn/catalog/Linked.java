package dev.cairn.catalog;

import dev.cairn.base.Texts;
import dev.cairn.link.Link;
import dev.cairn.link.Linker;
import java.nio.file.Path;

/** A linked folder, as operations report one. */
record Linked(Path dir, String path, boolean writable, long memories, boolean missing) {
  static Linked of(Linker.State state) {
    Link link = state.link();
    return new Linked(
        link.folder(), link.path(), link.writable(), state.memories(), state.missing());
  }

  String line() {
    return dir
        + " at "
        + path
        + " ("
        + Texts.count(memories, "memory", "memories")
        + (writable ? ", writable" : ", read-only")
        + (missing ? ", folder missing)" : ")");
  }
}
