package dev.cairn.api.runtime;

import dev.cairn.exchange.backup.Backup;
import dev.cairn.exchange.backup.BackupRestorer;
import dev.cairn.exchange.purge.EarlierVersions;
import dev.cairn.exchange.purge.Purge;
import dev.cairn.exchange.sync.Conflicts;
import dev.cairn.exchange.sync.PairFiles;
import dev.cairn.exchange.sync.Sync;
import dev.cairn.exchange.transfer.Exporter;
import dev.cairn.exchange.transfer.Importer;
import dev.cairn.memory.EarlierRequests;
import dev.cairn.memory.Memories;
import dev.cairn.memory.MemoryReader;
import dev.cairn.memory.PlainFolders;
import dev.cairn.memory.accounts.Administration;
import dev.cairn.memory.answer.Answers;
import dev.cairn.memory.answer.ChatModel;
import dev.cairn.memory.answer.ProposalDrafter;
import dev.cairn.memory.browse.StoreBrowser;
import dev.cairn.memory.pack.Assets;
import dev.cairn.memory.proposal.ChangeSets;
import dev.cairn.memory.proposal.PackPruner;
import dev.cairn.memory.proposal.Proposals;
import dev.cairn.memory.recall.Briefing;
import dev.cairn.memory.recall.MemoryFinder;
import dev.cairn.memory.recall.ReviewFinder;
import dev.cairn.memory.relevance.RelevanceRanker;
import dev.cairn.model.base.Checkpoints;
import dev.cairn.model.base.Failure;
import dev.cairn.store.access.AccessPolicy;
import dev.cairn.store.commit.Committer;
import dev.cairn.store.commit.FileMirror;
import dev.cairn.store.commit.StoreWriter;
import dev.cairn.store.embedding.Embedder;
import dev.cairn.store.linkedfolder.LinkConfig;
import dev.cairn.store.linkedfolder.LinkIndex;
import dev.cairn.store.linkedfolder.LinkManager;
import dev.cairn.store.linkedfolder.LinkRefresher;
import dev.cairn.store.linkedfolder.LinkTable;
import dev.cairn.store.linkedfolder.WriteThrough;
import dev.cairn.store.markdown.TreeMarker;
import dev.cairn.store.project.Projects;
import dev.cairn.store.sealing.SealingKey;
import dev.cairn.store.search.IndexUpgrade;
import dev.cairn.store.search.SearchEngine;
import dev.cairn.store.sql.Database;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One open store, with its parts wired together. Only the wiring of operations takes parts from it.
 * Safe for any number of threads.
 */
public final class Core implements AutoCloseable {
  private final Settings settings;
  private final Clock clock;
  private final Checkpoints checkpoints;
  private final SealingKey key;
  private final MirrorFollowers mirror;
  private final Database database;
  private final String owner;
  private final AccessPolicy policy;
  private final SearchEngine engine;
  private final StoreWriter writer;
  private final Projects projects;
  private final LinkManager linkManager;
  private final MemoryReader reader;
  private final Memories memories;
  private final MemoryFinder finder;
  private final Briefing briefing;
  private final Administration administration;
  private final EarlierRequests earlierRequests;
  private final ReviewFinder reviewFinder;
  private final Importer importer;
  private final Exporter exporter;
  private final FollowerRunner followers;
  private final FileMirror files;
  private final BackgroundWorker background = new BackgroundWorker();
  private final KeyRotation keyRotation;
  private final Optional<Embedder> embedder;

  /** Made on first need, since most conversations never ask. */
  private @Nullable Answers answers;

  /** {@link CoreOpener} makes the database ready first. */
  Core(
      Settings settings,
      Optional<Embedder> embedder,
      Database database,
      TreeMarker marker,
      @Nullable HostGuard guard,
      Clock clock,
      Checkpoints checkpoints) {
    this.settings = settings;
    this.clock = clock;
    this.checkpoints = checkpoints;
    this.database = database;
    this.embedder = embedder;
    this.owner = marker.owner();
    this.policy = new AccessPolicy(owner, database, LinkTable::paths);
    this.engine =
        new SearchEngine(
            database,
            settings.home().resolve("cache"),
            embedder,
            checkpoints,
            settings.exactLimit());
    IndexUpgrade.finish(database, engine.keywordIndex());
    this.key =
        settings.isShared()
            ? SealingKeys.shared(settings, database)
            : SealingKeys.embedded(settings);
    Committer committer =
        new Committer(
            database,
            engine.keywordIndex(),
            policy,
            new WriteThrough(),
            clock,
            checkpoints,
            background::wake);
    this.mirror =
        guard == null
            ? MirrorFollowers.oneWay(settings, database, marker, clock, checkpoints)
            : MirrorFollowers.twoWay(
                settings, database, marker, committer, key, guard, clock, checkpoints);
    FileMirror tree = mirror.tree();
    this.writer = new StoreWriter(committer, tree);
    LinkConfig config =
        new LinkConfig(
            settings.home().resolve("config.toml"), settings.userHome(), !settings.isShared());
    LinkIndex linkIndex = new LinkIndex(database, writer, config, owner);
    LinkRefresher links = new LinkRefresher(linkIndex, tree);
    this.files = settings.isShared() ? tree : links;
    this.projects = new Projects(database, policy, writer, tree);
    this.linkManager = new LinkManager(linkIndex, config, projects, policy, settings.home());
    this.reader = new MemoryReader(database, policy, files, key);
    this.memories = new Memories(writer, reader, policy, projects, key);
    this.finder = new MemoryFinder(database, policy, engine, files, clock);
    this.briefing = new Briefing(database, policy, files, clock);
    this.administration =
        new Administration(
            database, committer, policy, clock, settings.isShared() ? null : settings.home());
    this.keyRotation = new KeyRotation(settings, database, key, checkpoints);
    this.earlierRequests = new EarlierRequests(database, policy, clock);
    this.reviewFinder = new ReviewFinder(database, policy, clock);
    this.importer = new Importer(writer, projects, policy, key);
    this.exporter = new Exporter(database, policy, tree);
    this.followers =
        new FollowerRunner(database, mirror, links, engine, background, this::hasPairs, this::sync);
  }

  public AccessPolicy policy() {
    return policy;
  }

  public Projects projects() {
    return projects;
  }

  public LinkManager linkManager() {
    return linkManager;
  }

  public PlainFolders plainFolders() {
    return new PlainFolders(database, writer, policy, linkManager);
  }

  public MemoryReader reader() {
    return reader;
  }

  public Memories memories() {
    return memories;
  }

  public ChangeSets changeSets() {
    return new ChangeSets(writer, reader, memories.editor(), policy);
  }

  public StoreBrowser browser() {
    return StoreBrowser.of(database, policy, engine, files, proposals(), clock, background::wake);
  }

  public Proposals proposals() {
    return new Proposals(database, writer, policy, changeSets(), clock);
  }

  public Assets assets() {
    return new Assets(database, writer, policy, clock);
  }

  public PackPruner pruner() {
    return new PackPruner(writer);
  }

  public synchronized Answers answers() {
    if (answers == null) {
      answers =
          new Answers(
              database,
              policy,
              finder,
              reader,
              embedder,
              ChatModel.configured(settings::variable),
              clock);
    }
    return answers;
  }

  public ProposalDrafter drafter() {
    return new ProposalDrafter(database, policy, finder, reader, proposals(), answers().model());
  }

  public RelevanceRanker ranker() {
    return new RelevanceRanker(database, policy, engine, files, finder);
  }

  public MemoryFinder finder() {
    return finder;
  }

  public Briefing briefing() {
    return briefing;
  }

  public Administration administration() {
    return administration;
  }

  public EarlierRequests earlierRequests() {
    return earlierRequests;
  }

  public ReviewFinder reviewFinder() {
    return reviewFinder;
  }

  public Importer importer() {
    return importer;
  }

  public Exporter exporter() {
    return exporter;
  }

  /** Whether anything is paired with a Git remote. Asking costs one look at a folder. */
  public boolean hasPairs() {
    return !settings.isShared() && Files.isDirectory(pairFolder());
  }

  public Sync sync() {
    if (settings.isShared()) {
      throw Failure.invalid(
          "Sync is for the embedded store, and this one is in PostgreSQL. Share it with 'cairn serve', and set CAIRN_MIRROR for a copy in Git.");
    }
    return pairs();
  }

  private Sync pairs() {
    return new Sync(
        new Sync.Site(
            new PairFiles(pairFolder()), settings.lock("sync.lock"), settings.environment()),
        database,
        mirror.tree(),
        writer,
        key,
        owner,
        clock,
        checkpoints);
  }

  public Conflicts conflicts() {
    return new Conflicts(database, policy, writer);
  }

  public Backup backup() {
    return new Backup(settings.home(), database, mirror.tree(), key, clock, checkpoints);
  }

  public BackupRestorer restorer() {
    return new BackupRestorer(settings.home(), database, engine.keywordIndex(), key, checkpoints);
  }

  public EarlierVersions earlierVersions() {
    return new EarlierVersions(
        settings.home(), database, writer, policy, key, purge(), mirror, pairs());
  }

  public Purge purge() {
    return new Purge(settings.home(), database, writer, memories, mirror, pairs(), checkpoints);
  }

  private Path pairFolder() {
    return settings.home().resolve("sync");
  }

  public KeyRotation keyRotation() {
    return keyRotation;
  }

  public FollowerRunner followers() {
    return followers;
  }

  boolean mustReopen() {
    return database.mustReopen();
  }

  /** Frees what is only kept for speed. */
  void unload() {
    engine.unload();
  }

  /** Stops the background work, and lets Git catch up. */
  @Override
  public void close() {
    close(!mustReopen());
  }

  void close(boolean commitToGit) {
    try {
      followers.stop(commitToGit);
    } finally {
      engine.close();
      database.close();
    }
  }
}
