package dev.cairn.format;

import dev.cairn.base.Failure;
import dev.cairn.model.Draft;
import dev.cairn.model.Memory;
import java.util.List;

/** A memory as a Markdown file. Parsing what was rendered gives back the same memory. */
public final class MemoryFile {
  public static final int MAX_BYTES = 4 * 1024 * 1024;

  private MemoryFile() {}

  public static String render(Memory memory) {
    return Document.render(MemoryFields.write(memory), memory.content().body());
  }

  /**
   * The text of a file in UTF-8, in UTF-16 with a byte order mark, or evidently in Windows-1252.
   *
   * @throws Failure if the file is too large, binary or in another encoding
   */
  public static String decode(byte[] bytes) {
    if (bytes.length > MAX_BYTES) {
      throw Failure.limit(
          "The file is larger than " + (MAX_BYTES >> 20) + " MiB. Split it into smaller ones.");
    }
    return Encodings.decode(bytes);
  }

  /**
   * Reads a file. One without frontmatter is a note without a title.
   *
   * @throws Failure naming the line at fault, and quoting none of the text
   */
  public static Draft parse(String text) {
    Document document = Document.parse(text);
    DraftReader reader = new DraftReader(document.fields(), false);
    long literal = reader.literalMarkers();
    Draft draft = reader.read(document.body());
    // Cairn declares the markers that it writes. In other files, those in code are examples.
    List<Integer> markers = MergeMarkers.lines(document.body(), draft.version() != null);
    if (markers.size() > literal) {
      throw MergeMarkers.unresolved(
          document.linesBeforeBody() + markers.get((int) literal),
          "; if they are meant as text, put '"
              + Field.LITERAL_MARKERS.key()
              + ": "
              + markers.size()
              + "' in the frontmatter");
    }
    return draft;
  }
}
