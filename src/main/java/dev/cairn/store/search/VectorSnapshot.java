package dev.cairn.store.search;

import static dev.cairn.store.search.SnapshotBytes.allocate;
import static dev.cairn.store.search.SnapshotBytes.checksum;
import static dev.cairn.store.search.SnapshotBytes.take;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cairn.model.base.DurableFiles;
import dev.cairn.model.base.Failure;
import dev.cairn.model.base.Folders;
import dev.cairn.model.base.Log;
import dev.cairn.model.write.Revision;
import dev.cairn.store.embedding.SignBits;
import dev.cairn.store.embedding.Vectors;
import dev.cairn.store.search.VectorArena.Page;
import dev.cairn.store.sql.ChangeLog;
import dev.cairn.store.sql.Database;
import dev.cairn.store.sql.Sql;
import dev.cairn.store.sql.VectorCache;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A copy of a store's vectors in one file, laid out as a {@link VectorArena} holds them. Processes
 * map it, and so share its memory and need not read each vector from the cache. Vectors go by their
 * text's hash, so an old snapshot is incomplete but never wrong, and the cache has the rest.
 * Thread-safe.
 *
 * <p>The file is a header and then pages. Each page has its dimensions, the arrays that a scan
 * reads, a checksum of those, and the components.
 */
final class VectorSnapshot {
  /** Fewer texts than this are read from the cache in a few milliseconds. */
  static final int WORTH_RENEWING = 500;

  /** Raise it when the layout changes. A snapshot of another layout is replaced. */
  private static final int LAYOUT = 2;

  private static final int HEADER_BYTES = 3 * Long.BYTES;
  private static final int TEXTS_AT_ONCE = 8 * VectorArena.PAGE_SIZE;

  /** One mapping holds less than twice this. The cache has whatever does not fit. */
  private static final long MAX_BYTES = 1 << 30;

  private final Path file;
  private final long identity;

  VectorSnapshot(Path cacheDirectory, String model) {
    this.file = fileIn(cacheDirectory);
    this.identity = checksum(UTF_8.encode(LAYOUT + " " + model));
  }

  private static Path fileIn(Path cacheDirectory) {
    return cacheDirectory.resolve("vectors.snapshot");
  }

  /** Also deletes one that a killed process left half written. */
  static void delete(Path cacheDirectory) {
    try {
      for (Path entry : Folders.listOrEmpty(cacheDirectory)) {
        if (entry.equals(fileIn(cacheDirectory))
            || entry.toString().endsWith(DurableFiles.TEMPORARY_SUFFIX)) {
          Files.deleteIfExists(entry);
        }
      }
    } catch (IOException e) {
      throw Failure.io("delete " + fileIn(cacheDirectory), e);
    }
  }

  /** None if the file is missing, damaged or another model's. */
  List<Page> pages() {
    try (FileChannel channel = FileChannel.open(file)) {
      // Windows cannot replace or delete a file while it is mapped.
      ByteBuffer bytes =
          DurableFiles.isPosix(file)
              ? channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size())
              : ByteBuffer.wrap(Files.readAllBytes(file));
      List<Page> pages = new ArrayList<>();
      if (bytes.order(ByteOrder.LITTLE_ENDIAN).getLong() == identity) {
        for (bytes.position(HEADER_BYTES); bytes.hasRemaining(); ) {
          pages.add(readPage(bytes));
        }
      }
      return pages;
    } catch (NoSuchFileException e) {
      return List.of();
    } catch (IOException | RuntimeException e) {
      Log.debug("discarding " + file + ": " + e);
      file.toFile().delete();
      return List.of();
    }
  }

  private static Page readPage(ByteBuffer bytes) throws IOException {
    int dimensions = bytes.getInt(bytes.position());
    ByteBuffer index = take(bytes, indexBytes(dimensions));
    if (checksum(index) != bytes.getInt()) {
      throw new IOException("a checksum is wrong");
    }
    Page page = new Page(index.getInt(), take(bytes, VectorArena.PAGE_SIZE * dimensions));
    take(index, page.keys.length * Long.BYTES).asLongBuffer().get(page.keys);
    take(index, page.counts.length * Short.BYTES).asShortBuffer().get(page.counts);
    take(index, page.scales.length * Float.BYTES).asFloatBuffer().get(page.scales);
    index.asLongBuffer().get(page.signs);
    return page;
  }

  private static void writePage(Page page, WritableByteChannel out) throws IOException {
    ByteBuffer bytes =
        allocate(indexBytes(page.dimensions) + Integer.BYTES).putInt(page.dimensions);
    take(bytes, page.keys.length * Long.BYTES).asLongBuffer().put(page.keys);
    take(bytes, page.counts.length * Short.BYTES).asShortBuffer().put(page.counts);
    take(bytes, page.scales.length * Float.BYTES).asFloatBuffer().put(page.scales);
    take(bytes, page.signs.length * Long.BYTES).asLongBuffer().put(page.signs);
    out.write(bytes.putInt(checksum(bytes.slice(0, bytes.position()))).flip());
    out.write(page.components.duplicate());
  }

  /**
   * Whether enough has changed since the file was written, or there is none that suits the store.
   */
  boolean isBehind(Sql sql) {
    return ChangeLog.hasChanged(sql, writtenAt(ChangeLog.revision(sql)), WORTH_RENEWING);
  }

  /** The change at which the file was written, or -1. */
  private long writtenAt(Revision now) {
    try (FileChannel channel = FileChannel.open(file)) {
      ByteBuffer header = allocate(HEADER_BYTES);
      boolean ours =
          channel.read(header) == HEADER_BYTES
              && header.flip().getLong() == identity
              && header.getLong() == now.epoch().hashCode();
      long seq = ours ? header.getLong() : -1;
      return seq <= now.seq() ? seq : -1;
    } catch (IOException e) {
      return -1;
    }
  }

  /**
   * Call it during the cache's turn, which a purge also waits for, so that no erased text's vector
   * comes back.
   */
  void write(Database database, VectorCache cache) throws IOException {
    Revision revision = database.read(ChangeLog::revision);
    List<Long> keys =
        database
            .read(
                sql ->
                    sql.list(
                        "SELECT text_key FROM search_entry ORDER BY number", row -> row.getLong(1)))
            .stream()
            .distinct()
            .toList();
    DurableFiles.write(
        file,
        stream -> {
          WritableByteChannel out = Channels.newChannel(stream);
          out.write(
              allocate(HEADER_BYTES)
                  .putLong(identity)
                  .putLong(revision.epoch().hashCode())
                  .putLong(revision.seq())
                  .flip());
          long written = 0;
          for (int start = 0; start < keys.size() && written < MAX_BYTES; start += TEXTS_AT_ONCE) {
            for (Page page :
                pagesOf(keys.subList(start, Math.min(keys.size(), start + TEXTS_AT_ONCE)), cache)) {
              writePage(page, out);
              written += page.components.capacity();
            }
          }
        });
  }

  private static List<Page> pagesOf(List<Long> keys, VectorCache cache) {
    Map<Long, Vectors> vectors = cache.vectors(keys);
    VectorArena arena = new VectorArena(List.of());
    for (long key : keys) {
      Vectors text = vectors.get(key);
      if (text != null) {
        arena.put(key, text);
      }
    }
    return arena.pages();
  }

  private static int indexBytes(int dimensions) {
    return Integer.BYTES
        + VectorArena.PAGE_SIZE
            * (Long.BYTES + Short.BYTES + Float.BYTES + SignBits.width(dimensions) * Long.BYTES);
  }
}
