package dev.cairn.place;

import dev.cairn.base.Texts;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A one-line file that names the project of its folder and of all below. */
record Marker(Path folder, String key) {
  private static final List<String> NAMES = List.of(".cairn-project", ".shared-memory-project");
  private static final int MAX_KEY_LENGTH = 1000;

  static @Nullable Marker above(Path directory) {
    for (Path folder = directory; folder != null; folder = folder.getParent()) {
      for (String name : NAMES) {
        // A cloned repository could link its marker to a private file, whose first line would leak.
        Path file = folder.resolve(name);
        // Every call looks in every folder above, and NIO throws inside for each file that is
        // missing.
        String key =
            file.toFile().exists() && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                ? Disk.line(file)
                : "";
        if (!key.isEmpty() && key.length() <= MAX_KEY_LENGTH) {
          return new Marker(folder, Texts.oneLine(key));
        }
      }
    }
    return null;
  }
}
