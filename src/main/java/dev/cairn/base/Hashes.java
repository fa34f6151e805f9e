package dev.cairn.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** SHA-256, in the shapes that the store uses. */
public final class Hashes {
  private Hashes() {}

  public static byte[] sha256(byte[] bytes) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(bytes);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }

  public static String hex(byte[] bytes) {
    return HexFormat.of().formatHex(sha256(bytes));
  }

  public static String hex(String text) {
    return hex(text.getBytes(UTF_8));
  }

  /** The first 64 bits, for indexed look-ups. */
  public static long bits(String text) {
    return ByteBuffer.wrap(sha256(text.getBytes(UTF_8))).getLong();
  }
}
