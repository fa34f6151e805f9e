package dev.cairn.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cairn.access.Caller;
import dev.cairn.base.Checkpoints;
import dev.cairn.base.ErrorCode;
import dev.cairn.base.Failure;
import dev.cairn.base.Progress;
import dev.cairn.change.PendingChange;
import dev.cairn.change.Writer;
import dev.cairn.git.Commits;
import dev.cairn.git.RemoteBranch;
import dev.cairn.model.MemoryId;
import dev.cairn.model.Project;
import dev.cairn.seal.SealingKey;
import dev.cairn.store.ChangeLog;
import dev.cairn.store.Database;
import dev.cairn.store.Sql;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One sync of one pair: fetch, merge, push. The caller holds sync's lock. */
final class Exchange {
  private static final int MAX_PUSHES = 6;
  private static final int BATCH_FILES = 250;
  private static final int BATCH_CHARACTERS = 4 << 20;

  /** What an exchange works with. */
  record Parts(
      Database database,
      Writer writer,
      SealingKey key,
      Caller caller,
      Clock clock,
      Checkpoints checkpoints) {}

  @FunctionalInterface
  private interface Step<A, R> {
    R apply(A argument) throws IOException;
  }

  private final Parts parts;
  private final Database database;
  private final Pair pair;
  private final RemoteBranch remote;
  private final Progress progress;
  private final BooleanSupplier stop;
  private final PairState state;
  private final Tally tally;

  Exchange(
      Parts parts,
      Pair pair,
      RemoteBranch remote,
      Tally tally,
      Progress progress,
      BooleanSupplier stop) {
    this.parts = parts;
    this.database = parts.database();
    this.pair = pair;
    this.remote = remote;
    this.tally = tally;
    this.progress = progress;
    this.stop = stop;
    this.state = database.read(sql -> new PairState(sql, pair));
  }

  /** Refuses a remote that cannot be reached, or a branch that holds something else. */
  void check() throws IOException {
    Optional<String> tip = remote.fetch(false);
    if (tip.isPresent()) {
      try (Commits commits = remote.open()) {
        Marker.check(commits, tip.get(), pair);
      }
    }
  }

  void run() throws IOException {
    String tip = fetch();
    for (int attempt = 1; !isIdle(tip); attempt++) {
      Optional<Failure> refusal;
      try (Commits commits = remote.open()) {
        pull(commits, tip);
        refusal = push(commits, tip);
      }
      if (refusal.isEmpty()) {
        break;
      }
      // Whatever the refusal says, the push has lost a race exactly if the branch has moved.
      String earlier = tip;
      tip = fetch();
      if (Objects.equals(tip, earlier) || attempt == MAX_PUSHES) {
        tidy();
        throw refusal.get();
      }
    }
    tidy();
  }

  private @Nullable String fetch() {
    Optional<String> tip = remote.fetch(state.seen != null);
    parts.checkpoints().reached("sync: fetched");
    return tip.orElse(null);
  }

  private boolean isIdle(@Nullable String tip) {
    return tip != null
        && tip.equals(state.seen)
        && state.level
        && state.pushing == null
        && database.read(
            sql -> {
              Bases bases = new Bases(sql, pair);
              return !Outgoing.isWaiting(sql, pair, state.cursor)
                  && bases.pending().isEmpty()
                  && bases.toRetry().isEmpty();
            });
  }

  private void pull(Commits commits, @Nullable String tip) throws IOException {
    boolean marked = tip != null && Marker.check(commits, tip, pair);
    if (tip != null && state.pushing != null && commits.leadsTo(state.pushing, tip)) {
      adopt(commits, state.pushing);
    }
    state.pushing = null;
    // Without the line of history, a missing file is no deletion, and an older one no edit.
    if (state.seen != null
        && (tip == null
            || !commits.leadsTo(state.seen, tip)
            || (!marked && commits.at(state.seen, Marker.NAME).blob() != null))) {
      restart();
    }
    if (tip == null) {
      return;
    }
    Survey survey = survey(commits, tip);
    if (read(sql -> survey.looksWiped(new Bases(sql, pair)))) {
      restart();
      take(commits, tip, survey(commits, tip));
    } else {
      take(commits, tip, survey);
    }
  }

  private void restart() {
    tally.restarted = true;
    state.seen = null;
    state.level = false;
    state.cursor = 0;
    state.soiled = true;
    database.note(
        sql -> {
          new Bases(sql, pair).clear();
          state.save(sql);
        });
    parts.checkpoints().reached("sync: restarted");
  }

  private Survey survey(Commits commits, String tip) throws IOException {
    Map<String, Commits.Entry> entries = new TreeMap<>();
    commits
        .changes(state.level ? state.seen : null, tip)
        .forEach(entry -> entries.put(entry.path(), entry));
    return read(
        sql -> {
          Bases bases = new Bases(sql, pair);
          for (String path : state.level ? bases.toRetry() : bases.paths()) {
            entries.putIfAbsent(
                path, state.level ? commits.at(tip, path) : new Commits.Entry(path, null, true));
          }
          return new Survey(sql, pair, layout(sql), commits).of(tip, entries.values());
        });
  }

  private void take(Commits commits, String tip, Survey survey) throws IOException {
    tally.unwanted.clear();
    IncomingPacks packs = new IncomingPacks(parts, pair, state, commits, tip, tally);
    packs.followChanges(survey.departures.keySet());
    if (!state.level || !tip.equals(state.seen) || !survey.paths.isEmpty()) {
      merge(commits, tip, survey);
    }
    packs.takeMissing(stop);
    if (!state.level) {
      state.level = tally.unwanted.isEmpty();
      database.note(state::save);
      parts.checkpoints().reached("sync: merged");
    }
  }

  private void merge(Commits commits, String tip, Survey survey) {
    state.seen = tip;
    state.level = false;
    write(
        change -> {
          Bases bases = new Bases(change.sql(), pair);
          survey.paths.forEach(bases::accept);
          survey.refusals.forEach(
              (path, problem) -> bases.refuse(path, problem.orElse(null), false));
          new Cards(change, pair, layout(change.sql())).take(survey, commits);
          return true;
        });
    // Departures first, since they free paths.
    Iterator<Survey.Departure> departures = survey.departures.values().iterator();
    Iterator<Survey.Arrival> arrivals = survey.arrivals.values().iterator();
    int total = survey.departures.size() + survey.arrivals.size();
    for (int done = 0; done < total; ) {
      done +=
          write(
              change -> {
                Intake intake =
                    new Intake(
                        change, pair, layout(change.sql()), parts.key(), commits, tip, tally);
                int files = 0;
                for (; files < BATCH_FILES && departures.hasNext(); files++) {
                  intake.take(departures.next());
                }
                for (int characters = 0;
                    files < BATCH_FILES && characters < BATCH_CHARACTERS && arrivals.hasNext();
                    files++) {
                  characters += intake.take(arrivals.next());
                }
                return files;
              });
      progress.report("Merging", done, total);
    }
  }

  /** Gives the remote's refusal, if it refused. */
  private Optional<Failure> push(Commits commits, @Nullable String tip) throws IOException {
    long head = database.read(ChangeLog::head);
    Outgoing outgoing;
    int packsSent;
    Optional<String> commit;
    try (Commits.Next next = commits.next(tip)) {
      if (tip == null || commits.at(tip, Marker.NAME).blob() == null) {
        next.put(Marker.NAME, Marker.of(pair));
      }
      OutgoingPacks packs = new OutgoingPacks(database, new BranchPacks(commits, tip), next);
      outgoing =
          read(
              sql -> {
                Outgoing memories =
                    new Outgoing(sql, pair, layout(sql), next)
                        .since(state.cursor, tip == null ? Map.of() : tally.unwanted);
                packs.since(sql, state.cursor, memories);
                return memories;
              });
      packsSent = packs.changed;
      state.tooLarge = packs.tooLarge;
      commit =
          next.finish(
              new Commits.Author(parts.caller().principal(), parts.clock().instant()),
              outgoing.summary(packsSent));
    }
    if (commit.isPresent()) {
      state.pushing = commit.get();
      // Synced: were this lost, the next merge would take this store's own words for someone
      // else's.
      database.write(
          sql -> {
            state.save(sql);
            return true;
          });
      parts.checkpoints().reached("sync: committed");
      try {
        remote.push(commit.get(), tip);
      } catch (Failure e) {
        return Optional.of(e);
      }
      parts.checkpoints().reached("sync: pushed");
      adopt(commits, commit.get());
      tally.sent += outgoing.written + outgoing.removed + packsSent;
    }
    state.cursor = head;
    database.note(
        sql -> {
          Bases bases = new Bases(sql, pair);
          outgoing.settled.forEach(id -> bases.setPending(id, false));
          outgoing.held.forEach(id -> bases.setPending(id, true));
          state.save(sql);
        });
    return Optional.empty();
  }

  /** Makes the files of a commit that this store has pushed their memories' bases. */
  private void adopt(Commits commits, String commit) throws IOException {
    List<Commits.Entry> changes = commits.changes(state.seen, commit);
    for (Commits.Entry entry : changes) {
      if (entry.blob() == null && entry.path().startsWith(BranchPacks.FOLDER)) {
        database.note(sql -> new Bases(sql, pair).accept(entry.path()));
      }
    }
    // Cards first, since they say which folder is which project.
    List<Commits.Entry> entries =
        changes.stream()
            .filter(entry -> entry.blob() != null && !entry.path().equals(Marker.NAME))
            .filter(entry -> !entry.path().startsWith(BranchPacks.FOLDER))
            .sorted(Comparator.comparing(entry -> !entry.path().endsWith(Project.CARD)))
            .toList();
    for (int start = 0; start < entries.size(); start += BATCH_FILES) {
      List<Commits.Entry> batch =
          entries.subList(start, Math.min(entries.size(), start + BATCH_FILES));
      database.note(sql -> unchecked(sql, unused -> adopt(sql, commits, batch)));
      parts.checkpoints().reached("sync: recorded");
    }
    state.seen = commit;
    state.level = true;
    state.pushing = null;
    database.note(state::save);
  }

  private boolean adopt(Sql sql, Commits commits, List<Commits.Entry> entries) throws IOException {
    Bases bases = new Bases(sql, pair);
    Layout layout = layout(sql);
    for (Commits.Entry entry : entries) {
      String text =
          new String(
              commits.read(requireNonNull(entry.blob()), Integer.MAX_VALUE).orElseThrow(), UTF_8);
      Optional<MemoryId> buried = Layout.buriedAt(entry.path());
      if (buried.isPresent()) {
        bases.put(Copy.Gone.parse(buried.get(), text), null, false);
      } else if (layout.isCard(entry.path())) {
        Cards.sent(bases, layout, entry.path(), text);
        layout = layout(sql);
      } else {
        bases.put(Copy.written(layout.toLocal(entry.path()), text), entry.path(), false);
      }
    }
    return true;
  }

  private void tidy() {
    if (state.seen != null && (state.soiled || remote.isUntidy())) {
      remote.trimTo(state.seen);
      state.soiled &= state.pushing != null;
      database.note(state::save);
    }
  }

  private Layout layout(Sql sql) {
    return new Layout(sql, pair, parts.caller().principal());
  }

  private <T> T read(Step<Sql, T> step) {
    return database.read(sql -> unchecked(sql, step));
  }

  static void requireRunning(BooleanSupplier stop) {
    if (stop.getAsBoolean()) {
      throw new Failure(ErrorCode.UNAVAILABLE, "Cairn shut down before the sync had finished.");
    }
  }

  private <T> T write(Step<PendingChange, T> step) {
    requireRunning(stop);
    return parts
        .writer()
        .write(
            parts.caller(),
            change -> {
              T result = unchecked(change, step);
              state.soiled |= tally.soiled;
              state.save(change.sql());
              return result;
            })
        .value();
  }

  private static <A, R> R unchecked(A argument, Step<A, R> step) {
    try {
      return step.apply(argument);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
