package dev.cairn.seal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cairn.base.DurableFiles;
import dev.cairn.base.ErrorCode;
import dev.cairn.base.Failure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * The store's key, in a file that only its owner can read. It is made when the first value is
 * sealed.
 */
public final class SealingKey {
  private static final int KEY_BYTES = 32;
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 128;

  private final Path file;

  public SealingKey(Path file) {
    this.file = file;
  }

  /**
   * The letters of a value's mask. They are the same for the same value, so duplicates are still
   * recognised, and without the key they tell nothing. Call it inside a write, which keeps two
   * processes from making a key each.
   */
  String label(String value, int length) {
    if (!Files.exists(file)) {
      create();
    }
    byte[] digest = derive("mask\0" + value);
    StringBuilder letters = new StringBuilder();
    for (int i = 0; i < length; i++) {
      letters.append((char) ('a' + Byte.toUnsignedInt(digest[i]) % 26));
    }
    return letters.toString();
  }

  /** AES-GCM. The result opens only with the same {@code context}. */
  byte[] encrypt(String value, String context) {
    byte[] nonce = random(NONCE_BYTES);
    try {
      byte[] sealed = cipher(Cipher.ENCRYPT_MODE, nonce, context).doFinal(value.getBytes(UTF_8));
      return ByteBuffer.allocate(nonce.length + sealed.length).put(nonce).put(sealed).array();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java runtime has AES-GCM", e);
    }
  }

  String decrypt(byte[] sealed, String context) {
    try {
      Cipher cipher = cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(sealed, NONCE_BYTES), context);
      return new String(cipher.doFinal(sealed, NONCE_BYTES, sealed.length - NONCE_BYTES), UTF_8);
    } catch (GeneralSecurityException e) {
      throw new Failure(
          ErrorCode.UNAVAILABLE,
          file + " is not the key that sealed this memory. Put the right one back.",
          e);
    }
  }

  private Cipher cipher(int mode, byte[] nonce, String context) throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(
        mode, new SecretKeySpec(derive("cipher"), "AES"), new GCMParameterSpec(TAG_BITS, nonce));
    cipher.updateAAD(context.getBytes(UTF_8));
    return cipher;
  }

  private byte[] derive(String purpose) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(read(), "HmacSHA256"));
      return mac.doFinal(purpose.getBytes(UTF_8));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java runtime has HMAC-SHA256", e);
    }
  }

  private byte[] read() {
    try {
      String hex = new String(Files.readAllBytes(file), UTF_8).strip();
      if (hex.length() != 2 * KEY_BYTES || !hex.chars().allMatch(HexFormat::isHexDigit)) {
        throw new Failure(
            ErrorCode.UNAVAILABLE,
            file + " is not a sealing key of 64 hex digits. Put the right one back.");
      }
      return HexFormat.of().parseHex(hex);
    } catch (IOException e) {
      throw Failure.io("read the sealing key " + file, e);
    }
  }

  private void create() {
    try {
      DurableFiles.createPrivateFile(
          file, (HexFormat.of().formatHex(random(KEY_BYTES)) + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw Failure.io("create the sealing key " + file, e);
    }
  }

  private static byte[] random(int length) {
    byte[] bytes = new byte[length];
    new SecureRandom().nextBytes(bytes);
    return bytes;
  }
}
