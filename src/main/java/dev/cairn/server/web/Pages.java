package dev.cairn.server.web;

import static java.util.Objects.requireNonNullElse;

import dev.cairn.catalog.Operations;
import dev.cairn.operation.Catalog;
import dev.cairn.server.Gate;
import dev.cairn.server.Refusal;
import dev.cairn.server.ServerSettings;
import dev.cairn.server.web.html.Urls;
import dev.cairn.signin.CodeFlow;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.net.URI;
import java.util.Optional;
import java.util.function.Supplier;

/** The web interface, as a server takes it in. */
public final class Pages {
  /** Where a bearer of a token posts, to get the path of a one-time link. */
  public static final String LINKS = Door.LINK;

  private Pages() {}

  /** {@code address} gives where browsers reach the server, once it listens. */
  public static void addTo(
      RoutesConfig routes,
      Gate gate,
      ServerSettings settings,
      Optional<CodeFlow> provider,
      Supplier<URI> address) {
    Catalog catalog = Operations.catalog();
    Cookies cookies = new Cookies(gate.home().settings(), settings);
    Door door = new Door(gate, cookies, provider, address);
    door.addTo(routes);
    StaticFiles.addTo(routes);
    new GraphApi(gate, catalog, cookies, door).addTo(routes);

    Site site = new Site(routes, gate, catalog, cookies, door);
    DashboardPage.addTo(site);
    ProjectPages.addTo(site);
    SearchPage.addTo(site);
    Editor.addTo(site);
    MemoryPage.addTo(site);
    HistoryPage.addTo(site);
    TrashPage.addTo(site);
    ReviewPage.addTo(site);
    ConflictsPage.addTo(site);
    ProposalQueuePage.addTo(site);
    ProposalPage.addTo(site);
    GraphPage.addTo(site);
    SettingsPages.addTo(site);
    new ConnectPage(settings.publicUrl()).addTo(site);
    PrincipalPages.addTo(site);
    GroupsPage.addTo(site);
    AdminPages.addTo(site);
    routes.error(404, Pages::lost);
  }

  /** Where a browser redeems a link's code. */
  public static String linkPath(String code) {
    return Urls.of(Door.LINK, "code", code);
  }

  /** A person who mistypes an address gets a page; a program keeps its JSON. */
  private static void lost(Context context) {
    if (context.endpoints().lastHttpEndpoint() == null
        && requireNonNullElse(context.header("Accept"), "").startsWith("text/html")) {
      Frame.explain(context, new Refusal(404, "not_found", "No page has that address."));
    }
  }
}
