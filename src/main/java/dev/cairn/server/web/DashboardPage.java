package dev.cairn.server.web;

import static j2html.TagCreator.a;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.li;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.ul;

import dev.cairn.catalog.Entry;
import dev.cairn.catalog.survey.Overview;
import dev.cairn.server.web.html.Chart;
import dev.cairn.server.web.html.Entries;
import dev.cairn.server.web.html.Icon;
import dev.cairn.server.web.html.Parts;
import dev.cairn.server.web.html.Parts.Tone;
import dev.cairn.server.web.html.Urls;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first page: how much is known, what is new, and what waits for a person. */
final class DashboardPage {
  private static final Overview OVERVIEW = new Overview();

  private DashboardPage() {}

  static void addTo(Site site) {
    site.page("/", visit -> new Answer.Redirect("/dashboard"));
    site.page("/dashboard", DashboardPage::show);
  }

  private static Answer show(Visit visit) {
    Overview.Result overview = visit.ask(OVERVIEW);
    DomContent add = Parts.primaryLink("/memories/new", Icon.PLUS, "New memory");
    boolean blank = overview.counts().memories() == 0 && overview.projects().isEmpty();
    return new Answer.Page(
        Section.DASHBOARD,
        "Dashboard",
        Parts.heading("Dashboard", "What your agents know, across all that you may read.", add),
        Parts.notices(overview.notices()),
        blank
            ? Parts.empty(
                Icon.CAIRN,
                "Nothing is remembered yet",
                "Connect an agent, and it saves decisions, failed attempts and open tasks here as it works. You can also write the first memory yourself.",
                Parts.buttonLink("/connect", Icon.CONNECT, "Connect an agent"))
            : each(
                counts(overview.counts(), null),
                Parts.columns(
                    each(activity(overview, Parts.nothing()), recent(overview.recent())),
                    each(
                        attention(visit, overview.counts(), null),
                        projects(overview.projects()),
                        tasks(overview, null)))));
  }

  static DomContent counts(Overview.Counts counts, @Nullable String project) {
    String all = Urls.of("/memories", "project", project);
    return div(
            count(counts.memories(), "Memories", all),
            count(
                counts.decisions(),
                "Decisions in force",
                Urls.of(all, "kind", "decision", "status", "active")),
            count(counts.failures(), "Failed attempts", Urls.of(all, "kind", "attempt")),
            count(counts.tasks(), "Open tasks", openTasks(project)))
        .withClass("counts");
  }

  private static DomContent count(long value, String words, String href) {
    return a(span(words), strong(Parts.number(value))).withHref(href);
  }

  private static String openTasks(@Nullable String project) {
    return Urls.of("/memories", "project", project, "kind", "task", "status", "open");
  }

  static DomContent activity(Overview.Result overview, DomContent corner) {
    return Parts.cardWith("Activity", corner, Parts.padded(Chart.of(overview.days())));
  }

  private static DomContent recent(List<Entry> entries) {
    return Parts.cardWith(
        "Recently changed",
        Parts.link("/memories", "All memories"),
        entries.isEmpty() ? Parts.quiet("No memories yet.") : Entries.list(entries));
  }

  static DomContent tasks(Overview.Result overview, @Nullable String project) {
    return Parts.cardWith(
        "Open tasks",
        Parts.when(
            overview.counts().tasks() > overview.tasks().size(),
            () -> Parts.link(openTasks(project), "All " + Parts.number(overview.counts().tasks()))),
        overview.tasks().isEmpty()
            ? Parts.quiet("No work is left open.")
            : Entries.mentions(overview.tasks()));
  }

  private record Waiting(long count, String one, String many, String href) {}

  static DomContent attention(Visit visit, Overview.Counts counts, @Nullable String project) {
    List<Waiting> waiting = new ArrayList<>();
    if (project == null) {
      waiting.add(
          new Waiting(
              ProposalQueuePage.backlog(visit),
              "proposal waiting",
              "proposals waiting",
              "/proposals"));
      waiting.add(
          new Waiting(ConflictsPage.count(visit), "sync conflict", "sync conflicts", "/conflicts"));
    }
    waiting.add(
        new Waiting(
            counts.idleTasks(),
            "task untouched for a month",
            "tasks untouched for a month",
            Urls.of("/review", "project", project, "only", "tasks")));
    waiting.removeIf(each -> each.count() == 0);
    return Parts.cardWith(
        "Needs review",
        Parts.link(Urls.of("/review", "project", project, "only", "duplicates"), "Find duplicates"),
        waiting.isEmpty()
            ? Parts.quiet("Nothing is waiting for you.")
            : ul(Parts.all(waiting, DashboardPage::waiting)).withClass("mentions"));
  }

  private static DomContent waiting(Waiting each) {
    return li(
        a(
                Parts.badge(Tone.WARN, Parts.number(each.count())),
                span(each.count() == 1 ? each.one() : each.many()))
            .withHref(each.href())
            .withClass("mention"));
  }

  private static DomContent projects(List<Overview.Listed> projects) {
    return Parts.cardWith(
        "Projects",
        Section.PROJECTS.link("All projects"),
        projects.isEmpty()
            ? Parts.quiet("A project appears when an agent first works in it.")
            : Parts.rows(
                projects,
                each ->
                    div(
                        Parts.link(Urls.project(each.project().ref()), each.project().key())
                            .withClass("title"),
                        Parts.given(each.project().status(), line -> p(line).withClass("excerpt")),
                        div(
                                span(Parts.counted(each.memories(), "memory", "memories")),
                                Parts.moment(each.updatedAt()))
                            .withClass("meta"))));
  }
}
