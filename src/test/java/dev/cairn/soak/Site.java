package dev.cairn.soak;

import dev.cairn.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** One store, in a throwaway home. */
record Site(String name, Shell cairn, Path store) {
  static Site in(Path root, String name) throws IOException {
    Path home = Files.createDirectories(root.resolve(name).resolve("home"));
    Path project = Files.createDirectories(root.resolve(name).resolve("shop"));
    return new Site(
        name,
        new Shell(
            Map.of("HOME", home.toString(), "USER", "dana", "CAIRN_SEMANTIC", "0"), project, ""),
        home.resolve(".cairn"));
  }

  Site semantic() {
    return new Site(name, cairn.semantic(), store);
  }

  Path tree() {
    return store.resolve("memories");
  }

  Path file(String path) {
    return tree().resolve(path.substring(1));
  }
}
