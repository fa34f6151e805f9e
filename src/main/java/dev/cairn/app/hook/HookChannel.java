package dev.cairn.app.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cairn.api.runtime.StoreHandle;
import dev.cairn.memory.hookstate.HookFiles;
import dev.cairn.model.base.Failure;
import dev.cairn.model.base.Log;
import dev.cairn.model.base.Threads;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Lets a running server answer hooks, which then need no JVM of their own. The other end is {@code
 * scripts/handoff.sh}, and a shell has no sockets, so they talk through named pipes in a folder
 * that only the store's owner can enter.
 *
 * <p>A hook makes the pipes {@code N.in} and {@code N.out}, and writes N as a line to a server's
 * own pipe. The server acknowledges on {@code N.out}; until then the hook has not touched its
 * input, and can still start a JVM. The hook sends its client, directory and some variables, each
 * ending in a NUL, and then the event. The server answers with the digit 0, the output and a NUL.
 *
 * <p>A shell can use a named pipe, unlike a socket, without starting another program, and file
 * permissions guard it.
 */
public final class HookChannel implements AutoCloseable {
  private static final String FOLDER = "channels/";

  /**
   * The number rises when hooks send events that an older server would ignore. After an upgrade,
   * such a server may still be running for another agent.
   */
  private static final String SERVER = "v2.server-";

  private static final List<String> VARIABLES =
      List.of(
          "CLAUDE_PROJECT_DIR",
          "CLAUDE_CONFIG_DIR",
          "CLAUDE_CODE_PROJECT_DIR_NAME",
          "CLAUDE_CODE_DISABLE_AUTO_MEMORY");

  private static final int FIELDS = VARIABLES.size() + 3;

  private final StoreHandle store;
  private final Runnable afterEach;
  private final HookFiles files;

  private @Nullable FileChannel requests;
  private boolean started;
  private boolean closed;

  /** {@code afterEach} runs once a hook has been answered. */
  public HookChannel(StoreHandle store, Runnable afterEach) {
    this.afterEach = afterEach;
    this.store = store;
    this.files = new HookFiles(store.settings().home());
  }

  /** Starts to listen, in the background. Later calls do nothing. */
  public synchronized void start() {
    if (!started) {
      started = true;
      Threads.inBackground("cairn-hooks", this::listen);
    }
  }

  private Path pipe() {
    return files.resolve(FOLDER + SERVER + ProcessHandle.current().pid());
  }

  private void listen() {
    try {
      Optional<FileChannel> opened = open();
      ByteBuffer buffer = ByteBuffer.allocate(4096);
      while (opened.isPresent() && opened.get().read(buffer.clear()) > 0) {
        for (String name :
            new String(buffer.array(), 0, buffer.position(), UTF_8).split("\n", -1)) {
          if (name.matches("[0-9-]{1,30}")) {
            Threads.inBackground("cairn-handoff", () -> serve(name));
          }
        }
      }
    } catch (IOException | Failure e) {
      Log.debug("not listening for hooks: " + e);
    }
  }

  private synchronized Optional<FileChannel> open() throws IOException {
    if (closed) {
      return Optional.empty();
    }
    files.folder(FOLDER);
    removeAbandoned();
    Path pipe = pipe();
    // The launcher has made it, unless the folder was missing.
    if (!Files.exists(pipe, LinkOption.NOFOLLOW_LINKS) || Files.isRegularFile(pipe)) {
      Files.deleteIfExists(pipe);
      new ProcessBuilder("mkfifo", "-m", "600", pipe.toString())
          .redirectOutput(ProcessBuilder.Redirect.DISCARD)
          .redirectError(ProcessBuilder.Redirect.DISCARD)
          .start()
          .onExit()
          .join();
    }
    requests = both(pipe);
    return Optional.of(requests);
  }

  /**
   * Each pipe's name starts with the id of the process that made it, which may have been killed.
   */
  private void removeAbandoned() throws IOException {
    for (File file : files.list(FOLDER)) {
      if (file.toPath().equals(pipe())) {
        continue;
      }
      String pid = file.getName().replaceFirst(".*server-", "").split("[-.]", -1)[0];
      if (pid.matches("[0-9]{1,18}") && ProcessHandle.of(Long.parseLong(pid)).isEmpty()) {
        Files.deleteIfExists(file.toPath());
      }
    }
  }

  private void serve(String name) {
    Path inPipe = files.resolve(FOLDER + name + ".in");
    Path outPipe = files.resolve(FOLDER + name + ".out");
    try (FileChannel out = both(outPipe);
        FileChannel in = reading(inPipe)) {
      send(out, "");
      // Both ends have them open, and removing them here spares the hook a process.
      Files.deleteIfExists(inPipe);
      Files.deleteIfExists(outPipe);
      List<String> fields = List.of(receive(in).split("\0", FIELDS));
      if (fields.size() < FIELDS) {
        return;
      }
      Map<String, String> environment = new HashMap<>();
      for (int i = 0; i < VARIABLES.size(); i++) {
        environment.put(VARIABLES.get(i), fields.get(2 + i));
      }
      InputStream event = new ByteArrayInputStream(fields.get(FIELDS - 1).getBytes(UTF_8));
      String answer =
          Client.named(fields.get(0))
              .map(
                  client ->
                      new Hook(store, client, Path.of(fields.get(1)), environment)
                          .answer(event, Hook.DEADLINE))
              .orElse("");
      send(out, "0" + answer);
      afterEach.run();
    } catch (IOException | InvalidPathException e) {
      Log.debug("a hook has gone: " + e);
    }
  }

  /** All of the input, but of an oversized one only enough to show that it is. */
  private static String receive(FileChannel in) throws IOException {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    ByteBuffer buffer = ByteBuffer.allocate(16 << 10);
    while (in.read(buffer.clear()) >= 0) {
      if (all.size() <= Hook.MAX_EVENT_BYTES + (1 << 20)) {
        all.write(buffer.array(), 0, buffer.position());
      }
    }
    return all.toString(UTF_8);
  }

  private static void send(FileChannel out, String text) throws IOException {
    for (ByteBuffer bytes = UTF_8.encode(text + "\0"); bytes.hasRemaining(); ) {
      out.write(bytes);
    }
  }

  /** Opening a pipe both ways never waits for another process. */
  private static FileChannel both(Path pipe) throws IOException {
    return FileChannel.open(
        pipe, StandardOpenOption.READ, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
  }

  /** Read-only, so that the input ends when the hook does. */
  private static FileChannel reading(Path pipe) throws IOException {
    try (FileChannel writer = both(pipe)) {
      return FileChannel.open(pipe, StandardOpenOption.READ);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    try {
      if (started) {
        Files.deleteIfExists(pipe());
      }
      if (requests != null) {
        requests.close();
      }
    } catch (IOException e) {
      Log.debug("closing " + pipe() + ": " + e);
    }
  }
}
