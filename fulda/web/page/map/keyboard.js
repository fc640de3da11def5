/** The map by keys, with a hex cursor that says where it is. */

/** @import {Point} from "./types.js" */
/** @import {Camera} from "./camera.js" */
/** @import {BoardMap} from "./map.js" */
/** @import {Cell, Plan} from "./plan.js" */
import { make } from "../dom.js";
import { middle } from "./boxes.js";

export const HELP =
  "Map. Arrow keys move between hexes, Enter touches one, plus and minus zoom, and slash finds.";

const PAN = 120;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Hooks
 * @property {(hex: string) => void} touch
 * @property {() => void} find
 * @property {() => void} change
 * @property {(hex: string) => string} words
 */

export class Keyboard {
  voice = make("div", { class: "unseen", "aria-live": "polite" });
  /** @type {Cell | undefined} */
  #cell;
  /** @type {Point} The lines that the cursor keeps to, where the hexes zigzag. */
  #aim = [0, 0];
  #shown = false;
  #map;
  #camera;
  #on;

  /**
   * @param {BoardMap} map
   * @param {Camera} camera
   * @param {Hooks} on
   */
  constructor(map, camera, on) {
    this.#map = map;
    this.#camera = camera;
    this.#on = on;
  }

  /** The hex to draw it on, if any. */
  get cursor() {
    return this.#shown ? this.#cell : undefined;
  }

  /** @param {Cell | undefined} cell */
  put(cell) {
    this.#cell = cell;
    if (cell) this.#aim = [cell.x, cell.y];
  }

  /** @param {boolean} shown */
  show(shown) {
    if (shown || this.#shown) this.#on.change();
    this.#shown = shown;
    if (this.cursor) this.voice.textContent = this.#on.words(this.cursor.label);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Plan} plan
   * @returns {boolean} Whether the key is one of the map's.
   */
  press({ key, shiftKey, ctrlKey, metaKey, altKey }, plan) {
    const [map, way] = [this.#map, ARROWS[key]];
    if (ctrlKey || metaKey || altKey) return false;
    if (way && shiftKey) this.#camera.pan(way[0] * -PAN, way[1] * -PAN);
    else if (way) this.#move(plan, way);
    else if (key === "Enter" || key === " ") this.#enter(plan);
    else if (key === "+" || key === "=") void map.zoom(1.6);
    else if (key === "-") void map.zoom(1 / 1.6);
    else if (key === "0" || key === "Home") void map.fitAll();
    else if (key === "/") this.#on.find();
    else if (key === "Escape" && map.fanned) map.fan(null);
    else return false;
    return true;
  }

  /** Whether it is in sight, or the map is on its way there. */
  get #near() {
    return !!this.#cell && (this.#camera.moving || this.#camera.shows(this.#cell));
  }

  /** @param {Plan} plan */
  #enter(plan) {
    if (this.cursor && this.#near) this.#on.touch(this.cursor.label);
    else this.#move(plan, [0, 0]);
  }

  /**
   * The first press only shows the cursor, in the middle of the map if it was out of sight.
   * @param {Plan} plan
   * @param {Point} way
   */
  #move(plan, way) {
    if (!this.#near) {
      const [x, y] = this.#camera.toTable(middle(this.#camera.free));
      /** @param {Cell} cell */
      const far = (cell) => Math.hypot(cell.x - x, cell.y - y);
      this.put([...plan.cells.values()].reduce((a, b) => (far(b) < far(a) ? b : a)));
    } else if (this.cursor) {
      this.#step(plan, this.cursor, way);
    }
    this.show(true);
    void this.#map.reveal([this.#cell?.label ?? ""]);
  }

  /**
   * To the next hex that way, which past a sheet's edge is on another sheet.
   * @param {Plan} plan
   * @param {Cell} from
   * @param {Point} way
   */
  #step(plan, from, [dx, dy]) {
    let [least, to] = [Number.POSITIVE_INFINITY, from];
    for (const cell of plan.cells.values()) {
      const ahead = (cell.x - from.x) * dx + (cell.y - from.y) * dy;
      const aside = Math.abs((cell.x - this.#aim[0]) * dy + (cell.y - this.#aim[1]) * dx);
      const far = Math.hypot(cell.x - from.x, cell.y - from.y) + aside / 4;
      if (ahead > 0.5 && aside < ahead * 1.8 && far < least) [least, to] = [far, cell];
    }
    this.#cell = to;
    this.#aim = dx ? [to.x, this.#aim[1]] : [this.#aim[0], to.y];
  }
}
