/** The keyboard's hex cursor. */

/** @import {Point} from "./types.js" */
/** @import {Cell, Plan} from "./plan.js" */

/** @type {Record<string, Point>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class Cursor {
  /** @type {Cell | undefined} */
  cell;
  /** @type {Point} The lines that it keeps to, where the hexes zigzag. */
  #aim = [0, 0];

  /** @param {Cell | undefined} cell */
  put(cell) {
    this.cell = cell;
    if (cell) this.#aim = [cell.x, cell.y];
  }

  /**
   * To the next hex that way, which past a sheet's edge is on another sheet.
   * @param {Plan} plan
   * @param {Point} way
   */
  step(plan, [dx, dy]) {
    const from = this.cell;
    if (!from) return;
    let least = Number.POSITIVE_INFINITY;
    for (const cell of plan.cells.values()) {
      const ahead = (cell.x - from.x) * dx + (cell.y - from.y) * dy;
      const aside = Math.abs((cell.x - this.#aim[0]) * dy + (cell.y - this.#aim[1]) * dx);
      const far = Math.hypot(cell.x - from.x, cell.y - from.y) + aside / 4;
      if (ahead > 0.5 && aside < ahead * 1.8 && far < least) [least, this.cell] = [far, cell];
    }
    const { x, y } = this.cell ?? from;
    this.#aim = dx ? [x, this.#aim[1]] : [this.#aim[0], y];
  }
}
