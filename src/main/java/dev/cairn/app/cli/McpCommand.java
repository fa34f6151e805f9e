package dev.cairn.app.cli;

import dev.cairn.api.catalog.learn.AutomaticLearning;
import dev.cairn.api.service.Services;
import dev.cairn.api.team.Logins;
import dev.cairn.api.toolset.CairnToolset;
import dev.cairn.app.hook.HookChannel;
import dev.cairn.app.mcp.StdioServer;
import dev.cairn.app.setup.AutoMemoryLinks;
import dev.cairn.compat.Toolsets;
import dev.cairn.model.base.Failure;
import dev.cairn.model.base.Log;
import dev.cairn.model.base.Threads;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * {@code cairn mcp}. It is started for every conversation, so its usual forms do without the
 * argument parser.
 */
public final class McpCommand {
  private McpCommand() {}

  static final String NO_BRIEF = "--no-brief";

  /** The name of a toolset, and whether its instructions hold the brief. */
  public record Offer(String toolset, boolean brief) {}

  /** What to serve, if the arguments are plainly such a request. */
  public static Optional<Offer> recognise(String[] args) {
    List<String> words = new ArrayList<>(List.of(args));
    boolean brief = !words.remove(NO_BRIEF);
    if (words.equals(List.of("mcp"))) {
      return Optional.of(new Offer(CairnToolset.NAME, brief));
    }
    return words.size() == 3
            && words.subList(0, 2).equals(List.of("mcp", "--toolset"))
            && Toolsets.NAMES.contains(words.get(2))
        ? Optional.of(new Offer(words.get(2), brief))
        : Optional.empty();
  }

  public static int serve(ProcessContext process, Offer offer) {

    Optional<Path> named = process.projectDirectory();
    try {
      return process.withHome(
          home -> {
            boolean ownStore = Logins.leaveOwnStoreInUse(home.settings());
            if (ownStore) {
              // Meanwhile this thread wires the toolset, which takes about as long.
              Threads.inBackground("cairn-open", home::expectUse);
            }
            // The launcher says whether it can hand hooks over.
            boolean takesHooks =
                process.environment().containsKey("CAIRN_HANDOFF") && !home.settings().off();
            HeapTrimmer trimmer = new HeapTrimmer(home::unload);
            AtomicBoolean awaitsFirst = new AtomicBoolean(!home.settings().off());

            try (HookChannel hooks = new HookChannel(home, trimmer::noteActivity);
                AutoMemoryLinks.Sweep links =
                    new AutoMemoryLinks.Sweep(home, named.orElse(process.directory()))) {
              if (takesHooks) {
                hooks.start();
              }
              new StdioServer(
                      home,
                      Toolsets.named(offer.toolset(), offer.brief(), new Services(home)),
                      named.orElse(process.directory()),
                      named.isPresent(),
                      process.out())
                  .serve(
                      process.in(),
                      ownStore,
                      () -> {
                        trimmer.noteActivity();

                        if (ownStore) {
                          links.start();
                        }
                        if (awaitsFirst.getAndSet(false)) {
                          // The first prompt will be searched for, by a hook or by the agent.
                          if (ownStore && offer.toolset().equals(CairnToolset.NAME)) {
                            home.expectSearch();
                          }
                          new AutomaticLearning(new Services(home))
                              .serverStarts(named.orElse(process.directory()));
                        }
                      });
            }
            return ExitStatus.SUCCESS;
          });
    } catch (Failure e) {
      Log.warn(e.getMessage());
      return ExitStatus.FAILURE;
    }
  }
}
