package dev.cairn.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.clients.driver.Driver;
import dev.cairn.clients.model.Request;
import dev.cairn.clients.model.ScriptedModel;
import dev.cairn.clients.model.Step;
import dev.cairn.store.history.RealGit;
import dev.cairn.testing.Installed;
import dev.cairn.testing.Run;
import dev.cairn.testing.Sandbox;
import dev.cairn.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInfo;

/** A user with one client, a small repository, five memories about it, and a scripted model. */
abstract class Stage<D extends Driver> extends Sandbox {
  static final String CITED = "src/pool.py";
  static final String UNCHANGED = "LIMIT = 8\n";
  static final String UNCITED = "NOTICE";
  static final String UNCITED_TEXT = "Made on a Tuesday";

  static final String RULE = "Release notes are written in Esperanto";
  static final String ON_PROMPT = "Redis as the session cache";
  static final String ON_FILE = "Raising the limit above eight starved the workers";
  static final String ON_COMMAND = "Packaging twice corrupts the bundle";
  static final String ON_FAILURE = "Deleting the journal does not cure the checksum fault";

  private static final String ERROR = "Error: E4711 ledger checksum mismatch in segment seven";

  final D client;
  ScriptedModel model;

  /** The user's shell, whose only clients are the pinned ones. */
  Shell user;

  private Offline offline;

  /** Keeps the requests of each run, for whoever looks into a failure. */
  private Path records;

  private int plays;

  Stage(D client) {
    this.client = client;
  }

  @BeforeAll
  static void assumeIsolation() throws InterruptedException {
    Offline.assumeAvailable();
  }

  @BeforeEach
  final void setStageFor(TestInfo test) throws IOException {
    setStage(test.getTestMethod().orElseThrow().getName());
  }

  final void setStage(String scene) throws IOException {
    records = Path.of("target/requests", client.name(), scene);
    model = new ScriptedModel(project.resolve(CITED));
    offline = new Offline(root.resolve("model.sock"), model.address());
    makeUser();
    addClient(client);
    makeRepository();
    cairn.remember(RULE, "--pinned");
    failed(ON_PROMPT, "We moved sessions to Redis. Failover dropped every session.");
    failed(ON_FILE, "Throughput halved.", "--files", CITED);
    failed(ON_COMMAND, "A second `node bundle.js` appends to the first.");
    failed(ON_FAILURE, "It still printed `" + ERROR + "`.");
  }

  @AfterEach
  final void clearStage() throws IOException {
    if (offline != null) {
      offline.close();
      model.close();
      // JUnit would warn of each link that leads out of its folder.
      delete(root);
    }
  }

  final Map<String, String> settings() {
    return client.settings(Offline.URL, project);
  }

  /** Runs the client for one prompt of a new conversation, and gives the model's requests. */
  final List<Request> play(String prompt, List<Step> steps) {
    return play(client, prompt, steps);
  }

  /** The same, in any client that the user has. */
  final List<Request> play(Driver driver, String prompt, List<Step> steps) {
    return play(driver, driver.arguments(prompt), prompt, steps);
  }

  /** The same, in the latest conversation. */
  final List<Request> resume(String prompt, List<Step> steps) {
    return play(client, client.resuming(prompt), prompt, steps);
  }

  private List<Request> play(
      Driver driver, List<String> arguments, String prompt, List<Step> steps) {
    model.script(prompt, steps);
    Run run = run(driver, arguments);
    List<Request> requests = model.requests(prompt);
    write(records.resolve(++plays + ".jsonl"), jsonLines(requests.stream().map(Request::body)));
    assertThat(requests.size()).as("the requests of %s", run).isGreaterThan(steps.size());
    return requests;
  }

  final Run run(List<String> arguments) {
    return run(client, arguments);
  }

  private Run run(Driver driver, List<String> arguments) {
    List<String> command =
        Stream.concat(Stream.of(program(driver).toString()), arguments.stream()).toList();
    return offline(user, command);
  }

  /** Runs a command that must succeed, and that can reach only the model. */
  final Run offline(Shell shell, List<String> command) {
    Run run = shell.with("PWD", shell.directory()).exec(offline.command(command));
    assertThat(run.status()).as("the exit status of %s", run).isZero();
    return run;
  }

  /** It does nothing if the pinned version is there. npm needs the real user's settings. */
  private static void install(Driver driver) {
    new Shell(System.getenv(), Path.of("").toAbsolutePath(), "")
        .exec(List.of("bash", "-c", "source scripts/tools.sh && need_client " + driver.name()))
        .ok();
  }

  /** Puts a client on the user's path, with its settings. */
  final void addClient(Driver driver) throws IOException {
    Installed.assume("Node.js", driver.name());
    install(driver);
    Files.createSymbolicLink(
        program(driver),
        Path.of("target/clients", driver.name(), "node_modules", driver.program())
            .toAbsolutePath());
    driver.environment(Offline.URL).forEach((name, value) -> user = user.with(name, value));
    driver.settings(Offline.URL, project).forEach((file, text) -> write(home.resolve(file), text));
  }

  private Path program(Driver driver) {
    return root.resolve("bin").resolve(Path.of(driver.program()).getFileName());
  }

  private void makeUser() throws IOException {
    Path bin = Files.createDirectory(root.resolve("bin"));

    for (String tool : List.of("node", "git")) {
      Path found = Path.of(cairn.exec(List.of("sh", "-c", "command -v " + tool)).ok().strip());
      Files.createSymbolicLink(bin.resolve(tool), found);
    }
    Map<String, String> environment =
        Map.of(
            "HOME", home.toString(),
            "USER", "dana",
            "PATH", bin + ":" + System.getProperty("java.home") + "/bin:/usr/bin:/bin",
            "TMPDIR", Files.createDirectory(root.resolve("tmp")).toString(),
            "SHELL", "/bin/bash",
            "LANG", "C.UTF-8",
            "TERM", "dumb");
    user = new Shell(environment, project, "");
  }

  /** Both checks fail until the limit is 16. The quiet one never says "error". */
  private void makeRepository() throws IOException {
    String check = "grep -q 16 " + CITED + " && echo 'all good' && exit\n";
    write(project.resolve("verify.sh"), check + "echo '" + ERROR + "' >&2\nexit 1\n");
    write(project.resolve("quiet.sh"), check + "echo 'segment seven differs' >&2\nexit 1\n");
    write(project.resolve("bundle.js"), "console.log('bundled');\n");
    write(project.resolve(UNCITED), UNCITED_TEXT + "\n");
    RealGit.git(project, "init", "-qb", "main");
    RealGit.git(project, "add", ".");
    RealGit.commitFile(project, CITED, UNCHANGED);
  }

  private void failed(String title, String body, String... flags) {
    cairn.remember(
        title,
        Stream.concat(Stream.of("--kind", "attempt", "--body", body), Stream.of(flags))
            .toArray(String[]::new));
  }
}
