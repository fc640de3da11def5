/** A stack spread out beside its hex, with a button for each unit. */

/** @import {Face, Point} from "./types.js" */
/** @import {Camera} from "./camera.js" */
/** @import {Cell} from "./plan.js" */
/** @import {Position} from "./position.js" */
/** @import {Sprites} from "./sprites.js" */
import { button, make, penOf } from "../dom.js";
import { clamp, holds } from "./boxes.js";

/** Of a counter's canvas, which the style sheet shrinks. */
const SIZE = 152;

export class Fan {
  element = make("div", { class: "map-fan card", role: "group", hidden: "" });
  /** @type {Cell | undefined} */
  cell;
  /** @type {{faces: Face[], canvas: HTMLCanvasElement, element: HTMLElement}[]} */
  #units = [];

  /**
   * @param {Position} position
   * @param {Cell | undefined} cell
   * @param {(handle: string) => void} pick
   */
  open(position, cell, pick) {
    const faces = (cell && position.faces.get(cell.label)) ?? [];
    this.cell = faces.length ? cell : undefined;
    this.#units = faces.map((face) => {
      const canvas = make("canvas", { width: `${SIZE}`, height: `${SIZE}` });
      const states = position.states(face).join(", ");
      const name = [face.handle, face.name, face.factors, states].filter(Boolean).join(", ");
      const press = () => pick(face.handle);
      const element = button({ "aria-label": name, title: name }, press, canvas);
      element.append(make("small", {}, states));
      return { faces: [face], canvas, element };
    });
    this.element.replaceChildren(...this.#units.map(({ element }) => element));
    this.element.setAttribute("aria-label", `Units in ${cell?.label}`);
    this.element.hidden = !this.cell;
  }

  /**
   * @param {Position} position
   * @param {Sprites} sprites
   * @param {string[]} selected
   */
  paint({ plan, view }, sprites, selected) {
    const radius = plan.data.counters.full.radii[1];
    for (const { faces, canvas, element } of this.#units) {
      const [pen, x, y] = [penOf(canvas), SIZE * 0.47, SIZE * 0.48];
      pen.clearRect(0, 0, SIZE, SIZE);
      sprites.counter(pen, faces, view.liveries, { detail: "full", radius, x, y, scale: 98 });
      element.setAttribute("aria-pressed", `${selected.includes(faces[0].handle)}`);
    }
  }

  /**
   * Above its hex, or below if there is no room.
   * @param {Camera} camera
   */
  follow({ free, scale, toScreen }) {
    if (!this.cell) return;
    const [x, y] = toScreen([this.cell.x, this.cell.y]);
    const { style, offsetWidth: width, offsetHeight: height } = this.element;
    const above = y - scale - 6 - height;
    /** @type {Point} */
    const at = [
      clamp(x - width / 2, free[0] + 8, free[2] - width - 8),
      above > free[1] ? above : Math.max(free[1], Math.min(y + scale + 6, free[3] - height)),
    ];
    style.translate = at.map((pixels) => `${Math.round(pixels)}px`).join(" ");
    style.visibility = holds(free, { x, y }, scale) ? "" : "hidden";
  }
}
