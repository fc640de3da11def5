/** Counters and badges. All that a paint lacks is asked for in one address, which describes it. */

/** @import {Detail, Face, Livery, PlanData, Side} from "./types.js" */
/** @import {Pictures} from "./pictures.js" */
import { grouped } from "./position.js";

/** Characters of description; servers and proxies take lines of about 8,000. */
const LONGEST = 6000;
/** Bytes of it before packing, within `LONGEST_COUNTERS` in art.py. */
const LONGEST_UNPACKED = 290_000;
const MOST_REMEMBERED = 20_000;

/**
 * @typedef {{address: string, index: number, count: number}} Slot
 * @typedef {{key: string, faces: object[], liveries: Record<string, Livery>}} Description
 * @typedef {Description & {detail: Detail, radius: number}} Wish
 */

/**
 * Only what is printed, so that a counter which moves keeps its sprite.
 * @param {Face[]} faces
 * @param {Record<string, Livery>} all
 * @param {boolean} chip It shows just a side and a height.
 * @returns {Description}
 */
function describe(faces, all, chip) {
  const blank = { name: "", hex: "", formation: "", details: [] };
  const plain = {
    handle: "",
    livery: "",
    symbol: "",
    size: "",
    factors: "",
    attack: 0,
    defence: 0,
  };
  const printed = chip
    ? faces.slice(0, 3).map(({ side, neutral }) => ({ ...blank, ...plain, side, neutral }))
    : faces.map((face) => ({ ...face, ...blank }));
  const liveries = Object.fromEntries(printed.map(({ livery }) => [livery, all[livery]]));
  return { key: JSON.stringify([printed, liveries]), faces: printed, liveries };
}

/** @param {Blob} blob */
async function packed(blob) {
  const deflated = new Response(blob.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await deflated.arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return text.replaceAll("+", "-").replaceAll("/", "_");
}

export class Sprites {
  /** @type {Map<string, Map<number, Slot>>} By description, then by radius. */
  #slots = new Map();
  /** @type {WeakMap<Face[], Description[]>} */
  #descriptions = new WeakMap();
  /** @type {Map<string, Wish>} */
  #wishes = new Map();
  #art;
  #data;
  #pictures;
  #changed;
  busy = false;

  /**
   * @param {string} art
   * @param {PlanData} data
   * @param {Pictures} pictures
   * @param {() => void} changed
   */
  constructor(art, data, pictures, changed) {
    this.#art = art;
    this.#data = data;
    this.#pictures = pictures;
    this.#changed = changed;
  }

  /**
   * Draws a stack about a point, from another scale's sprite until its own has come.
   * @param {CanvasRenderingContext2D} pen
   * @param {Face[]} faces
   * @param {Record<string, Livery>} liveries
   * @param {{detail: Detail, radius: number, x: number, y: number, scale: number}} how
   * @returns {boolean} Whether there was anything to draw.
   */
  counter(pen, faces, liveries, { detail, radius, x, y, scale }) {
    const both =
      this.#descriptions.get(faces) ?? [false, true].map((c) => describe(faces, liveries, c));
    this.#descriptions.set(faces, both);
    const description = both[Number(detail === "chip")];
    const slots = this.#slots.get(description.key);
    if (this.#stamp(pen, slots?.get(radius), x, y, scale / radius)) return true;
    this.#wishes.set(`${radius} ${description.key}`, { ...description, detail, radius });
    return both
      .flatMap(({ key }) => [...(this.#slots.get(key) ?? [])])
      .sort(([a], [b]) => Math.abs(a - radius) - Math.abs(b - radius))
      .some(([other, slot]) => this.#stamp(pen, slot, x, y, scale / other));
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {string} kind
   * @param {Side | null} side
   * @param {{x: number, y: number, radius: number}} how
   */
  badge(pen, kind, side, { x, y, radius }) {
    const { kinds, radius: drawn } = this.#data.badges;
    const address = `${this.#art}/badges.webp`;
    const index = kinds.findIndex((each) => each[0] === kind && each[1] === side);
    if (!this.#stamp(pen, { address, index, count: kinds.length }, x, y, radius / drawn)) {
      void this.#pictures.fetch(address);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Slot | undefined} slot
   * @param {number} x
   * @param {number} y
   * @param {number} zoom
   */
  #stamp(pen, slot, x, y, zoom) {
    const picture = slot && this.#pictures.get(slot.address);
    if (!picture) return false;
    const columns = Math.ceil(Math.sqrt(slot.count));
    const size = picture.width / columns;
    const [left, top] = [(slot.index % columns) * size, Math.floor(slot.index / columns) * size];
    const side = size * zoom;
    pen.drawImage(picture, left, top, size, size, x - side / 2, y - side / 2, side, side);
    return true;
  }

  /**
   * Ends a paint. While a request is out nothing more is asked for, as its answer brings a paint.
   * @param {boolean} ask Whether to fetch what was missing.
   */
  async finish(ask) {
    const wishes = [...this.#wishes.values()].sort((a, b) => (a.key < b.key ? -1 : 1));
    this.#wishes.clear();
    if (!ask || this.busy || !wishes.length) return;
    if (this.#slots.size > MOST_REMEMBERED) this.#slots.clear();
    this.busy = true;
    const batches = grouped(wishes, ({ radius }) => `${radius}`).values();
    await Promise.all([...batches].map((batch) => this.#fetch(batch)));
    this.busy = false;
    this.#changed();
  }

  /**
   * @param {Wish[]} batch
   * @returns {Promise<void>}
   */
  async #fetch(batch) {
    const [{ detail, radius }] = batch;
    const { radii, most } = this.#data.counters[detail];
    const stacks = batch.map(({ faces }) => faces);
    const liveries = Object.assign({}, ...batch.map((wish) => wish.liveries));
    const json = new Blob([JSON.stringify({ liveries, stacks })]);
    const name = await packed(json);
    const fits =
      name.length <= LONGEST &&
      json.size <= LONGEST_UNPACKED &&
      batch.length <= most[radii.indexOf(radius)] &&
      stacks.flat().length <= this.#data.mostFaces;
    if (!fits && batch.length > 1) {
      const half = batch.length >> 1;
      await Promise.all([this.#fetch(batch.slice(0, half)), this.#fetch(batch.slice(half))]);
      return;
    }
    const address = `${this.#art}/counters/${radius}/${name}.webp`;
    await this.#pictures.fetch(address);
    batch.forEach(({ key }, index) => {
      const slots = this.#slots.get(key) ?? new Map();
      this.#slots.set(key, slots.set(radius, { address, index, count: batch.length }));
    });
  }
}
