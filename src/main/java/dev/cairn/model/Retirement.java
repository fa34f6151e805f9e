package dev.cairn.model;

/**
 * Memento's two ways of retiring a concept, which apply to every kind. A file spells them as its
 * {@code status}, or as {@code retired} when it also has a status of its own kind.
 */
public enum Retirement {
  DEPRECATED,
  TOMBSTONE
}
