package dev.cairn.server.web;

import static j2html.TagCreator.button;
import static j2html.TagCreator.details;
import static j2html.TagCreator.span;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.access.Role;
import dev.cairn.server.web.html.Controls;
import dev.cairn.server.web.html.Controls.Option;
import dev.cairn.server.web.html.Icon;
import dev.cairn.server.web.html.Parts;
import j2html.tags.DomContent;
import java.util.List;

/** The groups, with their members and grants. */
final class GroupsPage {
  static final String GROUPS = "/admin/groups";

  private record Team(
      String name, List<Role> roles, List<String> read, List<String> write, List<String> members) {}

  private record Teams(List<Team> groups) {}

  private GroupsPage() {}

  static void addTo(Site site) {
    site.page(GROUPS, GroupsPage::groups);
    site.action(GROUPS, GroupsPage::changeGroup, GroupsPage::groups);
  }

  private static Answer groups(Visit visit) {
    List<Team> groups = visit.ask("group_list", Teams.class).groups();
    List<String> everyone = PrincipalPages.enabledNames(visit);
    return new Answer.Page(
        Section.ADMINISTRATION,
        "Groups",
        AdminPages.top(
            GROUPS, AdminPages.adding(visit, GROUPS, "group", "Name of a new group", "Create")),
        groups.isEmpty()
            ? Parts.empty(
                Icon.PEOPLE,
                "No groups yet",
                "Owners share their projects with groups, and a group can carry grants for all its members.")
            : Parts.all(groups, group -> group(visit, group, everyone)));
  }

  private static DomContent group(Visit visit, Team group, List<String> everyone) {
    List<Option> outside =
        Option.named(everyone.stream().filter(name -> !group.members().contains(name)).toList());
    boolean refused =
        visit.form().get("verb").equals("grant") && visit.form().get("group").equals(group.name());
    DomContent named = Controls.hidden("group", group.name());
    return Parts.cardWith(
        group.name(),
        visit.post(
            GROUPS,
            named,
            Controls.verb(
                Controls.grave("Delete", "Delete this group, and end all that is shared with it?")
                    .withClass("button small danger"),
                "delete")),
        Parts.padded(
            visit
                .post(
                    GROUPS,
                    named,
                    Controls.hidden("verb", "leave"),
                    group.members().isEmpty()
                        ? Parts.muted("No members yet.")
                        : Parts.all(group.members(), GroupsPage::member))
                .withClass("wrap"),
            Parts.when(
                !outside.isEmpty(),
                () ->
                    visit
                        .post(
                            GROUPS,
                            named,
                            Controls.choice("member", "", outside)
                                .attr("aria-label", "Someone to add to " + group.name()),
                            Controls.verb(Controls.minor("Add member"), "join"))
                        .withClass("filters")),
            details(
                    summary(
                        group.read().isEmpty()
                            ? "Grants: none"
                            : "Grants: " + String.join(", ", group.read())),
                    visit
                        .post(
                            GROUPS,
                            named,
                            GrantFields.of(
                                visit, refused, group.roles(), group.read(), group.write()),
                            Controls.buttons(
                                Controls.verb(Controls.primary("Save grants"), "grant")))
                        .withClass("stack"))
                .withCondOpen(refused)));
  }

  private static DomContent member(String name) {
    return span(
            text(name),
            button("×").withName("member").withValue(name).attr("aria-label", "Remove " + name))
        .withClass("chip");
  }

  private static Answer changeGroup(Visit visit) {
    Form form = visit.form();
    ObjectNode named = Arguments.of("name", form.get("group"));
    switch (form.get("verb")) {
      case "delete" -> visit.perform("group_delete", named);
      case "leave" -> visit.perform("group_remove", named.put("members", form.get("member")));
      case "grant" -> visit.perform("group_add", named.setAll(GrantFields.arguments(form)));
      default -> visit.perform("group_add", named.put("members", form.get("member")));
    }
    return new Answer.Redirect(
        GROUPS, form.get("verb").equals("delete") ? Done.DELETED : Done.SAVED);
  }
}
