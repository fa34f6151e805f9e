package dev.cairn.api.catalog;

import dev.cairn.api.catalog.access.AccessOperations;
import dev.cairn.api.catalog.browse.BrowseOperations;
import dev.cairn.api.catalog.learn.LearnOperations;
import dev.cairn.api.catalog.learn.SessionService;
import dev.cairn.api.catalog.learn.SessionsInTools;
import dev.cairn.api.catalog.pack.AssetOperations;
import dev.cairn.api.operation.Catalog;
import dev.cairn.api.operation.Operation;
import dev.cairn.api.service.Services;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The catalog of everything that Cairn can be asked, each operation with its services. */
public final class Operations {
  private Operations() {}

  /** For describing operations. Running one of these fails, since it has no store. */
  public static Catalog declarations() {
    return catalog(Services.none());
  }

  public static Catalog catalog(Services services) {
    return new Catalog(
        catalog ->
            Stream.of(
                    memories(services),
                    maintenance(services),
                    List.<Operation<?, ?>>of(new Help(catalog), new Execute(catalog)),
                    new ProposalOperations(services.proposals).all(),
                    AssetOperations.all(services),
                    LearnOperations.all(services),
                    new TreeOperations(services.reader).all(),
                    List.<Operation<?, ?>>of(
                        new Compare(services.reader), new Match(services.reader, services.finder)),
                    BrowseOperations.all(services),
                    AccessOperations.all(services))
                .flatMap(List::stream)
                .toList());
  }

  public static BriefComposer briefComposer(Services services) {
    return new BriefComposer(
        services.projects,
        services.briefing,
        services.sync,
        services.conflicts,
        services.hasSyncPairs,
        services.proposals);
  }

  public static Brief brief(Services services) {
    return new Brief(services.projects, briefComposer(services), services.sessionDatabase);
  }

  private static SessionsInTools sessionsInTools(Services services) {
    return new SessionsInTools(new SessionService(services));
  }

  private static List<Operation<?, ?>> memories(Services services) {
    UnknownProject unknownProject = new UnknownProject(services.projects);
    Sealing sealing = new Sealing(services.earlierVersions, services.writer);
    List<Operation<?, ?>> all =
        new ArrayList<>(
            List.of(
                brief(services),
                new Remember(services.writer, services.finder, unknownProject),
                new Recall(services.finder, unknownProject, sessionsInTools(services)),
                new Check(services.ranker, unknownProject),
                new AnswerQuestion(services.answers, unknownProject),
                new DraftProposal(services.drafter),
                new Read(services.reader, sessionsInTools(services)),
                new Revise(services.reader, services.writer, unknownProject, sealing),
                new Forget(services.writer),
                new Review(services.reader, services.reviewFinder),
                new ApplyVerdict(services.reader, services.memories, services.writer),
                new History(services.reader),
                new Restore(services.memories, services.writer)));
    all.addAll(
        new SnippetOperations(services.reader, services.memories, services.writer, sealing).all());
    return all;
  }

  private static List<Operation<?, ?>> maintenance(Services services) {
    List<Operation<?, ?>> all =
        new ArrayList<>(
            List.of(
                new RotateSealingKey(services.keyRotation),
                new StoreStatus(
                    services.store,
                    services.projects,
                    services.briefing,
                    services.sync,
                    services.conflicts,
                    services.followers,
                    services.hasSyncPairs),
                new Rebuild(services.briefing, services.followers, services.store),
                new Migrate(services.store),
                new Import(services.administration, services.followers),
                new Export(services.exporter),
                new ImportLines(services.importer),
                new ExportLines(services.exporter)));
    all.addAll(new PromotionOperations(services.exporter, services.writer).all());
    all.addAll(new LinkOperations(services.linkManager, services.followers).all());
    all.addAll(
        new BackupOperations(services.backup, services.restorer, services.followers, services.store)
            .all());
    all.add(new PurgeMemory(services.reader, services.purge, sessionsInTools(services)));
    all.addAll(
        new SyncOperations(services.projects, services.sync, services.conflicts, services.followers)
            .all());
    all.addAll(
        List.of(
            new SyncConflicts(services.reader, services.conflicts),
            new SyncResolve(services.reader, services.conflicts, services.writer),
            new WhichProject(services.projects),
            new JoinProject(services.projects),
            new ListHookActivity(),
            new Mute()));
    return all;
  }
}
