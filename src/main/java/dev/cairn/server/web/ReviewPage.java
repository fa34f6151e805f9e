package dev.cairn.server.web;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.p;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.catalog.Entry;
import dev.cairn.catalog.Review;
import dev.cairn.server.web.html.Controls;
import dev.cairn.server.web.html.Controls.Option;
import dev.cairn.server.web.html.Entries;
import dev.cairn.server.web.html.Icon;
import dev.cairn.server.web.html.Parts;
import dev.cairn.server.web.html.Urls;
import j2html.tags.DomContent;
import java.util.List;

/** What waits for a person's verdict: near duplicates and idle tasks. */
final class ReviewPage {
  private static final int PAGE = 20;
  private static final List<Option> CONCERNS =
      List.of(
          new Option("", "Any concern"),
          new Option("duplicates", "Near duplicates"),
          new Option("tasks", "Idle tasks"));

  private ReviewPage() {}

  static void addTo(Site site) {
    site.page("/review", ReviewPage::review);
    site.action("/review", ReviewPage::settle, ReviewPage::review);
  }

  static DomContent top(boolean onConflicts, long conflicts) {
    return each(
        Parts.heading("Review", "What may be outdated, said twice, or in dispute."),
        Parts.tabs(
            "Review",
            Parts.tab("/review", "Duplicates and idle tasks", !onConflicts),
            Parts.tab(
                "/conflicts",
                "Sync conflicts" + (conflicts == 0 ? "" : " (" + conflicts + ")"),
                onConflicts)));
  }

  private static Answer review(Visit visit) {
    String project = visit.query("project");
    String only = visit.query("only");
    Review.Result review =
        visit.ask(
            "review",
            Review.Result.class,
            Arguments.of("project", project, "only", only, "limit", PAGE, "offset", visit.offset())
                .put("all", project.isEmpty()));
    List<Option> places = Option.orAny("Everywhere", ProjectPages.names(visit, false));
    String action = here(visit);
    return new Answer.Page(
        Section.REVIEW,
        "Review",
        top(false, ConflictsPage.count(visit)),
        form(
                Controls.choice("project", project, places).attr("aria-label", "What to review"),
                Controls.choice("only", only, CONCERNS).attr("aria-label", "What to look for"),
                Controls.minor("Show").withData("without-script", ""))
            .withAction("/review")
            .withClass("filters")
            .withData("live", "items"),
        div(
                review.items().isEmpty()
                    ? Parts.empty(
                        Icon.DONE,
                        "Nothing to review here",
                        "No near duplicates, and no task idle for a month. To find memories that the code has moved on from, run 'cairn review' in a working copy.")
                    : div(
                            p(Parts.counted(review.total(), "memory", "memories") + " to review")
                                .withClass("tally")
                                .withData("announce", ""),
                            Parts.all(review.items(), item -> item(visit, action, item)))
                        .withClass("stack tight"),
                visit.pager(PAGE, review.nextOffset()))
            .withId("items"));
  }

  private static DomContent item(Visit visit, String action, Review.Item item) {
    Entry entry = item.memory();
    Entry newer = item.newer();
    return Parts.cardWith(
        newer != null ? "A newer memory says nearly the same" : "Untouched for over a month",
        visit
            .post(
                action,
                Controls.hidden("id", entry.id()),
                Controls.hidden("version", entry.version()),
                Parts.given(newer, successor -> Controls.hidden("successor", successor.id())),
                verdict("confirm", newer != null ? "Keep both" : "Still open"),
                Parts.when(newer == null, () -> verdict("done", "Done")),
                verdict("retire", newer != null ? "Newer supersedes it" : "Drop"),
                verdict("forget", newer != null ? "Forget the older" : "Forget"))
            .withClass("actions"),
        Entries.list(newer == null ? List.of(entry) : List.of(entry, newer)));
  }

  private static DomContent verdict(String value, String words) {
    return Controls.minor(words).withName("verdict").withValue(value);
  }

  private static Answer settle(Visit visit) {
    Form form = visit.form();
    String verdict = form.get("verdict");
    ObjectNode arguments = Arguments.of("id", form.get("id"), "version", form.get("version"));
    if (verdict.equals("done")) {
      visit.perform("revise", arguments.put("status", verdict));
    } else {
      visit.perform(
          "settle",
          arguments
              .put("verdict", verdict)
              .put("successor", verdict.equals("retire") ? form.get("successor") : ""));
    }
    return new Answer.Redirect(here(visit), Done.SETTLED);
  }

  private static String here(Visit visit) {
    return Urls.of("/review", "project", visit.query("project"), "only", visit.query("only"));
  }
}
