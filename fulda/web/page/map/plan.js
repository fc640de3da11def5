/** Where each hex lies on the table, and which hex lies at a point. */

/** @import {PlanData, Point, Sheet} from "./types.js" */
import { around, shifted } from "./boxes.js";

/**
 * @typedef {object} Cell
 * @property {string} label
 * @property {Sheet} sheet
 * @property {number} q
 * @property {number} r
 * @property {number} x
 * @property {number} y
 * @property {string} terrain
 * @property {string} country Its code.
 * @property {string} place The town or city in it, if any.
 * @typedef {{name: string, kind: string, cells: Cell[], aliases: string[]}} Place
 */

export const SETTLEMENTS = ["capital", "city", "town"];
const GUTTER = 4;

/** @type {(q: number, r: number) => number} */
const key = (q, r) => q * 65536 + r;

/**
 * Side by side with their feet level, or one above another, whichever shows them larger.
 * @param {Sheet[]} sheets
 * @param {number} aspect The screen's width over its height.
 */
function layOut(sheets, aspect) {
  const widths = sheets.map(({ bounds }) => bounds[2] - bounds[0] + GUTTER);
  const heights = sheets.map(({ bounds }) => bounds[3] - bounds[1] + GUTTER);
  /** @param {number[]} lengths */
  const sum = (lengths) => lengths.reduce((a, b) => a + b, 0);
  const inRow = Math.max(sum(widths), Math.max(...heights) * aspect);
  const inColumn = Math.max(...widths, sum(heights) * aspect);
  sheets.forEach((sheet, index) => {
    const [left, top, , bottom] = sheet.bounds;
    sheet.shift =
      inRow <= inColumn
        ? [sum(widths.slice(0, index)) - left, -bottom]
        : [-left, sum(heights.slice(0, index)) - top];
  });
}

export class Plan {
  /** @type {Map<string, Cell>} */
  cells = new Map();
  /** @type {Map<Sheet, Map<number, Cell>>} */
  #grids = new Map();

  /**
   * @param {PlanData} data
   * @param {number} aspect
   */
  constructor(data, aspect) {
    layOut(data.sheets, aspect);
    this.data = data;
    this.colours = data.colours;
    for (const sheet of data.sheets) this.#add(sheet);
    /** @type {Place[]} */
    this.places = data.places.map(([name, kind, hexes, aliases]) => {
      const cells = this.known(hexes);
      if (SETTLEMENTS.includes(kind)) for (const cell of cells) cell.place ||= name;
      return { name, kind, cells, aliases };
    });
    this.sheets = data.sheets.map((sheet) => shifted(sheet.bounds, sheet.shift));
    this.bounds = around(
      this.sheets.flatMap(([left, top, x, y]) => [
        { x: left, y: top },
        { x, y },
      ]),
    );
  }

  /** @param {Sheet} sheet */
  #add(sheet) {
    const grid = new Map();
    const [[qx, qy], [rx, ry]] = sheet.axes;
    sheet.labels.forEach((label, index) => {
      const [q, r] = [sheet.q[index], sheet.r[index]];
      const x = sheet.shift[0] + q * qx + r * rx;
      const y = sheet.shift[1] + q * qy + r * ry;
      const terrain = this.data.terrains[sheet.terrain[index]];
      const [country] = this.data.countries[sheet.country[index]];
      const cell = { label, sheet, q, r, x, y, terrain, country, place: "" };
      this.cells.set(label, cell);
      grid.set(key(q, r), cell);
    });
    this.#grids.set(sheet, grid);
  }

  /** @param {string[]} labels */
  known(labels) {
    return labels.flatMap((label) => this.cells.get(label) ?? []);
  }

  /**
   * By direction, with gaps at a sheet's edge.
   * @param {{sheet: Sheet, q: number, r: number}} cell
   */
  neighbours({ sheet, q, r }) {
    const grid = this.#grids.get(sheet);
    return this.data.directions.map(([dq, dr]) => grid?.get(key(q + dq, r + dr)));
  }

  /** @param {Point} point */
  at([x, y]) {
    for (const [sheet, grid] of this.#grids) {
      const [[qx, qy], [rx, ry]] = sheet.axes;
      const [dx, dy, area] = [x - sheet.shift[0], y - sheet.shift[1], qx * ry - qy * rx];
      const exact = [(dx * ry - dy * rx) / area, (dy * qx - dx * qy) / area];
      exact.push(-exact[0] - exact[1]);
      const whole = exact.map(Math.round);
      // The three coordinates add up to nothing, so the one that was rounded furthest gives way.
      const errors = exact.map((value, index) => Math.abs(value - whole[index]));
      whole[errors.indexOf(Math.max(...errors))] -= whole[0] + whole[1] + whole[2];
      const cell = grid.get(key(whole[0], whole[1]));
      if (cell) return cell;
    }
    return undefined;
  }

  /**
   * @param {Cell} centre
   * @param {number} radius In hexes.
   */
  within(centre, radius) {
    return [...(this.#grids.get(centre.sheet)?.values() ?? [])].filter(({ q, r }) => {
      const [dq, dr] = [q - centre.q, r - centre.r];
      return Math.abs(dq) + Math.abs(dr) + Math.abs(dq + dr) <= 2 * radius;
    });
  }
}
