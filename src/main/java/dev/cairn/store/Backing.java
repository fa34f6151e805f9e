package dev.cairn.store;

import dev.cairn.base.Bytes;

/** Where the file of one version gets its bytes. */
public sealed interface Backing {
  Backing RENDERED = new Rendered();
  Backing LINKED = new Linked();

  /** Cairn writes the file from the memory. */
  record Rendered() implements Backing {}

  /** A person wrote the file, and it stays as they wrote it. */
  record Verbatim(Bytes bytes) implements Backing {}

  /** The file is in a linked folder. It is no business of the tree's or of Git's. */
  record Linked() implements Backing {}
}
