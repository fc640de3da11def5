/** Which part of the table shows, and how it gets to another. */

/** @import {Box, Point} from "./types.js" */
import { prefersStillness } from "../dom.js";
import { clamp, holds, middle } from "./boxes.js";

const CLOSEST = 110;
const FLIGHT_MS = 420;
const GLIDE_MS = 300;

export class Camera {
  /** The point of the table at the element's top left corner. */
  x = 0;
  y = 0;
  /** CSS pixels in a hex radius. */
  scale = 1;
  width = 1;
  height = 1;
  /** @type {Box} */
  bounds = [0, 0, 1, 1];
  /** Pixels at each edge that panels cover. */
  insets = { left: 0, top: 0, right: 0, bottom: 0 };
  /** @type {{step: (now: number) => boolean, done?: () => void} | undefined} */
  #motion;
  #moved;

  /** @param {() => void} moved */
  constructor(moved) {
    this.#moved = moved;
  }

  /** @returns {Box} The part of the element that no panel covers. */
  get free() {
    const { left, top, right, bottom } = this.insets;
    const [x, y] = [this.width - right, this.height - bottom];
    return [left, top, Math.max(left + 1, x), Math.max(top + 1, y)];
  }

  get moving() {
    return this.#motion !== undefined;
  }

  /** @type {(point: Point) => Point} */
  toScreen = ([x, y]) => [(x - this.x) * this.scale, (y - this.y) * this.scale];

  /** @type {(point: Point) => Point} */
  toTable = ([x, y]) => [this.x + x / this.scale, this.y + y / this.scale];

  /**
   * Whether the whole of a hex is in sight.
   * @param {{x: number, y: number}} cell
   */
  shows(cell) {
    const [x, y] = this.toScreen([cell.x, cell.y]);
    return holds(this.free, { x, y }, -this.scale);
  }

  /** @param {Box} box */
  scaleFor(box) {
    const [left, top, right, bottom] = this.free;
    return Math.min((right - left) / (box[2] - box[0]), (bottom - top) / (box[3] - box[1]));
  }

  /** @param {number} scale */
  #allowed(scale) {
    return clamp(scale, Math.min(this.scaleFor(this.bounds) * 0.9, CLOSEST), CLOSEST);
  }

  /**
   * Puts a point of the table at a point of the element, but keeps the map in sight.
   * @param {Point} point
   * @param {Point} at
   * @param {number} scale
   */
  hold(point, at, scale = this.scale) {
    this.scale = this.#allowed(scale);
    const [x, y] = middle(this.free).map((pixels) => pixels / this.scale);
    this.x = clamp(point[0] - at[0] / this.scale, this.bounds[0] - x, this.bounds[2] - x);
    this.y = clamp(point[1] - at[1] / this.scale, this.bounds[1] - y, this.bounds[3] - y);
    this.#moved();
  }

  /** @type {(x: number, y: number) => void} */
  pan = (x, y) => this.hold([this.x, this.y], [x, y]);

  /**
   * @param {Point} centre
   * @param {number} scale
   * @param {boolean} [instant]
   * @returns {Promise<void>} Settles on arrival, or when another move takes over.
   */
  fly(centre, scale, instant = false) {
    this.stop();
    const [start, from, to] = [this.toTable(middle(this.free)), this.scale, this.#allowed(scale)];
    const began = performance.now();
    if (instant || prefersStillness()) {
      this.hold(centre, middle(this.free), to);
      return Promise.resolve();
    }
    return new Promise((done) => {
      /** @param {number} now */
      const step = (now) => {
        const time = clamp((now - began) / FLIGHT_MS, 0, 1);
        const share = time * time * (3 - 2 * time);
        const [x, y] = start.map((value, axis) => value + (centre[axis] - value) * share);
        // The window's width changes evenly, so that the target never swings out of sight.
        this.hold([x, y], middle(this.free), 1 / ((1 - share) / from + share / to));
        return time < 1;
      };
      this.#motion = { step, done };
      this.#moved();
    });
  }

  /**
   * Carries on after a flick.
   * @param {Point} speed Pixels in a millisecond.
   */
  glide([x, y]) {
    if (prefersStillness()) return;
    const began = performance.now();
    let left = 1;
    /** @param {number} now */
    const step = (now) => {
      const spent = left - Math.exp(-Math.max(0, now - began) / GLIDE_MS);
      left -= spent;
      this.pan(x * GLIDE_MS * spent, y * GLIDE_MS * spent);
      return Math.hypot(x, y) * left > 0.05;
    };
    this.#motion = { step };
    this.#moved();
  }

  stop() {
    this.#motion?.done?.();
    this.#motion = undefined;
  }

  /** @param {number} now */
  advance(now) {
    if (this.#motion && !this.#motion.step(now)) this.stop();
  }
}
