package dev.cairn.place;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a work tree has checked out. */
record Head(@Nullable String branch, boolean sideBranch, @Nullable String commit) {
  private static final String SYMBOLIC = "ref: ";
  private static final String BRANCHES = "refs/heads/";

  /** Taken for the default branch, in this order, where no remote says which it is. */
  private static final List<String> USUAL_DEFAULTS = List.of("main", "master", "trunk", "develop");

  static Head of(GitDirectory git) {
    String head = Disk.line(git.own().resolve("HEAD"));
    boolean attached = head.startsWith(SYMBOLIC);
    String ref = attached ? head.substring(SYMBOLIC.length()) : beingRebased(git);
    // With refs in a reftable, which is not read here, HEAD names the branch ".invalid".
    if (!ref.startsWith(BRANCHES) || ref.contains("/.")) {
      return new Head(null, false, commit(head));
    }
    String branch = ref.substring(BRANCHES.length());
    return new Head(branch, isSide(git, branch), attached ? tip(git, branch) : commit(head));
  }

  private static String beingRebased(GitDirectory git) {
    String ref = Disk.line(git.own().resolve("rebase-merge/head-name"));
    return ref.isEmpty() ? Disk.line(git.own().resolve("rebase-apply/head-name")) : ref;
  }

  private static boolean isSide(GitDirectory git, String branch) {
    String remoteBranches = "refs/remotes/" + git.config().remoteName() + "/";
    String remoteHead = loose(git, remoteBranches + "HEAD");
    if (remoteHead.startsWith(SYMBOLIC + remoteBranches)) {
      String stated = remoteHead.substring(SYMBOLIC.length() + remoteBranches.length());
      // Git never updates that note, so it outlives the renaming of master to main.
      boolean renamed =
          branch.equals("main") && stated.equals("master") && tip(git, stated) == null;
      return !branch.equals(stated) && !renamed;
    }
    for (String usual : USUAL_DEFAULTS) {
      if (branch.equals(usual)) {
        return false;
      }
      if (tip(git, usual) != null) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable String tip(GitDirectory git, String branch) {
    String loose = loose(git, BRANCHES + branch);
    return loose.isEmpty() ? packed(git, " " + BRANCHES + branch) : commit(loose);
  }

  private static String loose(GitDirectory git, String ref) {
    Path file = Disk.resolve(git.common(), ref);
    return file == null ? "" : Disk.line(file);
  }

  /** Refs are sorted, so the many remote branches and tags need not be read. */
  private static @Nullable String packed(GitDirectory git, String lineEnd) {
    Path file = git.common().resolve("packed-refs");
    if (!Files.isRegularFile(file)) {
      return null;
    }
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (line.endsWith(lineEnd)) {
          return commit(line.substring(0, line.length() - lineEnd.length()));
        }
        if (line.contains(" refs/remotes/") || line.contains(" refs/tags/")) {
          break;
        }
      }
      return null;
    } catch (IOException e) {
      return null;
    }
  }

  private static @Nullable String commit(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!HexFormat.isHexDigit(text.charAt(i))) {
        return null;
      }
    }
    return text.length() == 40 || text.length() == 64 ? text : null;
  }
}
