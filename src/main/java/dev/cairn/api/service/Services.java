package dev.cairn.api.service;

import dev.cairn.api.runtime.Core;
import dev.cairn.api.runtime.FollowerRunner;
import dev.cairn.api.runtime.KeyRotation;
import dev.cairn.api.runtime.StoreHandle;
import dev.cairn.exchange.backup.Backup;
import dev.cairn.exchange.backup.BackupRestorer;
import dev.cairn.exchange.purge.EarlierVersions;
import dev.cairn.exchange.purge.Purge;
import dev.cairn.exchange.sync.Conflicts;
import dev.cairn.exchange.sync.Sync;
import dev.cairn.exchange.transfer.Exporter;
import dev.cairn.exchange.transfer.Importer;
import dev.cairn.memory.EarlierRequests;
import dev.cairn.memory.Memories;
import dev.cairn.memory.MemoryReader;
import dev.cairn.memory.PlainFolders;
import dev.cairn.memory.accounts.Administration;
import dev.cairn.memory.answer.Answers;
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
import dev.cairn.memory.session.SessionDatabase;
import dev.cairn.store.access.AccessPolicy;
import dev.cairn.store.embedding.Embedder;
import dev.cairn.store.linkedfolder.LinkManager;
import dev.cairn.store.project.Projects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * One store's services, for the code that wires operations, toolsets and servers. That passes each
 * the few that it needs; nothing else holds this class.
 *
 * <p>A supplier opens the store on first use, and most then wait for the first scan of its files.
 * Ask it anew in each call, since a store is reopened after a restore or damage.
 */
public final class Services {
  public final Supplier<StoreHandle> store;

  /** This one never opens the store, so it also serves where the memories are on a team server. */
  public final Supplier<SessionDatabase> sessionDatabase = () -> handle().sessionDatabase();

  public final Supplier<Optional<Embedder>> sessionEmbedder = () -> handle().sessionEmbedder();

  public final Supplier<AccessPolicy> policy = () -> handle().coreAtOnce().policy();
  public final Supplier<Projects> projects = () -> handle().coreAtOnce().projects();
  public final Supplier<LinkManager> linkManager = () -> core().linkManager();
  public final Supplier<PlainFolders> plainFolders = () -> core().plainFolders();
  public final Supplier<MemoryReader> reader = () -> core().reader();
  public final Supplier<Memories> memories = () -> core().memories();
  public final Supplier<ChangeSets> changeSets = () -> core().changeSets();
  public final Supplier<StoreBrowser> browser = () -> core().browser();
  public final Supplier<Proposals> proposals = () -> core().proposals();
  public final Supplier<Assets> assets = () -> core().assets();
  public final Supplier<PackPruner> pruner = () -> core().pruner();
  public final Supplier<Answers> answers = () -> core().answers();
  public final Supplier<ProposalDrafter> drafter = () -> core().drafter();
  public final Supplier<MemoryFinder> finder = () -> handle().coreAtOnce().finder();
  public final Supplier<RelevanceRanker> ranker = () -> handle().coreAtOnce().ranker();
  public final Supplier<Briefing> briefing = () -> handle().coreAtOnce().briefing();
  public final Supplier<Administration> administration = () -> core().administration();
  public final Supplier<EarlierRequests> earlierRequests = () -> core().earlierRequests();
  public final Supplier<ReviewFinder> reviewFinder = () -> core().reviewFinder();
  public final Supplier<Importer> importer = () -> core().importer();
  public final Supplier<Exporter> exporter = () -> core().exporter();
  public final Supplier<Sync> sync = () -> core().sync();
  public final Supplier<Conflicts> conflicts = () -> core().conflicts();
  public final Supplier<Backup> backup = () -> core().backup();
  public final Supplier<BackupRestorer> restorer = () -> core().restorer();
  public final Supplier<EarlierVersions> earlierVersions = () -> core().earlierVersions();
  public final Supplier<Purge> purge = () -> core().purge();
  public final Supplier<KeyRotation> keyRotation = () -> core().keyRotation();
  public final Supplier<FollowerRunner> followers = () -> core().followers();
  public final BooleanSupplier hasSyncPairs = () -> handle().coreAtOnce().hasPairs();

  public final MemoryWriter writer =
      new MemoryWriter(memories, changeSets, reader, finder, proposals);

  public MemoryQueries memoryQueries() {
    return new MemoryQueries(reader, finder);
  }

  public UnsealedQueries unsealedQueries() {
    return new UnsealedQueries(reader, finder, memories);
  }

  public ProjectService projectService() {
    return new ProjectService(projects, administration);
  }

  public ProjectQueries projectQueries() {
    return new ProjectQueries(finder, ranker, briefing);
  }

  public ProposalService proposalService() {
    return new ProposalService(proposals, drafter);
  }

  public AnswerService answerService() {
    return new AnswerService(answers);
  }

  public PackService packService() {
    return new PackService(assets, pruner);
  }

  public AccountService accountService() {
    return new AccountService(administration);
  }

  public FolderService folderService() {
    return new FolderService(linkManager, plainFolders, writer);
  }

  public Services(StoreHandle store) {
    this.store = () -> store;
  }

  private Services() {
    this.store =
        () -> {
          throw new IllegalStateException("these operations only describe themselves");
        };
  }

  /** For operations that are described, as in {@code --help}, and never run. */
  public static Services none() {
    return new Services();
  }

  private Core core() {
    return handle().core();
  }

  private StoreHandle handle() {
    return store.get();
  }
}
