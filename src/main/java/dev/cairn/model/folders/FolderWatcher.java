package dev.cairn.model.folders;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import dev.cairn.model.base.Failure;
import dev.cairn.model.base.Folders;
import dev.cairn.model.base.Log;
import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Tells, within about a second, what may have changed below a folder. It uses the system's change
 * notices, and polls where there are none or the folder is missing.
 */
public final class FolderWatcher implements AutoCloseable {
  /** Long enough for an editor to finish replacing a file. */
  private static final long QUIET_MILLIS = 150;

  private static final long MAX_DELAY_NANOS = TimeUnit.MILLISECONDS.toNanos(800);
  private static final long POLL_MILLIS = 1500;

  /** Called on the watcher's own thread. */
  public interface Listener {
    /** These Markdown files, by their places in the folder, were added, changed or removed. */
    void touched(Set<String> places);

    /** Anything may have changed. This is also the first call, made once watching has begun. */
    void unknown();

    /** Whether it has put work off, and wants {@link #unknown} soon even if nothing changes. */
    default boolean isWaiting() {
      return false;
    }
  }

  private final Path root;
  private final Listener listener;
  private final Thread thread = new Thread(this::run, "cairn-watch");
  private final CountDownLatch closed = new CountDownLatch(1);
  private final CountDownLatch looked = new CountDownLatch(1);
  private final CountDownLatch wanted = new CountDownLatch(1);
  private final Duration delay;

  /** When the first look was first waited for. */
  private final AtomicLong wantedAt = new AtomicLong();

  private final List<WatchKey> keys = new ArrayList<>();
  private volatile @Nullable WatchService notices;

  private FolderWatcher(Path root, Listener listener, Duration delay) {
    this.root = root;
    this.listener = listener;
    this.delay = delay;
  }

  public static FolderWatcher start(Path folder, Listener listener) {
    return start(folder, listener, Duration.ZERO);
  }

  /** Begins after a delay, which {@link #awaitFirstLook} cuts short. */
  public static FolderWatcher start(Path folder, Listener listener, Duration delay) {
    FolderWatcher watcher = new FolderWatcher(folder, listener, delay);
    watcher.thread.setDaemon(true);
    watcher.thread.start();
    return watcher;
  }

  private void run() {
    try {
      wanted.await(delay.toNanos(), TimeUnit.NANOSECONDS);
      do {
        try (WatchService service = root.getFileSystem().newWatchService()) {
          notices = service;
          // The runtime's own polling, as on macOS, takes up to ten seconds.
          if (!service.getClass().getSimpleName().startsWith("Polling") && closed.getCount() > 0) {
            watch(service, root.toRealPath());
          }
        } catch (IOException e) {
          Log.debug("polling " + root + ": " + e);
        }
        tell(listener::unknown);
      } while (!closed.await(POLL_MILLIS, TimeUnit.MILLISECONDS));
    } catch (InterruptedException | ClosedWatchServiceException e) {
      Log.debug("stopped watching " + root);
    }
  }

  /** Returns when the folder itself has gone. */
  private void watch(WatchService service, Path folder) throws IOException, InterruptedException {
    Set<Path> directories = register(service, folder);
    tell(listener::unknown);
    while (true) {
      WatchKey first =
          listener.isWaiting() ? service.poll(POLL_MILLIS, TimeUnit.MILLISECONDS) : service.take();
      if (first == null) {
        tell(listener::unknown);
        continue;
      }
      Events events = new Events(folder, directories);
      events.add(first);
      long deadline = System.nanoTime() + MAX_DELAY_NANOS;
      // Removals are awaited to their end, so that a tree being wiped is seen as one event.
      while (events.sawRemoval || System.nanoTime() - deadline < 0) {
        events.sawRemoval = false;
        WatchKey key = service.poll(QUIET_MILLIS, TimeUnit.MILLISECONDS);
        if (key == null) {
          break;
        }
        events.add(key);
      }
      if (events.foldersChanged) {
        if (!Files.isDirectory(folder)) {
          return;
        }
        directories = register(service, folder);
        tell(listener::unknown);
      } else if (!events.places.isEmpty()) {
        tell(() -> listener.touched(events.places));
      }
    }
  }

  private static final class Events {
    private final Path folder;
    private final Set<Path> directories;
    private final Set<String> places = new TreeSet<>();
    private boolean foldersChanged;
    private boolean sawRemoval;

    Events(Path folder, Set<Path> directories) {
      this.folder = folder;
      this.directories = directories;
    }

    void add(WatchKey key) {
      for (WatchEvent<?> event : key.pollEvents()) {
        if (!(event.context() instanceof Path name)) {
          foldersChanged = true;
        } else if (!FolderListing.isSkipped(name.toString())) {
          Path entry = ((Path) key.watchable()).resolve(name);
          sawRemoval |= event.kind().equals(ENTRY_DELETE);
          if (directories.contains(entry) || Files.isDirectory(entry)) {
            foldersChanged = true;
          } else if (FolderListing.isMarkdown(name.toString())) {
            places.add("/" + WindowsFileNames.inTree(Folders.relative(folder, entry)));
          }
        }
      }
      foldersChanged |= !key.reset();
    }
  }

  /** A moved folder keeps its key but reports its old name, so every key is made anew. */
  private Set<Path> register(WatchService service, Path folder) throws IOException {
    keys.forEach(WatchKey::cancel);
    keys.clear();
    Set<Path> directories = new HashSet<>(Set.of(folder));
    keys.add(folder.register(service, ENTRY_CREATE, ENTRY_MODIFY, ENTRY_DELETE));
    new FolderWalk() {
      @Override
      public boolean enters(Path directory) throws IOException {
        if (FolderListing.isSkipped(Folders.name(directory))) {
          return false;
        }
        keys.add(directory.register(service, ENTRY_CREATE, ENTRY_MODIFY, ENTRY_DELETE));
        directories.add(directory);
        return true;
      }

      @Override
      public void visit(Path file, BasicFileAttributes attributes) {}

      @Override
      public void failed(Path file, IOException fault) {}
    }.walk(folder, FolderListing.MAX_DEPTH);
    return directories;
  }

  private void tell(Runnable call) {
    try {
      if (closed.getCount() > 0) {
        call.run();
      }
    } catch (RuntimeException e) {
      Log.debug("taking in changes to " + root + ": " + Failure.of(e).getMessage());
    } finally {
      looked.countDown();
    }
  }

  /**
   * Waits until the listener's first call has returned, but not beyond this long after the first
   * such wait.
   */
  public void awaitFirstLook(Duration patience) {
    wantedAt.compareAndSet(0, System.nanoTime());
    wanted.countDown();
    try {
      if (!looked.await(
          wantedAt.get() + patience.toNanos() - System.nanoTime(), TimeUnit.NANOSECONDS)) {
        Log.debug("still looking through " + root);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  public boolean hasLooked() {
    return looked.getCount() == 0;
  }

  /** Waits for the listener to return. */
  @Override
  public void close() {
    closed.countDown();
    wanted.countDown();
    try {
      WatchService service = notices;
      if (service != null) {
        service.close();
      }
      thread.join();
    } catch (IOException e) {
      Log.debug("closing the watch on " + root + ": " + e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
