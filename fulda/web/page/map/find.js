/** Units, formations, places and hexes by name, however it is typed. */

/** @import {Position} from "./position.js" */

/**
 * @typedef {object} Found
 * @property {"unit" | "formation" | "place" | "hex"} kind
 * @property {string} name
 * @property {string} note
 * @property {string[]} hexes
 * @property {string[]} handles
 */

/** @type {Record<string, string>} Letters that are not an accent on another. */
const PLAIN = { ß: "ss", ø: "o", ł: "l", đ: "d", æ: "ae", ı: "i", œ: "oe" };

/** @param {string} text */
function words(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[ßøłđæıœ]/g, (letter) => PLAIN[letter])
    .replace(/([aou])e/g, "$1") // Würzburg is also typed as Wuerzburg.
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
}

/** @type {WeakMap<Position, {found: Found, names: string[][]}[]>} */
const indexes = new WeakMap();

/** @param {Position} position */
function indexOf({ plan, view, formations }) {
  /** @type {(names: string[], found: Found) => {found: Found, names: string[][]}} */
  const entry = (names, found) => ({ found, names: names.map(words) });
  /** @type {(name: string, hex: string, note: string) => ReturnType<typeof entry>} */
  const hexEntry = (name, hex, note) =>
    entry([name], { kind: "hex", name, note, hexes: [hex], handles: [] });
  return [
    ...formations.map(({ name, side, faces }) => {
      const [hexes, handles] = [faces.map((f) => f.hex), faces.map((f) => f.handle)];
      const note = `${view.side_names[side]} formation`;
      return entry([name], { kind: "formation", name, note, hexes, handles });
    }),
    ...plan.places.map(({ name, kind, cells, aliases }) => {
      const hexes = cells.map(({ label }) => label);
      const note = `${kind}, ${hexes[0]}`;
      return entry([name, ...aliases], { kind: "place", name, note, hexes, handles: [] });
    }),
    ...view.faces.map(({ handle, name, hex }) =>
      entry([handle, name], {
        kind: "unit",
        name: handle,
        note: name,
        hexes: [hex],
        handles: [handle],
      }),
    ),
    ...[...plan.cells.values()].map((c) => hexEntry(c.label, c.label, c.place || c.terrain)),
    ...Object.entries(plan.data.aliases).map(([alias, hex]) => hexEntry(alias, hex, `hex ${hex}`)),
  ];
}

/**
 * Whole names come first, then those that begin so, then those with words that do.
 * @param {Position} position
 * @param {string} text
 * @param {number} most
 */
export function find(position, text, most) {
  const typed = words(text);
  const joined = typed.join("");
  if (!joined) return [];
  const index = indexes.get(position) ?? indexOf(position);
  indexes.set(position, index);
  /** @param {string[]} name */
  const rankOf = (name) => {
    const whole = name.join("");
    if (whole.startsWith(joined)) return whole === joined ? 0 : 1;
    return typed.every((part) => name.some((word) => word.startsWith(part))) ? 2 : 3;
  };
  return index
    .map(({ found, names }) => ({ found, rank: Math.min(...names.map(rankOf)) }))
    .filter(({ rank }) => rank < 3)
    .sort((a, b) => a.rank - b.rank)
    .slice(0, most)
    .map(({ found }) => found);
}
