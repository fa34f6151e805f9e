// The graph page. Its address says what is drawn, so every view can be linked to and gone back to.

/** @import { Detail, Embeddings, Graph, Memory } from "./graph-api.js" */
/** @import { Dot, Look, Tie } from "./graph-layout.js" */
import { ask, request } from "./graph-api.js";
import * as panel from "./graph-panel.js";
import { Scene } from "./graph-scene.js";

const TYPING_PAUSE_MS = 150;
const PARTS = ["cluster", "around", "depth", "rule"];

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("scene"));
const find = /** @type {HTMLInputElement} */ (document.getElementById("find"));
const scene = new Scene(canvas, (dot) => attempt(() => pickDot(dot)));

/** @type {Graph | undefined} */
let graph;
/** Counts what was asked of the panel, so that a late answer never replaces a newer one. */
let turn = 0;
/** Counts the views asked for. Using the panel while one is on its way must not call it off. */
let view = 0;

/** @type {panel.Moves} */
const moves = {
  pick: (id) => attempt(() => pick(id, true)),
  go(place) {
    const url = new URL(location.href);
    for (const part of PARTS) url.searchParams.delete(part);
    for (const [name, value] of Object.entries(place)) {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    history.pushState(null, "", url);
    attempt(load);
  },
  back: summarise,
};

function attempt(/** @type {() => Promise<void>} */ work) {
  work().catch(panel.showFault);
}

function address(/** @type {string} */ name) {
  return new URLSearchParams(location.search).get(name) ?? "";
}

/** @returns {Promise<Graph>} */
async function fetchGraph() {
  const [around, cluster, rule] = [address("around"), address("cluster"), address("rule")];
  if (around) {
    const depth = new URLSearchParams({ depth: address("depth") });
    return ask(`neighbourhood/${encodeURIComponent(around)}?${depth}`);
  }
  if (cluster) return ask(`clusters/${encodeURIComponent(cluster)}`);
  /** @type {Graph} */
  const overview = await ask(`overview?${new URLSearchParams({ project: address("project") })}`);
  if (!rule) return overview;
  const found = overview.diagnostics.find((each) => each.rule === rule);
  /** @type {Graph} */
  const affected = await ask("export/json", { concept_ids: found?.concept_ids ?? [] });
  return { ...affected, truncated: affected.nodes.length < (found?.count ?? 0) };
}

async function load() {
  const mine = ++view;
  turn++;
  delete canvas.dataset.drawn;
  showAddress();
  const fetched = await fetchGraph().catch((error) => {
    if (mine !== view) return undefined;
    // What the last view showed must not pass for this one's.
    graph = undefined;
    scene.show([], [], []);
    throw error;
  });
  if (mine !== view) return;
  graph = fetched;
  find.value = "";
  draw();
  summarise();
  if (address("around")) await pick(address("around").toLowerCase(), false);
}

function showAddress() {
  for (const choice of document.querySelectorAll("select")) choice.value = address(choice.name);
  const simulation = /** @type {HTMLElement} */ (document.getElementById("simulation"));
  simulation.hidden = !address("as");
  simulation.textContent = `Simulation: what you may read, narrowed to what ${address("as")} may. It is no test of their sign-in, and their own folder and projects stay hidden.`;
  const inPart = PARTS.some(address);
  document
    .getElementById("crumbs")
    ?.replaceChildren(inPart ? panel.button("button small", () => moves.go({}), "← Overview") : "");
}

function summarise() {
  if (!graph) return;
  turn++;
  scene.select(undefined);
  scene.mark(undefined);
  const title = address("around")
    ? "Neighbourhood"
    : address("cluster")
      ? (graph.clusters[0]?.label ?? "Cluster")
      : (panel.RULES[address("rule")]?.words ?? (address("project") || "Overview"));
  panel.showSummary(title, graph, address("rule"), moves);
}

function isOn(/** @type {string} */ layer) {
  return document.querySelector(`[data-layer=${layer}]`)?.ariaPressed === "true";
}

function draw() {
  if (!graph) return;
  /** @type {Look[]} */
  const looks = [];
  /** @type {Tie[]} */
  const ties = graph.edges.map((edge) => ({ ...edge, dashed: edge.kind === "supersedes" }));
  if (graph.mode === "aggregated") {
    for (const { id, label, size } of graph.clusters) {
      const r = 10 + 1.6 * Math.sqrt(size);
      looks.push({ id, role: "cluster", label, colour: "decision", r, count: `${size}` });
    }
  }
  const nodes = graph.nodes.filter((node) => isOn("unlinked") || node.degree > 0);
  for (const { id, title, kind, degree, cluster, retired } of nodes) {
    const r = Math.min(16, 4 + 1.6 * Math.sqrt(degree));
    looks.push({
      id,
      role: "memory",
      label: title,
      colour: kind,
      r,
      group: cluster,
      hollow: retired,
    });
  }
  for (const [look, members] of satellites(graph, nodes)) {
    looks.push({ ...look, group: members[0]?.cluster });
    ties.push(...members.map((member) => ({ source: look.id, target: member.id })));
  }
  scene.show(looks, ties, graph.clusters);
  document.getElementById("legend")?.toggleAttribute("hidden", graph.mode === "aggregated");
  canvas.dataset.drawn = `${looks.length}`;
  performance.mark("graph-drawn");
}

/**
 * The tags, proposals and assets that are switched on, each with the memories that it belongs to.
 * @param {Graph} graph
 * @param {Memory[]} nodes
 * @returns {Generator<[Look, Memory[]]>}
 */
function* satellites(graph, nodes) {
  const tagged = nodes.flatMap((node) => node.tags.map((tag) => ({ tag, node })));
  for (const [tag, uses] of isOn("tags") ? d3.group(tagged, (use) => use.tag) : []) {
    const r = Math.min(14, 3 + Math.sqrt(uses.length));
    const look = { id: `#${tag}`, role: "tag", label: `#${tag}`, colour: "good", r, hollow: true };
    yield [look, uses.map((use) => use.node)];
  }
  const proposals = isOn("proposals") && graph.mode === "direct" ? graph.proposals : [];
  for (const { id, intent, concept_ids } of proposals) {
    const look = { id, role: "proposal", label: `Proposal: ${intent}`, colour: "warn", r: 5 };
    yield [look, nodes.filter((node) => concept_ids.includes(node.id))];
  }
  for (const node of isOn("assets") ? nodes : []) {
    for (const label of node.assets) {
      yield [{ id: `${node.id} ${label}`, role: "asset", label, colour: "snippet", r: 4 }, [node]];
    }
  }
}

async function pickDot(/** @type {Dot | undefined} */ dot) {
  if (!dot) summarise();
  else if (dot.role === "cluster") moves.go({ cluster: dot.id });
  else if (dot.role === "proposal") location.assign(`/proposals/${dot.id}`);
  else if (dot.role === "tag") {
    turn++;
    scene.select(dot.id);
    const tagged = graph?.nodes.filter((node) => node.tags.includes(dot.id.slice(1))) ?? [];
    panel.showList(dot.label, tagged, moves);
  } else await pick(dot.id.split(" ")[0], false);
}

/** A memory that is not in the picture gets one of its own. */
async function pick(/** @type {string} */ id, /** @type {boolean} */ centre) {
  if (!scene.select(id, { centre }) && address("around").toLowerCase() !== id) {
    return moves.go({ around: id });
  }
  const mine = ++turn;
  /** @type {Detail} */
  const detail = await ask(`memories/${id}`);
  if (mine === turn && graph) panel.showMemory(detail, graph, moves);
}

async function search() {
  if (!find.value.trim()) return summarise();
  const mine = ++turn;
  /** @type {{ results: Memory[] }} */
  const { results } = await ask("search", { query: find.value });
  if (mine !== turn) return;
  scene.select(undefined);
  scene.mark(results.flatMap((memory) => [memory.id, memory.cluster]));
  panel.showList(results.length ? "Best matches" : "Nothing matches", results, moves);
}

/** Draws afresh, and has the embeddings that are waiting taken up, which a simulation may not. */
async function refresh() {
  /** @type {Embeddings} */
  const state = await (address("as")
    ? ask("embeddings/status")
    : ask("embeddings/refresh", { scope: "full", confirm_full: true }));
  await load();
  panel.showEmbeddings(state);
}

async function download(/** @type {string} */ format) {
  const drawn = scene.dots.filter((dot) => dot.role === "memory").map((dot) => dot.id);
  const response = await request(`export/${format}`, {
    ...(graph?.mode === "aggregated" ? { project: address("project") } : { concept_ids: drawn }),
    positions: Object.fromEntries(
      scene.dots
        .filter((dot) => dot.role === "memory" || dot.role === "cluster")
        .map((dot) => [dot.id, [dot.x * 1.5, dot.y * 1.5]]),
    ),
  });
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: `cairn-graph.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

let typing = 0;
find.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => attempt(search), TYPING_PAUSE_MS);
});
for (const choice of document.querySelectorAll("select")) {
  choice.addEventListener("change", () => moves.go({ [choice.name]: choice.value }));
}
for (const button of document.querySelectorAll("button")) {
  const { layer, zoom, export: format } = button.dataset;
  button.addEventListener("click", () => {
    if (layer) {
      button.ariaPressed = `${!isOn(layer)}`;
      draw();
    } else if (zoom === "fit") scene.fit();
    else if (zoom) scene.zoomBy(zoom === "in" ? 1.5 : 1 / 1.5);
    else if (format) attempt(() => download(format));
    else if (button.id === "refresh") attempt(refresh);
  });
}
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") summarise();
});
addEventListener("popstate", () => attempt(load));
attempt(load);
