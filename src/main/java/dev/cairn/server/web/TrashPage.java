package dev.cairn.server.web;

import static j2html.TagCreator.div;

import dev.cairn.catalog.survey.Trash;
import dev.cairn.server.web.html.Entries;
import dev.cairn.server.web.html.Icon;
import dev.cairn.server.web.html.Parts;
import java.util.List;

/** The forgotten memories. */
final class TrashPage {
  private static final Trash TRASH = new Trash();
  private static final int PAGE = 30;

  private TrashPage() {}

  static void addTo(Site site) {
    site.page("/trash", TrashPage::trash);
  }

  private static Answer trash(Visit visit) {
    Trash.Result trash = visit.ask(TRASH, "limit", PAGE, "offset", visit.offset());
    return new Answer.Page(
        Section.TRASH,
        "Trash",
        Parts.heading(
            "Trash", "Forgotten memories. Agents do not see them, and you can bring any back."),
        trash.memories().isEmpty()
            ? Parts.empty(
                Icon.TRASH, "The trash is empty", "What you or an agent forgets waits here.")
            : div(Parts.rows(
                    trash.memories(),
                    entry ->
                        div(Entries.row(entry, List.of()), MemoryPage.restoring(visit, entry, null))
                            .withClass("line")))
                .withClass("card"),
        visit.pager(PAGE, trash.nextOffset()));
  }
}
