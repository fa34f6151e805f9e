package dev.cairn.server.web;

import static j2html.TagCreator.text;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.access.Audience;
import dev.cairn.access.Principal;
import dev.cairn.access.Profile;
import dev.cairn.access.Role;
import dev.cairn.base.Failure;
import dev.cairn.principal.Token;
import dev.cairn.server.web.html.Controls;
import dev.cairn.server.web.html.Icon;
import dev.cairn.server.web.html.Parts;
import dev.cairn.server.web.html.Parts.Tone;
import j2html.tags.DomContent;
import java.util.List;

/** The people and agents that the server lets in. */
final class PrincipalPages {
  private static final String NEW = "/admin/new";

  record Account(
      String name,
      Principal.State state,
      List<Role> roles,
      List<String> read,
      List<String> write,
      List<String> groups,
      List<Token> tokens) {
    String url() {
      return "/admin/principals/" + name;
    }
  }

  private record Accounts(List<Account> principals) {}

  record Admitted(Account principal, String token) {}

  private PrincipalPages() {}

  static void addTo(Site site) {
    site.page("/admin", PrincipalPages::list);
    site.page(NEW, PrincipalPages::blank);
    site.action(NEW, PrincipalPages::add, PrincipalPages::blank);
    PrincipalPage.addTo(site);
  }

  static List<Account> accounts(Visit visit) {
    return visit.ask("principal_list", Accounts.class).principals();
  }

  static List<String> enabledNames(Visit visit) {
    return accounts(visit).stream()
        .filter(account -> account.state() == Principal.State.ENABLED)
        .map(Account::name)
        .toList();
  }

  private static Answer list(Visit visit) {
    List<Account> accounts = accounts(visit);
    return new Answer.Page(
        Section.ADMINISTRATION,
        "Principals",
        AdminPages.top("/admin", Parts.primaryLink(NEW, Icon.PLUS, "New principal")),
        Parts.grid(
            List.of("Name", "State", "Roles", "Reads", "Writes", "Groups"),
            accounts,
            account ->
                List.of(
                    Parts.link(account.url(), account.name()).withClass("title"),
                    state(account),
                    SettingsPages.roles(account.roles()),
                    Parts.codes(account.read()),
                    Parts.codes(account.write()),
                    groups(account))));
  }

  static DomContent groups(Account account) {
    return account.groups().isEmpty()
        ? Parts.muted("None")
        : text(String.join(", ", account.groups()));
  }

  static DomContent state(Account account) {
    Tone tone =
        switch (account.state()) {
          case ENABLED -> Tone.GOOD;
          case DISABLED -> Tone.WARN;
          case REVOKED -> Tone.BAD;
          case DELETED -> Tone.PLAIN;
        };
    return Parts.badge(tone, Parts.capital(account.state()));
  }

  private static Answer blank(Visit visit) {
    visit.call().admit(Audience.ADMINISTRATORS);
    return new Answer.Page(
        Section.ADMINISTRATION,
        "New principal",
        Parts.trail(Section.ADMINISTRATION.link()),
        Parts.heading("New principal", "A person or an agent, with a token of its own."),
        visit
            .post(
                NEW,
                Controls.beside(
                    Controls.field(
                        "Name",
                        Controls.line("name", visit.typed("name", "")).isRequired().isAutofocus(),
                        "Lower-case letters, digits and hyphens"),
                    SettingsPages.expiry(visit)),
                GrantFields.of(
                    visit, visit.refusal() != null, Profile.USUAL_ROLES, List.of(), List.of()),
                Controls.buttons(Controls.primary("Create, and show its token")))
            .withClass("card padded narrow"));
  }

  private static Answer add(Visit visit) {
    Form form = visit.form();
    if (form.all("roles").isEmpty()) {
      // To the operation, no roles mean the usual ones.
      throw Failure.invalid("Tick at least one role.");
    }
    ObjectNode arguments =
        GrantFields.arguments(form)
            .put("name", form.get("name"))
            .put("expires", form.get("expires"));
    return PrincipalPage.withToken(visit, visit.ask("principal_add", Admitted.class, arguments));
  }
}
