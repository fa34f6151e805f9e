// Draws a layout's lines, dots and labels on a canvas, in the colours of the page's theme.

/** @import { Dot, Layout, Line } from "./graph-layout.js" */

/**
 * @typedef {object} Emphasis
 * @property {Dot | undefined} focus it and its neighbours stand out
 * @property {Dot | undefined} selected it has a ring
 * @property {Set<string> | undefined} marked the ids that stand out while there is no focus
 *
 * @typedef {[left: number, top: number, right: number, bottom: number]} Box
 */

const MAX_LABELS = 140;

export class Painter {
  /** @type {Map<string, string>} */ #colours = new Map();
  #view = d3.zoomIdentity;
  #canvas;
  #pen;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} onThemeChange
   */
  constructor(canvas, onThemeChange) {
    this.#canvas = canvas;
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const recolour = () => {
      this.#colours.clear();
      onThemeChange();
    };
    document.addEventListener("themechange", recolour);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", recolour);
  }

  /**
   * @param {Layout} layout
   * @param {d3.ZoomTransform} view
   * @param {Emphasis} emphasis
   */
  paint(layout, view, { focus, selected, marked }) {
    const canvas = this.#canvas;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    this.#pen.scale(devicePixelRatio, devicePixelRatio);
    this.#view = view;
    const touching = layout.lines.filter((line) => line.source === focus || line.target === focus);
    const lit = focus
      ? new Set([focus.id, ...touching.flatMap((line) => [line.source.id, line.target.id])])
      : marked;
    // Lines between clusters are wide, and would drown the labels.
    const faint = lit || layout.dots[0]?.count;
    this.#drawLines(layout.lines, "muted", faint ? 0.15 : 0.45);
    this.#drawLines(touching, "accent", 1);
    for (const dot of layout.dots) {
      this.#drawDot(dot, !lit || lit.has(dot.id) ? 1 : 0.22, dot === selected);
    }
    this.#drawLabels(layout, focus, lit);
  }

  /** A property may name a colour for each theme, which only an element can decide between. */
  #colour(/** @type {string} */ name) {
    if (!this.#colours.has(name)) {
      this.#canvas.style.color = `var(--${name})`;
      this.#colours.set(name, getComputedStyle(this.#canvas).color);
    }
    return this.#colours.get(name) ?? "";
  }

  /**
   * @param {Line[]} lines
   * @param {string} colour
   * @param {number} alpha
   */
  #drawLines(lines, colour, alpha) {
    const pen = this.#pen;
    pen.globalAlpha = alpha;
    pen.strokeStyle = this.#colour(colour);
    for (const line of lines) {
      pen.lineWidth = 1 + Math.min(4, Math.log(line.weight ?? 1) / 2);
      pen.setLineDash(line.dashed ? [4, 3] : []);
      pen.beginPath();
      pen.moveTo(...this.#view.apply([line.source.x, line.source.y]));
      pen.lineTo(...this.#view.apply([line.target.x, line.target.y]));
      pen.stroke();
    }
    pen.setLineDash([]);
  }

  #radius(/** @type {Dot} */ dot) {
    return Math.max(2, dot.r * (dot.count ? this.#view.k : Math.sqrt(this.#view.k)));
  }

  /**
   * @param {Dot} dot
   * @param {number} alpha
   * @param {boolean} selected
   */
  #drawDot(dot, alpha, selected) {
    const pen = this.#pen;
    const [x, y] = this.#view.apply([dot.x, dot.y]);
    const r = this.#radius(dot);
    pen.globalAlpha = alpha;
    pen.lineWidth = 1.5;
    pen.strokeStyle = this.#colour(dot.colour);
    pen.fillStyle = this.#colour(dot.count ? "info-soft" : dot.hollow ? "page" : dot.colour);
    pen.beginPath();
    if (dot.role === "proposal" || dot.role === "asset")
      pen.roundRect(x - r, y - r, 2 * r, 2 * r, 2);
    else pen.arc(x, y, r, 0, 2 * Math.PI);
    pen.fill();
    if (dot.hollow || dot.count) pen.stroke();
    if (selected) {
      pen.beginPath();
      pen.arc(x, y, r + 4, 0, 2 * Math.PI);
      pen.stroke();
    }
    if (dot.count && r > 13) {
      this.#write(dot.count, x, y + 4, "600 12px", "info", []);
    }
  }

  /**
   * The most telling first, and none over another, so that more appear as the view comes closer.
   * @param {Layout} layout
   * @param {Dot | undefined} focus
   * @param {Set<string> | undefined} lit
   */
  #drawLabels(layout, focus, lit) {
    /** @type {Box[]} */
    const taken = [];
    this.#pen.globalAlpha = 1;
    if (!lit && layout.groups.length > 1) {
      const members = d3.group(layout.dots, (dot) => dot.group);
      for (const { id, label } of layout.groups) {
        const dots = members.get(id) ?? [];
        const [x, y] = this.#view.apply([
          d3.mean(dots, (dot) => dot.x) ?? 0,
          d3.min(dots, (dot) => dot.y) ?? 0,
        ]);
        this.#write(label, x, y - 16, "600 13px", "ink", taken);
      }
    }
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const crowded = layout.dots.length > 300 && this.#view.k < 0.9;
    const seen = layout.dots.filter((dot) => {
      const [x, y] = this.#view.apply([dot.x, dot.y]);
      return x > 0 && y > 0 && x < width && y < height;
    });
    // A label may cover a dimmed dot, but no other.
    for (const dot of lit || crowded ? [] : seen) {
      const [x, y] = this.#view.apply([dot.x, dot.y]);
      const r = this.#radius(dot) * 0.7;
      taken.push([x - r, y - r, x + r, y + r]);
    }
    const most = taken.length + MAX_LABELS;
    for (const dot of new Set(focus ? [focus, ...seen] : seen)) {
      if (taken.length > most) break;
      if (lit ? !lit.has(dot.id) : crowded && dot.r < 8) continue;
      const [x, y] = this.#view.apply([dot.x, dot.y]);
      const limit = dot === focus ? 80 : lit && lit.size < 10 && width > 600 ? 48 : 30;
      const label =
        dot.label.length > limit ? `${dot.label.slice(0, limit - 1).trim()}…` : dot.label;
      const colour = lit || dot.count ? "ink" : "muted";
      const r = this.#radius(dot);
      [y + r + 15, y - r - 7].some((line) => this.#write(label, x, line, "11.5px", colour, taken));
    }
  }

  /**
   * Writes unless the place is taken, and says whether it did. Near an edge, it moves in.
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {string} size
   * @param {string} colour
   * @param {Box[]} taken
   */
  #write(text, x, y, size, colour, taken) {
    const pen = this.#pen;
    pen.font = `${size} Inter, system-ui, sans-serif`;
    const half = pen.measureText(text).width / 2 + 4;
    const width = this.#canvas.clientWidth;
    const middle = x > 0 && x < width ? Math.max(half, Math.min(width - half, x)) : x;
    /** @type {Box} */
    const box = [middle - half, y - 12, middle + half, y + 4];
    const covers = (/** @type {Box} */ b) =>
      box[0] < b[2] && b[0] < box[2] && box[1] < b[3] && b[1] < box[3];
    if (taken.some(covers)) return false;
    taken.push(box);
    pen.textAlign = "center";
    pen.lineJoin = "round";
    pen.lineWidth = 3;
    pen.strokeStyle = this.#colour(colour === "info" ? "info-soft" : "page");
    pen.strokeText(text, middle, y);
    pen.fillStyle = this.#colour(colour);
    pen.fillText(text, middle, y);
    return true;
  }
}
