// Which part of the graph the canvas shows, as wheel, drag, pinch and keys move it.

/** @import { Dot, Point } from "./graph-layout.js" */

export const STILL = matchMedia("(prefers-reduced-motion: reduce)").matches;
const SMALLEST = 0.03;

export class Camera {
  /** From the layout's coordinates to the canvas's. */
  view = d3.zoomIdentity;
  /** Until a person moves it, it keeps everything in sight. */
  following = true;
  /** @type {d3.ZoomBehavior<HTMLCanvasElement, unknown>} */
  #zoom = d3.zoom();
  #canvas;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} onMove
   */
  constructor(canvas, onMove) {
    this.#canvas = canvas;
    this.#zoom.scaleExtent([SMALLEST, 8]).on("zoom", (event) => {
      this.view = event.transform;
      if (event.sourceEvent) this.following = false;
      onMove();
    });
    d3.select(canvas).call(this.#zoom);
    canvas.addEventListener("keydown", (event) => this.#steer(event));
  }

  zoomBy(/** @type {number} */ factor) {
    this.following = false;
    this.#zoom.scaleBy(this.#gliding(180), factor);
  }

  centreOn(/** @type {Point} */ point) {
    this.following = false;
    this.#look(point, Math.max(this.view.k, 1.2), 350);
  }

  fit(/** @type {Dot[]} */ dots, { glide = true } = {}) {
    const [left = 0, right = 0] = d3.extent(dots.flatMap(({ x, r }) => [x - r, x + r]));
    const [top = 0, bottom = 0] = d3.extent(dots.flatMap(({ y, r }) => [y - r, y + r]));
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const scale = Math.min((width * 0.8) / (right - left), (height - 130) / (bottom - top), 1.7);
    const middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
    this.#look(middle, Math.max(SMALLEST, scale), glide ? 350 : 0);
  }

  /**
   * @param {Point} point
   * @param {number} scale
   * @param {number} millis
   */
  #look({ x, y }, scale, millis) {
    const view = d3.zoomIdentity
      .translate(this.#canvas.clientWidth / 2, this.#canvas.clientHeight / 2)
      .scale(scale)
      .translate(-x, -y);
    this.#zoom.transform(this.#gliding(millis), view);
  }

  #gliding(/** @type {number} */ millis) {
    const canvas = d3.select(this.#canvas);
    return millis && !STILL ? canvas.transition().duration(millis) : canvas;
  }

  #steer(/** @type {KeyboardEvent} */ event) {
    const way = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[
      event.key
    ];
    const factor = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 }[event.key];
    if (event.ctrlKey || event.metaKey || !(way || factor)) return;
    event.preventDefault();
    this.following = false;
    const step = 60 / this.view.k;
    if (way) this.#zoom.translateBy(d3.select(this.#canvas), way[0] * step, way[1] * step);
    if (factor) this.zoomBy(factor);
  }
}
