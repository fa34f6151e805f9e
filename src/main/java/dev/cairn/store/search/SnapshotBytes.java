package dev.cairn.store.search;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;

/**
 * The buffers of snapshot files. They are little-endian, so that common processors copy arrays to
 * and from them as they are.
 */
final class SnapshotBytes {
  private SnapshotBytes() {}

  static ByteBuffer allocate(int length) {
    return wrap(new byte[length]);
  }

  static ByteBuffer wrap(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** The next bytes as a buffer of their own. */
  static ByteBuffer take(ByteBuffer bytes, int length) {
    ByteBuffer part = bytes.slice(bytes.position(), length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.position(bytes.position() + length);
    return part;
  }

  /** Of the bytes that remain, which it leaves unread. */
  static int checksum(ByteBuffer bytes) {
    CRC32 checksum = new CRC32();
    checksum.update(bytes.duplicate());
    return (int) checksum.getValue();
  }
}
