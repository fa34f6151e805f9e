package dev.cairn.promotion;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.base.Json;
import dev.cairn.promotion.Citations.Citation;
import dev.cairn.promotion.Citations.State;
import dev.cairn.seal.Secrets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Whether the promoted entries still cite files that exist. It edits no document. */
public record Audit(List<Finding> findings) {
  /** One entry, whose broken citations are given by path, each with its type. */
  public record Finding(
      String document,
      int line,
      String preview,
      String section,
      int found,
      int valid,
      Map<String, String> broken,
      double confidence,
      boolean stale) {}

  public static Audit of(Workspace workspace) {
    Targets.read(workspace.project());
    return workspace.exclusively(() -> check(workspace));
  }

  private static Audit check(Workspace workspace) {
    Journal journal = new Journal(workspace);
    Metadata metadata = new Metadata(workspace);
    Citations citations = new Citations(workspace.root());
    Map<String, Standing> byMarker = new HashMap<>();
    metadata.all().forEach(row -> byMarker.put(Markers.shortened(row.hash()), row));
    List<Finding> findings = new ArrayList<>();
    for (Promoted entry : Promoted.in(Targets.read(workspace.project()), journal)) {
      Standing standing = entry.standing(byMarker, journal, workspace.now());
      List<Citation> cited = citations.check(Secrets.hide(entry.text()));
      Confidence confidence = Confidence.of(cited, standing.validations());
      metadata.put(standing.rated(confidence, workspace.now()));
      Map<String, String> broken = new LinkedHashMap<>();
      Citations.having(cited, State.BROKEN)
          .forEach(citation -> broken.put(citation.path(), citation.type()));
      findings.add(
          new Finding(
              entry.document().name(),
              entry.start() + 1,
              Entry.preview(entry.text()),
              entry.section(),
              cited.size(),
              Citations.having(cited, State.VALID).size(),
              broken,
              confidence.value(),
              confidence.isStale()));
    }
    metadata.save();
    return new Audit(findings);
  }

  public long stale() {
    return findings.stream().filter(Finding::stale).count();
  }

  public ObjectNode json() {
    ObjectNode json =
        Json.object()
            .put("entries_checked", findings.size())
            .put("entries_healthy", findings.size() - stale())
            .put("entries_stale", stale());
    ArrayNode reports = json.putArray("reports");
    for (Finding finding : findings) {
      ArrayNode details =
          reports
              .addObject()
              .put("content_preview", finding.preview())
              .put("section", finding.section())
              .put("document", finding.document())
              .put("line", finding.line())
              .put("citations_found", finding.found())
              .put("citations_valid", finding.valid())
              .put("citations_broken", finding.broken().size())
              .put("confidence", finding.confidence())
              .putArray("broken_details");
      finding
          .broken()
          .forEach((path, type) -> details.addObject().put("type", type).put("path", path));
    }
    return json;
  }
}
