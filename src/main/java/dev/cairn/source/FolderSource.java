package dev.cairn.source;

import dev.cairn.base.Failure;
import dev.cairn.base.Progress;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A folder of Markdown in any format, or one file of it. It holds one file at a time. */
final class FolderSource implements Source {
  static final String NOT_MARKDOWN = "It is not Markdown.";
  static final String EMPTY = "It is empty.";

  private final Path root;
  private final @Nullable String only;
  private final SourceName name;
  private final @Nullable Format stated;

  /** One file is read among its neighbours, so that it comes out as it would with its folder. */
  FolderSource(Path root, @Nullable String only, SourceName name, @Nullable Format stated) {
    this.root = root;
    this.only = only;
    this.name = name;
    this.stated = stated;
  }

  /** How one format reads a file of the listing. It throws a {@link Failure} if it cannot. */
  interface FileReader {
    void read(String file) throws IOException;
  }

  @Override
  public void read(Receiver receiver, Progress progress) throws IOException {
    Listing listing = Listing.of(root, only == null);
    Recognition formats = new Recognition(listing, stated);
    if (only != null && formats.of("").isTree()) {
      formats = new Recognition(listing, Format.MARKDOWN);
    }
    FileReader reader = reader(listing, formats, receiver);
    if (only == null) {
      listing.passedOver().forEach((file, why) -> receiver.skipped(Where.file(file), why));
      listing.faults().forEach((file, why) -> receiver.unreadable(Where.file(file), why));
    }
    Collection<String> files = only == null ? listing.files() : List.of(only);
    int done = 0;
    for (String file : files) {
      try {
        reader.read(file);
      } catch (Failure e) {
        receiver.unreadable(Where.file(file), e);
      } catch (IOException e) {
        receiver.unreadable(Where.file(file), Failure.io("read it", e));
      }
      progress.report("Importing", done++, files.size());
    }
  }

  private FileReader reader(Listing listing, Recognition formats, Receiver receiver) {
    if (formats.of("") == Format.CAIRN) {
      return new CairnFolder(root, receiver);
    }
    if (formats.of("") == Format.MEMENTO) {
      return new MementoRepository(root, name, receiver);
    }
    Notes notes = new Notes(listing, formats, name, receiver);
    return file -> {
      if (file.equals(only)
          || Notes.isClineRule(file)
          || (Listing.isMarkdown(file) && !Listing.isHidden(file))) {
        notes.read(file);
      } else if (Listing.isHidden(file)) {
        receiver.skipped(Where.file(file), Listing.HIDDEN);
      } else if (file.endsWith(".jsonl") || file.endsWith(".json")) {
        readJson(file, receiver);
      } else {
        receiver.skipped(Where.file(file), NOT_MARKDOWN);
      }
    };
  }

  private void readJson(String file, Receiver receiver) throws IOException {
    Path path = root.resolve(file);
    try (InputStream in = Files.newInputStream(path)) {
      InputStream text = new BufferedInputStream(Utf16.toUtf8(in));
      if (stated == null && Sources.isGraph(text)) {
        new KnowledgeGraph(
                name.of(file), file, Files.getLastModifiedTime(path).toInstant(), receiver)
            .read(text);
      } else {
        receiver.skipped(
            Where.file(file),
            file.endsWith(".jsonl") ? "JSON Lines are imported by their own path." : NOT_MARKDOWN);
      }
    }
  }
}
