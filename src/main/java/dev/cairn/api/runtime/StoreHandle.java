package dev.cairn.api.runtime;

import dev.cairn.code.staleness.WorkingCopies;
import dev.cairn.memory.session.SessionDatabase;
import dev.cairn.model.base.Checkpoints;
import dev.cairn.model.base.ErrorCode;
import dev.cairn.model.base.Failure;
import dev.cairn.model.base.Log;
import dev.cairn.model.base.Progress;
import dev.cairn.model.write.Revision;
import dev.cairn.store.embedding.Embedder;
import dev.cairn.store.sql.sqlite.SqliteConnections;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A store that may or may not be open. It opens on first need, tries again after each failure, and
 * opens anew if the database is replaced or damaged, so a server outlives whatever happens to its
 * store.
 */
public final class StoreHandle implements AutoCloseable {
  private final Settings settings;
  private final Clock clock;
  private final Checkpoints checkpoints;
  private final WorkingCopies workingCopies;
  private final SessionDatabase sessionDatabase;
  private @Nullable Core core;

  /** For the next core, which then closes it. */
  private Optional<Embedder> embedder;

  private Optional<Embedder> coreEmbedder = Optional.empty();
  private Optional<Embedder> localEmbedder = Optional.empty();

  private boolean longLived;
  private boolean closed;

  public StoreHandle(Settings settings, Clock clock, Checkpoints checkpoints) {
    this.settings = settings;
    this.clock = clock;
    this.checkpoints = checkpoints;
    this.embedder = settings.embedder();
    this.sessionDatabase = new SessionDatabase(settings.home());
    this.workingCopies = new WorkingCopies(settings.home().resolve("cache").resolve("code"), clock);
  }

  public WorkingCopies workingCopies() {
    return workingCopies;
  }

  public SessionDatabase sessionDatabase() {
    return sessionDatabase;
  }

  /**
   * The model for past sessions: the store's own, unless that would send them to an endpoint
   * unasked. Ask anew in each call. This does not open the store.
   */
  public synchronized Optional<Embedder> sessionEmbedder() {
    if (settings.maySendSessionsToModel()) {
      return core == null ? embedder : coreEmbedder;
    }
    if (localEmbedder.isEmpty()) {
      localEmbedder = settings.localEmbedder();
    }
    return localEmbedder;
  }

  public Settings settings() {
    return settings;
  }

  public PostgresMigration migration() {
    return new PostgresMigration(settings, clock, checkpoints);
  }

  /**
   * The open store, once its first scan has had a moment, so that what was edited by hand shows.
   */
  public Core core() {
    Core open = open();
    open.followers().awaitFirstScan();
    return open;
  }

  /**
   * The open store at once, for the parts that decide for themselves whether to wait for the first
   * scan.
   */
  public Core coreAtOnce() {
    return open();
  }

  /** Takes in the files that were edited while no process was watching. */
  public void scan(Progress progress) {
    core().followers().scan(progress);
  }

  public Revision revision() {
    return core().followers().revision();
  }

  /** The principal whom local callers act as. */
  public String owner() {
    return core().policy().owner();
  }

  /** Spends up to this long on memories that no running server has embedded. */
  public void embedFor(Duration time, Progress progress) {
    core().followers().embedFor(time, progress);
  }

  public FollowerRunner.Health health() {
    return core().followers().health();
  }

  public void mendGit() {
    core().followers().mendGit();
  }

  private synchronized Core open() {
    if (closed) {
      throw new Failure(ErrorCode.UNAVAILABLE, "Cairn is shutting down. Nothing was changed.");
    }
    if (core != null && core.mustReopen()) {
      release();
    }
    if (core == null) {
      core = openOrMend();
      coreEmbedder = embedder;
      embedder = settings.embedder();
      if (longLived) {
        core.followers().start();
      }
    }
    return core;
  }

  private Core openOrMend() {
    try {
      return CoreOpener.open(settings, embedder, clock, checkpoints);
    } catch (Failure e) {
      if (!SqliteConnections.isDamage(e)) {
        throw e;
      }
      setAsideIfDamaged();
      return CoreOpener.open(settings, embedder, clock, checkpoints);
    }
  }

  /**
   * Says that a search by meaning is coming, so that the model can load while the store opens and
   * its files are scanned.
   */
  public synchronized void expectSearch() {
    if (settings.isShared() || Files.exists(settings.home().resolve("cache/vectors.db"))) {
      (core == null ? embedder : coreEmbedder).ifPresent(Embedder::preload);
    }
  }

  /** Opens an existing store ahead of need. A fault shows when it is needed. */
  public void expectUse() {
    try {
      if (settings.isShared() || Files.exists(settings.database())) {
        open();
      }
    } catch (Failure e) {
      Log.debug("opening the store: " + e.getMessage());
    }
  }

  /** Frees the model and the caches of a process that is idle. They come back when needed. */
  public synchronized void unload() {
    localEmbedder.ifPresent(Embedder::unload);
    embedder.ifPresent(Embedder::unload);
    if (core != null) {
      core.unload();
    }
  }

  /** From now on, watches the files and runs the followers whenever the store is open. */
  public synchronized void keepUp() {
    longLived = true;
    if (core != null) {
      core.followers().start();
    }
  }

  /**
   * Reads the whole database. If it is damaged, the next use makes a new one from the Markdown, and
   * this says where the old one went.
   */
  public synchronized Optional<Path> setAsideIfDamaged() {
    return DamagedDatabase.setAside(settings, clock);
  }

  /** Closes without waiting for Git, which the next process brings up to date. */
  public synchronized void leave() {
    closed = true;
    sessionDatabase.close();
    localEmbedder.ifPresent(Embedder::close);
    embedder.ifPresent(Embedder::close);
    if (core != null) {
      core.close(false);
      core = null;
    }
  }

  /** Lets go of a store whose rows were replaced, so that the next use opens it as it now is. */
  public synchronized void reopen() {
    if (core != null) {
      core.close(false);
      core = null;
    }
  }

  private void release() {
    Core open = core;
    core = null;
    if (open != null) {
      open.close();
      // Now, since a command that met damage is about to end, and the next would only meet it too.
      if (open.mustReopen()) {
        try {
          setAsideIfDamaged();
        } catch (Failure e) {
          Log.warn(e.getMessage());
        }
      }
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    sessionDatabase.close();
    localEmbedder.ifPresent(Embedder::close);
    embedder.ifPresent(Embedder::close);
    release();
  }
}
