/** @import {Box, Point} from "./types.js" */

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(x: number, y: number, width: number, height: number) => Box} */
export const about = (x, y, width, height) => [
  x - width / 2,
  y - height / 2,
  x + width / 2,
  y + height / 2,
];

/** @type {(box: Box, by: number) => Box} */
export const grown = (box, by) => [box[0] - by, box[1] - by, box[2] + by, box[3] + by];

/** @type {(box: Box, by: Point) => Box} */
export const shifted = (box, [x, y]) => [box[0] + x, box[1] + y, box[2] + x, box[3] + y];

/** @type {(box: Box, by: number) => Box} */
export const scaled = (box, by) => [box[0] * by, box[1] * by, box[2] * by, box[3] * by];

/** @type {(box: Box) => Point} */
export const middle = (box) => [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];

/** @type {(box: Box) => Box} As a canvas takes it: a corner and a size. */
export const sized = (box) => [box[0], box[1], box[2] - box[0], box[3] - box[1]];

/** @type {(a: Box, b: Box) => boolean} */
export const meets = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/** @type {(a: Box, b: Box) => boolean} */
export const encloses = (a, b) => a[0] <= b[0] && a[1] <= b[1] && b[2] <= a[2] && b[3] <= a[3];

/** @type {(box: Box, at: {x: number, y: number}, margin?: number) => boolean} */
export const holds = (box, { x, y }, margin = 0) =>
  box[0] - margin <= x && x <= box[2] + margin && box[1] - margin <= y && y <= box[3] + margin;

/** @type {(spots: {x: number, y: number}[]) => Box} */
export function around(spots) {
  const xs = spots.map(({ x }) => x);
  const ys = spots.map(({ y }) => y);
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

const BUCKET = 96;

/** Remembers what is taken, so that lettering can keep off it. */
export class Room {
  /** @type {Map<number, Box[]>} */
  #taken = new Map();
  #sheets;

  /** @param {Box[]} sheets Nothing is put beyond these. */
  constructor(sheets) {
    this.#sheets = sheets;
  }

  /** @param {Box} box */
  #buckets(box) {
    const keys = [];
    for (let x = Math.floor(box[0] / BUCKET); x * BUCKET <= box[2]; x++) {
      for (let y = Math.floor(box[1] / BUCKET); y * BUCKET <= box[3]; y++) keys.push(x * 4096 + y);
    }
    return keys;
  }

  /** @param {Box} box */
  take(box) {
    for (const key of this.#buckets(box)) {
      if (!this.#taken.get(key)?.push(box)) this.#taken.set(key, [box]);
    }
  }

  /** @param {Box} box */
  isFree(box) {
    return !this.#buckets(box).some((key) => this.#taken.get(key)?.some((b) => meets(b, box)));
  }

  /**
   * Takes the first of the spots that is free.
   * @param {Point[]} spots
   * @param {number} width
   * @param {number} height
   */
  claim(spots, width, height) {
    for (const [x, y] of spots) {
      const box = about(x, y, width, height);
      if (this.#sheets.some((sheet) => encloses(sheet, box)) && this.isFree(box)) {
        this.take(box);
        return box;
      }
    }
    return undefined;
  }
}
