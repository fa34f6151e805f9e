package dev.cairn.server.web;

import static j2html.TagCreator.code;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.input;
import static j2html.TagCreator.p;
import static j2html.TagCreator.text;

import dev.cairn.server.web.html.Controls;
import dev.cairn.server.web.html.Icon;
import dev.cairn.server.web.html.Parts;
import dev.cairn.server.web.html.Urls;
import j2html.tags.DomContent;

/** What someone sees at the {@link Door}. */
final class SignInForm {
  private SignInForm() {}

  static DomContent of(DomContent notice, boolean withProvider, String proof, String next) {
    DomContent token =
        input()
            .withType("password")
            .withName("token")
            .isRequired()
            .attr("autocomplete", "current-password");
    return Frame.alone(
        "Sign in to Cairn",
        notice,
        Parts.when(
            withProvider,
            () ->
                each(
                    Parts.primaryLink(
                        Urls.of(Door.PROVIDER, "next", next), Icon.SHIELD, "Use single sign-on"),
                    p("or").withClass("or"))),
        form(
                Controls.hidden(Cookies.PROOF, proof),
                Controls.hidden("next", next),
                Controls.field("Token", token),
                withProvider ? Controls.submit("Sign in") : Controls.primary("Sign in"))
            .withMethod("post")
            .withAction(Door.LOGIN)
            .withClass("stack"),
        p(
                text("No token at hand? Run "),
                code("cairn ui"),
                text(" in a terminal, and it opens these pages signed in."))
            .withClass("muted"));
  }
}
