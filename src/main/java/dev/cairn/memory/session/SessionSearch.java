package dev.cairn.memory.session;

import dev.cairn.model.base.Failure;
import dev.cairn.model.base.Texts;
import dev.cairn.model.text.Analyzer;
import dev.cairn.model.text.TimeParser;
import dev.cairn.model.text.TimePhrase;
import dev.cairn.model.text.TimeSpan;
import dev.cairn.store.embedding.Embedder;
import dev.cairn.store.embedding.Embedding;
import dev.cairn.store.sql.Sql;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds a project's sessions by words and by meaning. */
public final class SessionSearch {
  private static final int MAX_QUESTION_LENGTH = 2000;

  /**
   * These many of the best passages by words are embedded on the spot if need be. The order of the
   * first results is then much the same as once everything has been embedded.
   */
  private static final int EMBEDDED_AT_NEED = 16;

  private final SessionDatabase database;
  private final Optional<Embedder> embedder;

  /** How much of a question one passage must answer for its session to be shown. */
  public enum Floor {
    /** For someone who has asked for sessions. */
    ASKED(0.2, 0.3),
    /** For sessions that come along with something else, and must be worth their room. */
    UNASKED(0.5, 0.5);

    private final double shareOfWords;
    private final double cosine;

    Floor(double shareOfWords, double cosine) {
      this.shareOfWords = shareOfWords;
      this.cosine = cosine;
    }

    /** The words are weighed by their rarity. */
    boolean admits(double shareOfWords, double cosine) {
      return shareOfWords >= this.shareOfWords || cosine >= this.cosine;
    }
  }

  /**
   * {@code position} is that of the passage's first event, and 0 if the passage is the title or
   * empty.
   */
  public record Match(Session session, String passage, long position) {}

  /** {@code notices} say if the model could not be used. */
  public record Matches(List<Match> page, int total, List<String> notices) {}

  public SessionSearch(SessionDatabase database, Optional<Embedder> embedder) {
    this.database = database;
    this.embedder = embedder;
  }

  /**
   * A question may name a time. Sessions of that time then have an advantage, and no more, since
   * people misremember when things happened. Without a subject, they are simply listed.
   */
  public Matches find(SessionScope scope, String query, Floor floor, int offset, int limit) {
    String question = Texts.head(query, MAX_QUESTION_LENGTH);
    long project = database.read(SessionRows.NO_PROJECT, sql -> SessionRows.project(sql, scope));
    TimePhrase time =
        TimeParser.find(question, () -> ZonedDateTime.now(ZoneId.systemDefault())).orElse(null);
    List<Session> timely = time == null ? List.of() : activeIn(project, time.span());
    if (time == null || timely.isEmpty()) {
      return rank(project, question, Set.of(), floor, offset, limit);
    }
    if (!hasSubject(time.rest())) {
      List<Session> own = timely.stream().filter(session -> !session.subagent()).toList();
      return new Matches(
          own.stream().skip(offset).limit(limit).map(session -> new Match(session, "", 0)).toList(),
          own.size(),
          List.of());
    }
    return rank(
        project,
        time.rest(),
        timely.stream().map(Session::number).collect(Collectors.toSet()),
        floor,
        offset,
        limit);
  }

  private List<Session> activeIn(long project, TimeSpan span) {
    return database.read(
        List.of(),
        sql ->
            SessionRows.sessions(
                sql,
                "project = ? AND ended >= ? AND started < ? ORDER BY ended DESC",
                project,
                span.start(),
                span.end()));
  }

  /** In "what did we finish?", the one word is only the verb. */
  private static boolean hasSubject(String question) {
    return Analyzer.words(question).size()
        > (question.strip().toLowerCase(Locale.ROOT).startsWith("what") ? 1 : 0);
  }

  private Matches rank(
      long project, String question, Set<Long> timely, Floor floor, int offset, int limit) {
    Matches none = new Matches(List.of(), 0, List.of());
    SessionScores scores =
        database
            .read(
                Optional.<SessionScores>empty(),
                sql -> Optional.of(new SessionScores(sql, project, question)))
            .orElse(null);
    if (scores == null || scores.isEmpty()) {
      return none;
    }
    List<String> notices = new ArrayList<>();
    try {
      embedder.ifPresent(
          model -> addMeaning(new PassageVectors(database, model), project, question, scores));
    } catch (Failure e) {
      notices.add("Sessions were searched by words only. " + e.getMessage());
    }
    List<SessionScores.Ranked> ranked = scores.ranked(floor, timely);
    return database.read(
        none,
        sql ->
            new Matches(
                ranked.stream()
                    .skip(offset)
                    .limit(limit)
                    .flatMap(each -> match(sql, each).stream())
                    .toList(),
                ranked.size(),
                notices));
  }

  private void addMeaning(
      PassageVectors vectors, long project, String question, SessionScores scores) {
    Embedding meaning = vectors.embed(question);
    if (meaning.understood()) {
      vectors.embed(scores.bestByWords(EMBEDDED_AT_NEED));
      database.read(
          true,
          sql -> {
            vectors.compare(sql, project, meaning.vector(), scores::addCosine);
            return true;
          });
    }
  }

  /** Empty if it has been erased meanwhile. */
  private static Optional<Match> match(Sql sql, SessionScores.Ranked ranked) {
    return PassageIndex.read(sql, ranked.passage())
        .map(
            passage ->
                new Match(
                    SessionRows.sessions(sql, "number = ?", ranked.session()).get(0),
                    passage.text(),
                    passage.first().event().position()));
  }
}
