package dev.cairn.server.web;

import static j2html.TagCreator.code;
import static j2html.TagCreator.each;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.access.Principal;
import dev.cairn.base.Failure;
import dev.cairn.server.web.PrincipalPages.Account;
import dev.cairn.server.web.PrincipalPages.Admitted;
import dev.cairn.server.web.html.Controls;
import dev.cairn.server.web.html.Icon;
import dev.cairn.server.web.html.Parts;
import dev.cairn.server.web.html.Urls;
import j2html.tags.DomContent;
import java.util.List;

/** One principal: its grants, tokens and standing. */
final class PrincipalPage {
  private PrincipalPage() {}

  static void addTo(Site site) {
    site.page("/admin/principals/{name}", PrincipalPage::show);
    site.action("/admin/principals/{name}", PrincipalPage::change, PrincipalPage::show);
  }

  static Answer withToken(Visit visit, Admitted admitted) {
    Account account = admitted.principal();
    return page(
        visit, account, SettingsPages.once("The token of " + account.name(), admitted.token()));
  }

  private static Answer change(Visit visit) {
    Form form = visit.form();
    String verb = form.get("verb");
    ObjectNode arguments = Arguments.of("name", visit.path("name"));
    switch (verb) {
      case "rotate" -> {
        arguments.put("expires", form.get("expires"));
        return withToken(visit, visit.ask("principal_rotate", Admitted.class, arguments));
      }
      case "update" -> arguments.setAll(GrantFields.arguments(form));
      case "rename" -> arguments.put("new_name", form.get("new_name"));
      case "enable", "disable", "revoke", "delete" -> {}
      default -> throw Failure.invalid("That is nothing that can be done to a principal.");
    }
    return new Answer.Redirect(
        visit.ask("principal_" + verb, Account.class, arguments).url(), Done.SAVED);
  }

  private static Answer show(Visit visit) {
    Account account =
        PrincipalPages.accounts(visit).stream()
            .filter(each -> each.name().equals(visit.path("name")))
            .findFirst()
            .orElseThrow(() -> Failure.notFound("No principal has that name."));
    return page(visit, account, Parts.nothing());
  }

  private static Answer page(Visit visit, Account account, DomContent token) {
    return new Answer.Page(
        Section.ADMINISTRATION,
        account.name(),
        Parts.trail(Section.ADMINISTRATION.link()),
        Parts.heading(account.name(), "", PrincipalPages.state(account)),
        token,
        account.state() == Principal.State.DELETED
            ? Parts.empty(
                Icon.PEOPLE, "Deleted", "Its memories stay, and its name is not given again.")
            : Parts.columns(
                each(grants(visit, account), tokens(visit, account)),
                each(naming(visit, account), standing(visit, account))));
  }

  private static DomContent grants(Visit visit, Account account) {
    boolean refused = visit.refusal() != null && visit.form().get("verb").equals("update");
    return Parts.card(
        "Grants",
        visit
            .post(
                account.url(),
                GrantFields.of(visit, refused, account.roles(), account.read(), account.write()),
                Controls.buttons(Controls.verb(Controls.primary("Save grants"), "update")))
            .withClass("padded"));
  }

  private static DomContent tokens(Visit visit, Account account) {
    return Parts.card(
        "Tokens",
        account.tokens().isEmpty()
            ? Parts.quiet("It has none.")
            : Parts.grid(
                List.of("Token", "Made", "Expires"),
                account.tokens(),
                each ->
                    List.of(
                        span(Parts.given(each.label(), label -> text(label)), code(each.id()))
                            .withClass("wrap"),
                        Parts.moment(each.createdAt()),
                        SettingsPages.expiryOf(each))),
        Parts.padded(
            visit
                .post(
                    account.url(),
                    SettingsPages.expiry(visit),
                    Controls.verb(
                        Controls.grave(
                            "Replace all with a new one",
                            "End all its tokens, and make a new one?"),
                        "rotate"))
                .withClass("inline")));
  }

  private static DomContent naming(Visit visit, Account account) {
    return Parts.card(
        "Name and groups",
        Parts.padded(
            visit
                .post(
                    account.url(),
                    Controls.line("new_name", visit.typed("new_name", account.name()))
                        .isRequired()
                        .attr("aria-label", "Name"),
                    Controls.verb(Controls.submit("Rename"), "rename"))
                .withClass("inline"),
            Parts.facts(Parts.fact("Groups", PrincipalPages.groups(account))),
            p(
                Parts.link(
                    Urls.of("/graph", "as", account.name()), "Simulate its view of the graph"))));
  }

  private static DomContent standing(Visit visit, Account account) {
    return Parts.card(
        "Access",
        visit
            .post(
                account.url(),
                p("Disabling keeps it out for now. Revoking also ends its tokens, and it can then be deleted.")
                    .withClass("hint"),
                Controls.buttons(
                    account.state() == Principal.State.ENABLED
                        ? Controls.verb(Controls.submit("Disable"), "disable")
                        : Controls.verb(Controls.submit("Enable"), "enable"),
                    account.state() == Principal.State.REVOKED
                        ? Controls.verb(Controls.grave("Delete", "Delete it for good?"), "delete")
                        : Controls.verb(Controls.grave("Revoke", "End all its tokens?"), "revoke")))
            .withClass("padded"));
  }
}
