// The graph on its canvas: joins a layout, a camera and a painter, and lets a pointer at the dots.

/** @import { Dot, Group, Look, Tie } from "./graph-layout.js" */
import { Camera, STILL } from "./graph-camera.js";
import { Layout } from "./graph-layout.js";
import { Painter } from "./graph-painter.js";

/** How long the layout may settle before the first picture. */
const HEAD_START_MS = STILL ? 750 : 250;
/** How many pixels a pointer may miss a dot by. */
const REACH = 8;

export class Scene {
  /** @type {Dot | undefined} */ #hovered;
  /** @type {Dot | undefined} */ #selected;
  /** @type {Set<string> | undefined} */ #marked;
  #layout = new Layout([], [], [], () => {});
  #frame = 0;
  #canvas;
  #camera;
  #painter;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(dot: Dot | undefined) => void} onPick
   */
  constructor(canvas, onPick) {
    this.#canvas = canvas;
    // Before the camera, which gets only those drags that start on no dot.
    d3.select(canvas).call(this.#dragging());
    this.#camera = new Camera(canvas, () => this.#redraw());
    this.#painter = new Painter(canvas, () => this.#redraw());
    const under = (/** @type {MouseEvent} */ event) => this.#at(event.offsetX, event.offsetY);
    canvas.addEventListener("click", (event) => onPick(under(event)));
    canvas.addEventListener("pointermove", (event) => this.#hover(under(event)));
    canvas.addEventListener("pointerleave", () => this.#hover(undefined));
    new ResizeObserver(() => this.#moved()).observe(canvas);
  }

  get dots() {
    return this.#layout.dots;
  }

  /**
   * @param {Look[]} looks
   * @param {Tie[]} ties
   * @param {Group[]} groups
   */
  show(looks, ties, groups) {
    this.#layout.stop();
    this.#layout = new Layout(looks, ties, groups, () => this.#moved());
    this.#layout.hurry(HEAD_START_MS);
    if (STILL) this.#layout.stop();
    this.#hovered = this.#selected = this.#marked = undefined;
    this.#camera.following = true;
    this.#moved();
    this.#draw();
  }

  /** Picks a dot out, if there is one of that id, and says whether there is. */
  select(/** @type {string | undefined} */ id, { centre = false } = {}) {
    const dot = this.dots.find((each) => each.id === id);
    this.#selected = dot;
    if (dot && centre) {
      this.#layout.stop();
      this.#camera.centreOn(dot);
    }
    this.#redraw();
    return dot !== undefined;
  }

  /** Dims all but these; with none, nothing. */
  mark(/** @type {string[] | undefined} */ ids) {
    this.#marked = ids && new Set(ids);
    this.#redraw();
  }

  zoomBy(/** @type {number} */ factor) {
    this.#camera.zoomBy(factor);
  }

  fit() {
    this.#camera.fit(this.dots);
  }

  #moved() {
    if (this.#camera.following) this.#camera.fit(this.dots, { glide: false });
    this.#redraw();
  }

  #dragging() {
    /** @type {d3.DragBehavior<HTMLCanvasElement, unknown, unknown>} */
    const drag = d3.drag();
    return drag
      .clickDistance(3)
      .subject((event) => {
        const dot = this.#at(event.x, event.y);
        return dot && { dot, x: event.x, y: event.y };
      })
      .container(this.#canvas)
      .on("drag", ({ subject, x, y }) => {
        this.#camera.following = false;
        this.#layout.hold(subject.dot, this.#camera.view.invert([x, y]));
      })
      .on("end", ({ subject }) => this.#layout.release(subject.dot));
  }

  #at(/** @type {number} */ left, /** @type {number} */ top) {
    const { view } = this.#camera;
    const [x, y] = view.invert([left, top]);
    const gap = (/** @type {Dot} */ dot) => Math.hypot(dot.x - x, dot.y - y) - dot.r;
    const nearest = d3.least(this.dots, gap);
    return nearest && gap(nearest) * view.k < REACH ? nearest : undefined;
  }

  #hover(/** @type {Dot | undefined} */ dot) {
    if (dot === this.#hovered) return;
    this.#hovered = dot;
    this.#canvas.classList.toggle("pointing", dot !== undefined);
    this.#redraw();
  }

  #redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  #draw() {
    this.#painter.paint(this.#layout, this.#camera.view, {
      focus: this.#hovered ?? this.#selected,
      selected: this.#selected,
      marked: this.#marked,
    });
  }
}
