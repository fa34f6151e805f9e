package dev.cairn.change;

import java.util.List;

/** The outcome of a committed change, and what went wrong after the commit or deserves a word. */
public record Written<T>(T value, List<String> warnings) {}
