package dev.cairn.api.runtime;

import dev.cairn.exchange.sync.AutoSync;
import dev.cairn.exchange.sync.Sync;
import dev.cairn.model.base.Failure;
import dev.cairn.model.base.Log;
import dev.cairn.model.base.Progress;
import dev.cairn.model.folders.FolderWatcher;
import dev.cairn.model.result.SemanticStatus;
import dev.cairn.model.result.TreeReport;
import dev.cairn.model.write.Revision;
import dev.cairn.store.linkedfolder.LinkRefresher;
import dev.cairn.store.markdown.RepairNotice;
import dev.cairn.store.search.SearchEngine;
import dev.cairn.store.sql.ChangeLog;
import dev.cairn.store.sql.ChangeWriter;
import dev.cairn.store.sql.Database;
import dev.cairn.store.sql.Filter;
import dev.cairn.store.sql.Follower;
import dev.cairn.store.sql.MemoryTable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the followers, and says how they are. */
public final class FollowerRunner {
  /** How long an exit waits for Git. What is left is done by the next process. */
  private static final Duration EXIT_PATIENCE = Duration.ofSeconds(20);

  /** Enough to find out whether the model works. */
  private static final Duration HEALTH_EMBEDDING = Duration.ofSeconds(1);

  /** How soon a replica learns of what the others have changed or left undone. */
  private static final Duration REPLICA_ROUND = Duration.ofSeconds(1);

  private final Database database;
  private final MirrorFollowers mirrorFollowers;
  private final LinkRefresher links;
  private final SearchEngine engine;
  private final BackgroundWorker background;
  private final BooleanSupplier hasPairs;
  private final Supplier<Sync> sync;
  private boolean started;

  /** Made on the background thread, and closed once that has ended. */
  private volatile @Nullable AutoSync autoSync;

  private volatile @Nullable FolderWatcher watcher;

  FollowerRunner(
      Database database,
      MirrorFollowers mirrorFollowers,
      LinkRefresher links,
      SearchEngine engine,
      BackgroundWorker background,
      BooleanSupplier hasPairs,
      Supplier<Sync> sync) {
    this.hasPairs = hasPairs;
    this.sync = sync;
    this.database = database;
    this.mirrorFollowers = mirrorFollowers;
    this.links = links;
    this.engine = engine;
    this.background = background;
  }

  /**
   * The state of the store.
   *
   * @param faults what stopped a follower just now
   */
  public record Health(
      Revision revision,
      boolean writable,
      long forgotten,
      TreeReport tree,
      long gitBehind,
      SemanticStatus semantic,
      List<String> faults) {}

  /** Watches the files and follows the log from now on, as a long-lived process does. */
  synchronized void start() {
    if (!started && database.isWritable()) {
      started = true;
      watcher = mirrorFollowers.watch(background::isStopped).orElse(null);
      links.start();
      List<Follower> followers = new ArrayList<>(List.of(links));
      followers.addAll(mirrorFollowers.followers(this::paced));
      followers.add(engine.embeddingFollower());
      background.start(
          followers,
          database.isShared()
              ? new BackgroundWorker.Rounds(REPLICA_ROUND, followers, mirrorFollowers::beat)
              : new BackgroundWorker.Rounds(
                  HostGuard.HEARTBEAT, List.of(engine.embeddingFollower()), this::endRound));
    }
  }

  private Follower paced(Follower follower) {
    return new ThrottledFollower(
        follower, () -> database.read(ChangeLog::head), background::wake, System::nanoTime);
  }

  /** Sync only gets the word, since no follower may wait for a remote. */
  private void endRound() {
    mirrorFollowers.beat();
    AutoSync running = autoSync;
    if (running != null) {
      running.wake();
    } else if (!background.isStopped() && hasPairs.getAsBoolean()) {
      autoSync = new AutoSync(sync.get());
    }
  }

  void awaitFirstScan() {
    mirrorFollowers.tree().awaitFirstScan();
  }

  public Revision revision() {
    return database.read(ChangeLog::revision);
  }

  /**
   * Takes in what was edited by hand, as a command does before its work. A fault is only a warning.
   */
  public void scan(Progress progress) {
    attempt(() -> scan(false, beating(progress))).ifPresent(Log::warn);
  }

  private void scan(boolean everyFile, Progress progress) {
    mirrorFollowers.scan(everyFile, progress);
    links.scan(everyFile, progress);
  }

  /**
   * Works until everything is in Git and searchable in every mode, and returns the faults that it
   * met.
   */
  public List<String> finish(Progress progress) {
    return Stream.<Runnable>of(
            () -> mirrorFollowers.commit(beating(progress), () -> false),
            () -> engine.embeddingFollower().catchUp(beating(progress), () -> false),
            database::tidy)
        .flatMap(work -> attempt(work).stream())
        .toList();
  }

  /** Works until everything is in Git, and returns the fault that it met. */
  public List<String> finishGit(Progress progress) {
    return attempt(() -> mirrorFollowers.commit(beating(progress), () -> false)).stream().toList();
  }

  /** Spends up to the given time on embeddings, so that commands alone also work off a backlog. */
  public void embedFor(Duration time, Progress progress) {
    attempt(() -> engine.embeddingFollower().catchUp(progress, after(time))).ifPresent(Log::debug);
  }

  /**
   * Reads every file again and remakes the indexes. History is kept, and revisions from before no
   * longer compare with those after. It gives the notices, which it clears, and the faults that it
   * met.
   */
  public List<String> rebuild(Progress progress) {
    mendGit();
    scan(true, beating(progress));
    attempt(() -> mirrorFollowers.commit(beating(progress), () -> false)).ifPresent(Log::debug);
    database.write(
        sql -> {
          ChangeWriter.reindex(sql, engine.keywordIndex());
          ChangeLog.startEpoch(sql);
          return true;
        });
    List<String> notices = new ArrayList<>(database.read(RepairNotice::all));
    database.note(RepairNotice::clear);
    notices.addAll(finish(progress));
    return notices;
  }

  /** Finds damage that no commit has met yet. What keeps it from looking also stops the commits. */
  public void mendGit() {
    attempt(mirrorFollowers::mend).ifPresent(Log::debug);
  }

  /** First gives the followers a chance to catch up, so that what it reports is what is stuck. */
  public Health health() {
    List<String> faults = new ArrayList<>();
    attempt(() -> scan(false, Progress.NONE)).ifPresent(faults::add);
    attempt(() -> mirrorFollowers.commit(Progress.NONE, after(EXIT_PATIENCE)))
        .ifPresent(faults::add);
    embedFor(HEALTH_EMBEDDING, Progress.NONE);
    return new Health(
        revision(),
        database.isWritable(),
        database.read(sql -> MemoryTable.count(sql, Filter.LIVE.or(Filter.LINKED).negate())),
        mirrorFollowers.report().withProblems(links.problems()),
        mirrorFollowers.gitBehind(),
        engine.status(),
        faults);
  }

  synchronized void stop(boolean commitToGit) {
    background.close();
    AutoSync running = autoSync;
    if (running != null) {
      running.close();
    }
    links.close();
    FolderWatcher watching = watcher;
    if (watching != null) {
      watching.close();
    }
    if (commitToGit) {
      attempt(() -> mirrorFollowers.commit(Progress.NONE, after(EXIT_PATIENCE)))
          .ifPresent(fault -> Log.warn("Git history is behind. " + fault));
    }
  }

  /** Long work outside the background thread must keep this host's claim alive too. */
  private Progress beating(Progress progress) {
    return (task, done, total) -> {
      mirrorFollowers.beat();
      progress.report(task, done, total);
    };
  }

  private Optional<String> attempt(Runnable work) {
    try {
      if (database.isWritable()) {
        work.run();
      }
      return Optional.empty();
    } catch (RuntimeException e) {
      return Optional.of(Failure.of(e).getMessage());
    }
  }

  private static BooleanSupplier after(Duration time) {
    long deadline = System.nanoTime() + time.toNanos();
    return () -> System.nanoTime() - deadline > 0;
  }
}
