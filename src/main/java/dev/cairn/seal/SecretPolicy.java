package dev.cairn.seal;

/** What a write does about credentials in its text. */
public enum SecretPolicy {
  REFUSE,
  /** Seals whatever is found, unasked. */
  SEAL_FOUND,
  /** The writer says that there is a secret: if none is recognised, the whole body is sealed. */
  SEAL
}
