package dev.cairn.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where the runs of one target keep their files. The corpus grows from one run to the next. */
record Workspace(Path root) {
  Path corpus() throws IOException {
    return Files.createDirectories(root.resolve("corpus"));
  }

  Path findings() throws IOException {
    return Files.createDirectories(root.resolve("findings"));
  }
}
