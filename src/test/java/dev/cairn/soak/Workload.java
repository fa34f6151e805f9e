package dev.cairn.soak;

import dev.cairn.soak.Model.Board;
import dev.cairn.soak.Model.Note;
import dev.cairn.soak.Model.State;
import dev.cairn.testing.Mcp;
import dev.cairn.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What one agent, and a person beside it, do to their notes. Every answer is held to the model. */
final class Workload {
  private static final int MAX_LIVE = 30;
  private static final int STEPS_PER_BOARD = 400;
  private static final Pattern PATH = Pattern.compile("/(soak|projects)/[\\w/-]+\\.md");

  /** Throws if the server dies before it answers. */
  @FunctionalInterface
  interface Server {
    Mcp.Answer call(String tool, Object... arguments);
  }

  private final Site site;
  private final Model model;
  private final Random random;
  private final Server server;
  private final List<Note> live = new ArrayList<>();
  private final List<Object[]> saves = new ArrayList<>();

  /** Finds out what became of the call that has had no answer. */
  private Runnable unanswered;

  /** After a kill, a file may lag until the next write. To edit it then is to lose a race. */
  private boolean filesAreLevel;

  Workload(Site site, Model model, Random random, Server server) {
    this.site = site;
    this.model = model;
    this.random = random;
    this.server = server;
  }

  /** Call it first on each new server. */
  void resume() {
    if (unanswered != null) {
      unanswered.run();
      unanswered = null;
    }
  }

  void step() {
    int dice = random.nextInt(100);
    if (live.size() < 2 || (dice < 20 && live.size() < MAX_LIVE)) {
      remember();
      return;
    }
    Note note = live.get(random.nextInt(live.size()));
    State now = note.state;
    String line = Model.newLine(random);
    if (dice < 25) {
      observe(note, now);
      change(note, "forget", now.forgotten(), "forget");
    } else if (dice < 37) {
      change(note, "append", now.plus(line), "revise", "append", line);
    } else if (dice < 47) {
      String old = now.lines().get(random.nextInt(now.lines().size()));
      change(note, "edit", now.replacing(old, line), "revise", "old_text", old, "new_text", line);
    } else if (dice < 53) {
      String path = newPath(note.key);
      change(note, "move", now.at(path), "revise", "path", path);
    } else if (dice < 59) {
      // Its memory may have been edited, moved or forgotten since, so only the key can stop a copy.
      ok("remember", saves.get(random.nextInt(saves.size())));
      model.count("repeat with a key");
    } else if (dice < 66) {
      observe(note, now);
      model.count("read");
    } else if (dice < 82 || !filesAreLevel) {
      appendToBoard(line);
    } else {
      byHand(note, line);
    }
  }

  private void remember() {
    String key = Model.newKey(random);
    String line = Model.newLine(random);
    String path = random.nextBoolean() ? newPath(key) : null;
    Object[] arguments = {"title", key, "body", line, "path", path, "idempotency_key", key};
    unanswered =
        () -> {
          String saved = ok("read", "id", Mcp.idIn(ok("remember", arguments)));
          add(key, new State(pathIn(saved), List.of(line), true), "remember");
          saves.add(arguments);
        };
    resume();
  }

  private void change(Note note, String step, State after, String tool, Object... arguments) {
    filesAreLevel = false;
    unanswered =
        () -> {
          note.steps.add(step + " unanswered");
          settle(note, observe(note, after, note.state));
          model.count("unanswered, and found whole or absent");
        };
    ok(tool, Stream.concat(Stream.of("id", note.state.path()), Stream.of(arguments)).toArray());
    unanswered = null;
    filesAreLevel = true;
    note.trashedIn = after.live() ? null : site.tree();
    acknowledge(note, step, after);
  }

  private void appendToBoard(String line) {
    Board board = model.boards.get(model.stepCount() / STEPS_PER_BOARD % model.boards.size());
    board.sent().add(line);
    ok("revise", "id", board.path(), "append", line);
    board.acknowledged().add(line);
    model.count("append to a shared memory");
  }

  private void byHand(Note note, String line) {
    Path file = site.file(note.state.path());
    int dice = random.nextInt(10);
    try {
      if (dice < 2) {
        String key = Model.newKey(random);
        String path = newPath(key);
        save(site.file(path), "# " + key + "\n\n" + line + "\n");
        add(key, new State(path, List.of(line), true), "add by hand");
      } else if (dice < 5) {
        save(file, Files.readString(file) + line + "\n");
        acknowledge(note, "edit by hand", note.state.plus(line));
      } else if (dice < 7) {
        Files.writeString(file, line + "\n", StandardOpenOption.APPEND);
        acknowledge(note, "edit by hand", note.state.plus(line));
      } else if (dice < 9) {
        String path = newPath(note.key);
        Files.createDirectories(site.file(path).getParent());
        Files.move(file, site.file(path));
        acknowledge(note, "move by hand", note.state.at(path));
      } else {
        Files.delete(file);
        acknowledge(note, "delete by hand", note.state.forgotten());
      }
    } catch (IOException e) {
      model.faults.add("The file of " + note + " could not be edited: " + e);
    }
  }

  /** As editors do it. */
  private static void save(Path file, String text) throws IOException {
    Path aside = Sandbox.write(file.resolveSibling("." + file.getFileName() + ".swp"), text);
    Files.move(aside, file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Which of the states the server shows. It is a fault if it shows none of them. */
  private State observe(Note note, State... allowed) {
    String shown = "nothing";
    State found = null;
    for (int i = 0; i < allowed.length && found == null; i++) {
      Mcp.Answer answer = server.call("read", "id", allowed[i].path());
      shown = answer.text();
      found = answer.isError() ? null : new State(pathIn(shown), Model.linesIn(shown), true);
    }
    for (State state : allowed) {
      if (state.live() ? state.equals(found) : found == null) {
        return state;
      }
    }
    model.faults.add("Expected " + List.of(allowed) + " of " + note + ", but read " + shown);
    return note.state;
  }

  private void add(String key, State state, String step) {
    Note note = new Note(key, state);
    live.add(note);
    model.notes.add(note);
    acknowledge(note, step, state);
  }

  private void acknowledge(Note note, String step, State state) {
    note.steps.add(step);
    settle(note, state);
    model.count(step);
  }

  private void settle(Note note, State state) {
    note.state = state;
    if (!state.live()) {
      live.remove(note);
    }
  }

  private String ok(String tool, Object... arguments) {
    Mcp.Answer answer = server.call(tool, arguments);
    if (answer.isError()) {
      model.faults.add(tool + Arrays.toString(arguments) + " was refused: " + answer.text());
    }
    return answer.text();
  }

  private String newPath(String key) {
    return "/soak/" + random.nextInt(4) + "/" + key + "-" + random.nextInt(1_000_000) + ".md";
  }

  private static String pathIn(String text) {
    return PATH.matcher(text).results().map(MatchResult::group).findFirst().orElse("");
  }
}
