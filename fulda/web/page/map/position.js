/** A view, sorted for drawing: its stacks, its formations and who holds the ground. */

/** @import {Face, Side, View} from "./types.js" */
/** @import {Cell, Plan} from "./plan.js" */

/**
 * @typedef {object} Stack
 * @property {Cell} cell
 * @property {Face[]} faces Of one side.
 * @property {number} shift Sideways, in hex radii.
 * @property {number} share Of its usual size.
 * @typedef {{name: string, side: Side, faces: Face[], cells: Cell[]}} Formation
 */

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 */
export function grouped(items, keyOf) {
  /** @type {Map<string, T[]>} */
  const groups = new Map();
  for (const item of items) {
    if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  }
  return groups;
}

/** @param {Face} face */
const party = (face) => (face.neutral ? "neutral" : face.side);

export class Position {
  /**
   * @param {Plan} plan
   * @param {View} view
   */
  constructor(plan, view) {
    this.plan = plan;
    this.view = view;
    const faces = view.faces.filter((face) => plan.cells.has(face.hex));
    this.faces = grouped(faces, (face) => face.hex);
    /** @type {Stack[]} */
    this.stacks = plan.known([...this.faces.keys()]).flatMap((cell) => {
      // Where the rules let enemies share a hex, their cards stand side by side.
      const sides = [...grouped(this.faces.get(cell.label) ?? [], party)].sort();
      const share = sides.length === 1 ? 1 : 0.68;
      return sides.map(([, faces], index) => {
        return { cell, faces, share, shift: (sides.length - 1 - 2 * index) * share * 0.68 };
      });
    });
    // A card's flags lie over its neighbour on the right.
    this.stacks.sort((a, b) => b.cell.x - a.cell.x || b.cell.y - a.cell.y);
    const attached = faces.filter((face) => face.formation);
    /** @type {Formation[]} */
    this.formations = [...grouped(attached, (f) => `${f.side} ${f.formation}`).values()].map(
      (faces) => {
        const [{ formation, side }] = faces;
        return { name: formation, side, faces, cells: plan.known(faces.map(({ hex }) => hex)) };
      },
    );
    this.captured = plan.known(Object.keys(view.captured)).filter((cell) => this.holder(cell));
    /** A letter for each country, which names the tiles that have this start line. */
    this.holders = plan.data.countries.map(([code]) => view.homelands[code]?.[0] ?? "n").join("");
  }

  /**
   * @param {Cell} cell
   * @returns {Side | undefined}
   */
  holder(cell) {
    if (cell.terrain === "sea") return undefined;
    return this.view.captured[cell.label] ?? this.view.homelands[cell.country];
  }

  /** @param {Cell} cell */
  describe(cell) {
    const side = this.holder(cell);
    return {
      hex: cell.label,
      place: cell.place,
      terrain: cell.terrain,
      country: this.plan.data.countries.find(([code]) => code === cell.country)?.[1] ?? "",
      holder: side ? this.view.side_names[side] : "",
      faces: this.faces.get(cell.label) ?? [],
      markers: this.view.markers.filter((marker) => marker.hex === cell.label),
    };
  }

  /**
   * A unit's state in words.
   * @param {Face} face
   */
  states(face) {
    return [
      ...(face.neutral ? ["neutral"] : []),
      ...(face.reduced ? ["reduced"] : []),
      ...(face.acted ? [this.view.acted] : []),
      ...face.badges.map((badge) => this.view.badges[badge] ?? badge),
      ...face.details,
    ];
  }
}
