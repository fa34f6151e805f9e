package dev.cairn.server.web;

import static j2html.TagCreator.code;
import static j2html.TagCreator.details;
import static j2html.TagCreator.each;
import static j2html.TagCreator.text;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.base.Json;
import dev.cairn.principal.Audit;
import dev.cairn.server.web.html.Controls;
import dev.cairn.server.web.html.Icon;
import dev.cairn.server.web.html.Parts;
import dev.cairn.server.web.html.Urls;
import j2html.tags.DomContent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What heads every page of the administration, and its two plain lists: protected folders and the
 * audit trail.
 */
final class AdminPages {
  private static final String PROTECTED = "/admin/protected";
  private static final String AUDIT = "/admin/audit";

  private record Closed(List<String> prefixes) {}

  private record Events(List<Audit.Event> events, @Nullable Long before) {}

  private AdminPages() {}

  static void addTo(Site site) {
    site.page(PROTECTED, AdminPages::protectedFolders);
    site.action(PROTECTED, AdminPages::protect, AdminPages::protectedFolders);
    site.page(AUDIT, AdminPages::audit);
  }

  static DomContent top(String path, DomContent action) {
    return each(
        Parts.heading("Administration", "Who may come in, and what they may do.", action),
        Parts.tabs(
            "Administration",
            Parts.tab("/admin", "Principals", path.equals("/admin")),
            Parts.tab(GroupsPage.GROUPS, "Groups", path.equals(GroupsPage.GROUPS)),
            Parts.tab(PROTECTED, "Protected folders", path.equals(PROTECTED)),
            Parts.tab(AUDIT, "Audit trail", path.equals(AUDIT))));
  }

  static DomContent adding(Visit visit, String path, String field, String hint, String verb) {
    return visit
        .post(
            path,
            Controls.line(field, visit.form().has("verb") ? "" : visit.typed(field, ""))
                .isRequired()
                .withPlaceholder(hint)
                .attr("aria-label", hint),
            Controls.submit(verb))
        .withClass("inline");
  }

  private static Answer protectedFolders(Visit visit) {
    List<String> prefixes = visit.ask("protect", Closed.class).prefixes();
    return new Answer.Page(
        Section.ADMINISTRATION,
        "Protected folders",
        top(PROTECTED, adding(visit, PROTECTED, "prefix", "A folder, such as /hr/", "Protect")),
        prefixes.isEmpty()
            ? Parts.empty(
                Icon.LOCK,
                "No folder is protected",
                "A protected folder of shared knowledge is closed to broad grants. Only administrators, and grants that name it, then reach it.")
            : Parts.grid(
                List.of("Folder", "Action"),
                prefixes,
                prefix ->
                    List.of(
                        Parts.codes(List.of(prefix)),
                        visit.post(
                            PROTECTED,
                            Controls.hidden("prefix", prefix),
                            Controls.verb(
                                Controls.grave("Stop protecting", "Open it to every broad grant?")
                                    .withClass("button small danger"),
                                "undo")))));
  }

  private static Answer protect(Visit visit) {
    visit.tell("protect", "prefix", visit.form().get("prefix"), "undo", visit.form().has("verb"));
    return new Answer.Redirect(PROTECTED, Done.SAVED);
  }

  private static Answer audit(Visit visit) {
    Events events = visit.ask("audit", Events.class, "before", visit.query("before"));
    return new Answer.Page(
        Section.ADMINISTRATION,
        "Audit trail",
        top(AUDIT, Parts.nothing()),
        Parts.grid(
            List.of("When", "Who", "Action", "Target", "Details"),
            events.events(),
            event ->
                List.of(
                    Parts.moment(event.at()),
                    Parts.actor(event.actor(), event.client()),
                    code(event.action()),
                    text(event.target()),
                    Parts.muted(particulars(event.details())))),
        Parts.pager(
            visit.query("before").isEmpty() ? null : AUDIT,
            events.before() == null ? null : Urls.of(AUDIT, "before", events.before())));
  }

  private static String particulars(JsonNode details) {
    return details
        .propertyStream()
        .filter(each -> !each.getValue().isArray() || !each.getValue().isEmpty())
        .map(
            each ->
                each.getKey()
                    + ": "
                    + (each.getValue().isArray()
                        ? String.join(", ", Json.texts(each.getValue()))
                        : each.getValue().asText()))
        .collect(joining("; "));
  }
}
