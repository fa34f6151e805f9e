package dev.cairn.store.linkedfolder;

import static java.util.Objects.requireNonNull;

import dev.cairn.model.Memory;
import dev.cairn.model.MemoryPath;
import dev.cairn.model.base.Failure;
import dev.cairn.model.base.Log;
import dev.cairn.model.base.Progress;
import dev.cairn.model.folders.FolderListing;
import dev.cairn.model.folders.FolderWatcher;
import dev.cairn.model.folders.LinkedFolder;
import dev.cairn.store.commit.FileMirror;
import dev.cairn.store.sql.Follower;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Decides when linked folders are looked at. A command scans them all first. A server lists a small
 * folder again when it is asked a question, and watches only large ones: a person may link a folder
 * for each project, and the system allows each user few watches.
 */
public final class LinkRefresher implements FileMirror, Follower, AutoCloseable {
  private static final int WORTH_WATCHING = 200;
  private static final Duration FRESH_FOR = Duration.ofMillis(500);
  private static final Duration FIRST_LOOK_PATIENCE = Duration.ofMillis(1500);

  private final LinkIndex index;
  private final FileMirror tree;
  private final Map<LinkedFolder, FolderWatcher> watchers = new ConcurrentHashMap<>();
  private volatile boolean following;
  private long nextLook = System.nanoTime();

  /**
   * As a {@link FileMirror}, it stands for the store's own tree and the linked folders together.
   */
  public LinkRefresher(LinkIndex index, FileMirror tree) {
    this.index = index;
    this.tree = tree;
  }

  /** Indexes what has changed in every folder. One that cannot be listed holds up no other. */
  public void scan(boolean everyFile, Progress progress) {
    index.adoptConfig().ifPresent(Log::warn);
    for (LinkedFolder link : index.links()) {
      try {
        scan(link, everyFile, progress, () -> false);
      } catch (Failure e) {
        Log.warn(e.getMessage());
      }
    }
  }

  public Map<String, String> problems() {
    return index.problems();
  }

  /** From now on, keeps up with the folders, as a long-lived process must. */
  public void start() {
    following = true;
  }

  @Override
  public String name() {
    return "The index of linked folders";
  }

  @Override
  public void catchUp(Progress progress, BooleanSupplier stop) {
    look();
  }

  @Override
  public void awaitFirstScan() {
    tree.awaitFirstScan();
  }

  @Override
  public void freshen() {
    awaitFirstScan();
    freshenLinks();
  }

  @Override
  public <T> T answer(
      Supplier<T> question, Function<T, List<Memory>> shown, BooleanSupplier mayBeMissing) {
    freshenLinks();
    return tree.answer(question, shown, mayBeMissing);
  }

  private void freshenLinks() {
    look();
    watchers.values().forEach(watcher -> watcher.awaitFirstLook(FIRST_LOOK_PATIENCE));
  }

  @Override
  public boolean isRebuilding() {
    return tree.isRebuilding()
        || watchers.values().stream().anyMatch(watcher -> !watcher.hasLooked());
  }

  @Override
  public void awaitRebuild() {
    tree.awaitRebuild();
  }

  @Override
  public void refresh(MemoryPath path) {
    try {
      index.links().stream()
          .filter(link -> link.covers(path.value()))
          .findFirst()
          .ifPresentOrElse(link -> refresh(link, link.placeOf(path)), () -> tree.refresh(path));
    } catch (Failure e) {
      Log.debug("reading " + path + " from disk: " + e.getMessage());
    }
  }

  private void refresh(LinkedFolder link, String place) {
    if (FolderListing.isReachable(link.folder(), place)) {
      index.refresh(link, List.of(place), () -> false);
    }
  }

  @Override
  public List<String> follow() {
    return tree.follow();
  }

  private void scan(LinkedFolder link, boolean everyFile, Progress progress, BooleanSupplier stop) {
    LinkIndex.list(link.folder())
        .ifPresent(listing -> index.scan(link, listing, everyFile, progress, stop));
  }

  private synchronized void look() {
    if (!following || System.nanoTime() - nextLook < 0 || tree.isRebuilding()) {
      return;
    }
    List<LinkedFolder> links = index.links();
    for (LinkedFolder link : List.copyOf(watchers.keySet())) {
      if (!links.contains(link)) {
        requireNonNull(watchers.remove(link)).close();
      }
    }
    for (LinkedFolder link : links) {
      try {
        if (!watchers.containsKey(link)) {
          LinkIndex.list(link.folder()).ifPresent(listing -> scanOrWatch(link, listing));
        }
      } catch (Failure e) {
        Log.debug("looking at " + link.folder() + ": " + e.getMessage());
      }
    }
    nextLook = System.nanoTime() + FRESH_FOR.toNanos();
  }

  private void scanOrWatch(LinkedFolder link, FolderListing listing) {
    BooleanSupplier stop = () -> !following;
    if (listing.files().size() < WORTH_WATCHING) {
      index.scan(link, listing, false, Progress.NONE, stop);
      return;
    }
    watchers.put(
        link,
        FolderWatcher.start(
            link.folder(),
            new FolderWatcher.Listener() {
              @Override
              public void touched(Set<String> places) {
                index.refresh(link, places, stop);
              }

              @Override
              public void unknown() {
                scan(link, false, Progress.NONE, stop);
              }
            }));
  }

  @Override
  public synchronized void close() {
    following = false;
    watchers.values().forEach(FolderWatcher::close);
  }
}
