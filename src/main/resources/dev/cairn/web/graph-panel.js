// The panel beside the graph, through which all of it can be reached without a pointer.
// It is built from elements and text nodes, so nothing stored is ever parsed as markup.

/** @import { Detail, Embeddings, Graph, Memory } from "./graph-api.js" */

/**
 * @typedef {object} Moves
 * @property {(id: string) => void} pick shows one memory
 * @property {(place: Record<string, string>) => void} go draws another part of the graph
 * @property {() => void} back leaves one memory for the summary
 */

const LISTED = 40;

/** @type {Record<string, { words: string, advice: string, tone: string }>} */
export const RULES = {
  index_stale: { words: "The index is being rebuilt", advice: "Look again shortly.", tone: "warn" },
  broken_links: {
    words: "With broken links",
    advice: "Each links to a memory that is gone, or never was.",
    tone: "bad",
  },
  exact_duplicate: {
    words: "Exact duplicates",
    advice: "Each has the same kind, title and text as another.",
    tone: "warn",
  },
  pending_proposals: {
    words: "With a pending proposal",
    advice: "A curator has yet to decide on a change to each.",
    tone: "info",
  },
  embedding_missing: {
    words: "Not embedded yet",
    advice: "Until then, only their words find them.",
    tone: "warn",
  },
  embedding_stale: {
    words: "Changed, and not embedded again",
    advice: "Until then, only their words find them.",
    tone: "warn",
  },
  orphan: {
    words: "Orphans",
    advice: "They link to nothing, and nothing links to them. Search finds them all the same.",
    tone: "plain",
  },
};

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} name
 * @param {string} className
 * @param {(Node | string | false | undefined)[]} children
 */
function element(name, className, ...children) {
  const made = document.createElement(name);
  if (className) made.className = className;
  made.append(...children.flatMap((child) => child || []));
  return made;
}

/**
 * @param {string} className
 * @param {() => void} action
 * @param {(Node | string | false)[]} children
 */
export function button(className, action, ...children) {
  return Object.assign(element("button", className, ...children), { onclick: action });
}

function link(/** @type {string} */ className, /** @type {string} */ href, words = "") {
  return Object.assign(element("a", className, words), { href });
}

function counted(/** @type {number} */ count, one = "memory", many = "memories") {
  return `${count.toLocaleString("en-US")} ${count === 1 ? one : many}`;
}

/** Nothing at all for no rows. */
function section(/** @type {string} */ title, /** @type {Node[]} */ rows) {
  if (rows.length === 0) return [];
  const items = rows.map((row) => element("li", "", row));
  return [title && element("h3", "", title), element("ul", "mentions", ...items)];
}

function badge(/** @type {string} */ tone, /** @type {string | number} */ words) {
  return element("span", `badge ${tone}`, words.toLocaleString("en-US"));
}

function rowsOf(/** @type {Memory[]} */ memories, /** @type {Moves} */ moves) {
  return memories.map(({ id, kind, title }) =>
    button(`mention dot ${kind}`, () => moves.pick(id), title),
  );
}

/** Focus that was in the panel goes to its new heading, rather than being lost. */
function fill(/** @type {string} */ title, /** @type {(Node | string | false)[]} */ ...content) {
  const panel = document.getElementById("panel");
  const hadFocus = panel?.contains(document.activeElement);
  const heading = Object.assign(element("h2", "", title), { tabIndex: -1 });
  panel?.replaceChildren(heading, ...content.flatMap((part) => part || []));
  if (hadFocus) heading.focus({ preventScroll: true });
}

/**
 * @param {string} title
 * @param {Graph} graph
 * @param {string | undefined} rule the diagnostic that chose these memories, if one did
 * @param {Moves} moves
 */
export function showSummary(title, graph, rule, moves) {
  const { memories, links } = graph.metrics;
  const advice =
    RULES[rule ?? ""]?.advice ??
    (memories === 0
      ? "Memories appear here as they are saved. Write [[a title]] in one to link it to another."
      : graph.mode === "aggregated" && "Too many to draw one by one. Open a cluster, or search.");
  const diagnostics = graph.diagnostics.map((each) =>
    button(
      "mention",
      () => moves.go({ rule: each.rule }),
      RULES[each.rule].words,
      each.count > 0 && badge(RULES[each.rule].tone, each.count),
    ),
  );
  const clusters = graph.clusters.map(({ id, label, size }) =>
    button("mention", () => moves.go({ cluster: id }), label, badge("plain", size)),
  );
  const leading = [...graph.nodes].sort((one, other) => other.degree - one.degree);
  fill(
    title,
    element("p", "muted", `${counted(memories)}, ${counted(links, "link", "links")}`),
    advice && element("p", "muted", advice),
    graph.truncated && element("p", "banner warn", "Only a part of it fits the picture."),
    ...section("Diagnostics", rule ? [] : diagnostics),
    ...section("Clusters", clusters.length > 1 && !rule ? clusters : []),
    ...section(
      rule ? "" : leading.length > LISTED ? "Most connected" : "Memories",
      rowsOf(rule ? graph.nodes : leading.slice(0, LISTED), moves),
    ),
  );
}

/**
 * @param {string} title
 * @param {Memory[]} memories
 * @param {Moves} moves
 */
export function showList(title, memories, moves) {
  fill(title, ...section("", rowsOf(memories, moves)));
}

/**
 * @param {Detail} detail
 * @param {Graph} graph
 * @param {Moves} moves
 */
export function showMemory(detail, graph, moves) {
  const { node } = detail;
  const tied = (/** @type {Detail["inbound"]} */ all, /** @type {string} */ relation) =>
    rowsOf(
      all.filter((each) => each.relation === relation),
      moves,
    );
  const plain = (/** @type {string} */ words) => element("p", "mention path", words);
  fill(
    node.title,
    element(
      "div",
      "wrap",
      element("span", `dot ${node.kind}`, `${node.kind}, ${node.status}`),
      node.retired && badge("plain", "retired"),
      ["missing", "stale"].includes(node.embedding) && badge("warn", "not embedded yet"),
      ...node.tags.map((tag) => link("tag", `/memories?${new URLSearchParams({ tag })}`, tag)),
    ),
    element("p", "excerpt", detail.description ?? detail.preview),
    element(
      "div",
      "actions",
      link("button small primary", `/memories/${node.id}`, "Open"),
      button("button small", () => moves.go({ around: node.id }), "Neighbours"),
      button("button small", () => moves.go({ around: node.id, depth: "2" }), "Wider"),
      button("button small", moves.back, "Close"),
    ),
    ...section("Broken links", detail.broken_targets.map(plain)),
    ...section(
      "Proposals",
      graph.proposals
        .filter((each) => each.concept_ids.includes(node.id))
        .map((each) => link("mention", `/proposals/${each.id}`, each.intent)),
    ),
    ...section("Assets", node.assets.map(plain)),
    ...section("Superseded by", tied(detail.inbound, "supersedes")),
    ...section("Supersedes", tied(detail.outbound, "supersedes")),
    ...section("Links to", tied(detail.outbound, "link")),
    ...section("Linked from", tied(detail.inbound, "link")),
  );
}

export function showEmbeddings(/** @type {Embeddings} */ state) {
  const words = !state.model
    ? "Search by meaning is switched off."
    : `${counted(state.embedded)} embedded, ${state.waiting.toLocaleString("en-US")} waiting.`;
  const fault = state.failing ? " The model is failing; the server's log says why." : "";
  const note = element("p", `banner ${state.failing ? "warn" : "plain"}`, words + fault);
  note.role = "status";
  document.querySelector("#panel h2")?.after(note);
}

export function showFault(/** @type {unknown} */ error) {
  const message = error instanceof TypeError ? "The server does not answer." : error;
  const note = element(
    "p",
    "banner bad",
    message instanceof Error ? message.message : `${message}`,
  );
  note.role = "alert";
  fill("That did not work", note);
}
