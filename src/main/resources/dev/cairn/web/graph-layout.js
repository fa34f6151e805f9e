// Decides where the dots lie: linked ones pull together, all push apart, and each group has a home.

/**
 * @typedef {object} Look
 * @property {string} id
 * @property {string} role what it stands for: a memory, cluster, tag, proposal or asset
 * @property {string} label
 * @property {string} colour the name of a property of the style sheet
 * @property {number} r
 * @property {string} [group] dots of one group gather
 * @property {string} [count] written inside it
 * @property {boolean} [hollow]
 *
 * @typedef {{ x: number, y: number }} Point
 * @typedef {Look & Point & { fx?: number | null, fy?: number | null }} Dot
 * @typedef {{ source: string, target: string, dashed?: boolean, weight?: number }} Tie
 * @typedef {{ source: Dot, target: Dot, dashed?: boolean, weight?: number }} Line
 * @typedef {{ id: string, label: string }} Group
 */

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const SPACING = 21;

export class Layout {
  /** The largest first. */
  dots;
  /** @type {Line[]} */
  lines;
  groups;
  #forces;

  /**
   * @param {Look[]} looks
   * @param {Tie[]} ties
   * @param {Group[]} groups
   * @param {() => void} onMove
   */
  constructor(looks, ties, groups, onMove) {
    const members = d3.group(looks, (look) => look.group);
    this.groups = groups.filter((group) => members.has(group.id));
    const circles = d3.packSiblings(
      this.groups.map(({ id }) => ({
        id,
        r: 40 + SPACING * Math.sqrt(members.get(id)?.length ?? 0),
      })),
    );
    const homes = new Map(circles.map((circle) => [circle.id, circle]));
    const home = (/** @type {Look} */ look) => homes.get(look.group ?? "") ?? { x: 0, y: 0 };
    this.dots = [...members.values()]
      .flatMap((group) => group.map((look, i) => inSpiral(look, i, home(look))))
      .sort((one, other) => other.r - one.r);
    const byId = new Map(this.dots.map((dot) => [dot.id, dot]));
    this.lines = ties.flatMap((tie) => {
      const [source, target] = [byId.get(tie.source), byId.get(tie.target)];
      return source && target ? [{ ...tie, source, target }] : [];
    });
    this.#forces = forces(this.dots, this.lines, home).on("tick", onMove);
  }

  /** Settles unseen for up to so many milliseconds. What is left is animated. */
  hurry(/** @type {number} */ millis) {
    const until = performance.now() + millis;
    while (this.#forces.alpha() > this.#forces.alphaMin() && performance.now() < until) {
      this.#forces.tick();
    }
  }

  stop() {
    this.#forces.stop();
  }

  /** Keeps a dot at a place, and lets the others give way. */
  hold(/** @type {Dot} */ dot, /** @type {[number, number]} */ place) {
    [dot.fx, dot.fy] = place;
    this.#forces.alpha(Math.max(0.1, this.#forces.alpha())).restart();
  }

  release(/** @type {Dot} */ dot) {
    dot.fx = dot.fy = null;
  }
}

/**
 * @param {Look} look
 * @param {number} place
 * @param {Point} centre
 * @returns {Dot}
 */
function inSpiral(look, place, centre) {
  const distance = (SPACING + look.r - 4) * Math.sqrt(place);
  return {
    ...look,
    x: centre.x + distance * Math.cos(place * GOLDEN_ANGLE),
    y: centre.y + distance * Math.sin(place * GOLDEN_ANGLE),
  };
}

/**
 * @param {Dot[]} dots
 * @param {Line[]} lines
 * @param {(look: Look) => Point} home
 */
function forces(dots, lines, home) {
  // A few dots get room for their labels.
  const room = dots.length < 15 ? 3.6 : dots.length < 150 ? 2.2 : 1;
  const spread = Math.sqrt(room) * 1.1;
  const links = d3
    .forceLink(lines)
    .distance(({ source, target }) => 28 * room + source.r + target.r);
  // A tie between groups is drawn, but hardly pulls either end out of its own.
  const usual = links.strength();
  links.strength((line, ...rest) =>
    line.source.group === line.target.group ? usual(line, ...rest) : 0.01,
  );
  const apart = d3
    .forceManyBody()
    .strength(-36 * room * room)
    .distanceMax(160 * room)
    .theta(1.1);
  const bodies = d3.forceCollide((/** @type {Dot} */ dot) => dot.r + (dot.count ? 34 : 3));
  return d3
    .forceSimulation(dots)
    .alphaDecay(0.035)
    .force("links", links)
    .force("apart", apart)
    .force("bodies", bodies)
    .force("x", d3.forceX((/** @type {Dot} */ dot) => home(dot).x * spread).strength(0.07))
    .force("y", d3.forceY((/** @type {Dot} */ dot) => home(dot).y * spread).strength(0.08));
}
