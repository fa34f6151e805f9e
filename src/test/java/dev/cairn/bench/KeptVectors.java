package dev.cairn.bench;

import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The option of every benchmark that embeds. */
final class KeptVectors {
  @Option(
      names = "--vectors",
      paramLabel = "FILE",
      description = "Keeps the embeddings here between runs, since computing them takes minutes.")
  private Path file;

  Optional<Path> file() {
    return Optional.ofNullable(file);
  }
}
