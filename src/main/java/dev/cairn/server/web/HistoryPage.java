package dev.cairn.server.web;

import static j2html.TagCreator.a;
import static j2html.TagCreator.del;
import static j2html.TagCreator.each;
import static j2html.TagCreator.ins;
import static j2html.TagCreator.li;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.ul;

import dev.cairn.base.Texts;
import dev.cairn.catalog.Entry;
import dev.cairn.catalog.survey.Diff;
import dev.cairn.catalog.survey.Inspect;
import dev.cairn.server.web.html.Controls;
import dev.cairn.server.web.html.DiffView;
import dev.cairn.server.web.html.Parts;
import dev.cairn.server.web.html.Urls;
import dev.cairn.store.Action;
import dev.cairn.survey.Inspector;
import j2html.tags.DomContent;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The versions of one memory. */
final class HistoryPage {
  private static final Diff DIFF = new Diff();
  private static final int PAGE = 30;

  private record Step(
      int version,
      Action action,
      Instant at,
      String by,
      @Nullable String client,
      List<String> changed) {}

  private record Steps(List<Step> versions, @Nullable Integer before) {}

  private HistoryPage() {}

  static void addTo(Site site) {
    site.page("/memories/{id}/history", HistoryPage::history);
  }

  private static Answer history(Visit visit) {
    Inspect.Result found = visit.ask(MemoryPage.INSPECT, "id", visit.path("id"));
    Entry entry = found.memory();
    String url = Urls.memory(entry.id());
    String here = Urls.of(url + "/history", "before", visit.query("before"));
    Steps steps =
        visit.ask(
            "history",
            Steps.class,
            "id",
            entry.id(),
            "limit",
            PAGE,
            "before",
            visit.query("before"));
    Diff.Result diff =
        visit.ask(DIFF, "id", entry.id(), "from", visit.query("from"), "to", visit.query("to"));
    boolean old = diff.to() != found.currentVersion();
    return new Answer.Page(
        MemoryPage.section(entry),
        "History of " + entry.title(),
        MemoryPage.trail(found, Parts.link(url, Texts.cut(entry.title(), 60))),
        Parts.heading("History", "Restoring a version makes a new one, so nothing is ever lost."),
        Parts.columns(
            Parts.cardWith(
                diff.from() == 0
                    ? "Version " + diff.to()
                    : "From version " + diff.from() + " to " + diff.to(),
                Controls.buttons(
                    Parts.link(Urls.of(url, "version", diff.to()), "Read it"),
                    Parts.when(
                        old,
                        () -> Parts.link(Urls.of(here, "from", diff.to()), "Compare with today's")),
                    Parts.when(
                        old && found.right() == Inspector.Right.WRITE,
                        () -> MemoryPage.restoring(visit, entry, diff.to()))),
                changes(diff.fields(), diff.body())),
            Parts.cardWith(
                "Versions",
                Parts.given(
                    steps.before(),
                    before ->
                        Parts.link(
                            Urls.of(url + "/history", "before", before, "to", before - 1),
                            "Older")),
                ul(Parts.all(steps.versions(), step -> li(step(here, step, diff.to()))))
                    .withClass("steps"))));
  }

  private static DomContent step(String here, Step step, int shown) {
    return a(
            span(strong("Version " + step.version()), Parts.muted(Parts.capital(step.action())))
                .withClass("wrap"),
            Parts.when(!step.changed().isEmpty(), () -> span(String.join(", ", step.changed()))),
            span(Parts.actor(step.by(), step.client()), Parts.moment(step.at())).withClass("meta"))
        .withHref(Urls.of(here, "to", step.version()))
        .condAttr(step.version() == shown, "aria-current", "true");
  }

  /** The fields that differ, and below them the hunks of the body. */
  static DomContent changes(List<Diff.Changed> fields, String body) {
    if (fields.isEmpty() && body.isEmpty()) {
      return Parts.quiet("No difference.");
    }
    return each(
        Parts.when(
            !fields.isEmpty(),
            () -> Parts.padded(Parts.facts(Parts.all(fields, HistoryPage::field)))),
        Parts.when(!body.isEmpty(), () -> DiffView.of(body)));
  }

  private static DomContent field(Diff.Changed field) {
    return Parts.fact(
        field.name(),
        span(
                Parts.when(!field.before().isEmpty(), () -> del(field.before())),
                Parts.when(!field.after().isEmpty(), () -> ins(field.after())))
            .withClass("wrap"));
  }
}
