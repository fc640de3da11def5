/** A form's slots as rows of chips. Long lists of hexes and units are left to the map. */

/** @import {Slot} from "../api-types.js" */
/** @import {Board} from "../board.js" */
import { make } from "../dom.js";
import { chip, chips, unitChip } from "./chips.js";
import { capitalised } from "./words.js";

/** @typedef {{put: (slot: Slot, values: string[]) => unknown, activate: (slot: Slot) => unknown}} On */

const MOST_CHIPS = 14;

/** @param {Slot} slot */
export const isMapped = ({ options }) => !options || options.some(({ hex }) => hex);

/**
 * @param {Board} board
 * @param {Slot} slot
 * @param {On} on
 */
function choices(board, slot, { put }) {
  const options = slot.options ?? slot.values.map((value) => ({ value, label: value, hex: value }));
  const short = options.length <= (slot.kind === "units" ? MOST_CHIPS : 4);
  return options
    .filter(({ hex, value }) => short || !hex || slot.values.includes(value))
    .map(({ value, label, hex }) => {
      const [press, on] = [() => put(slot, [value]), slot.values.includes(value)];
      const counter = slot.kind === "units" && hex && board.faces.some((f) => f.handle === value);
      return counter ? unitChip(board, value, press, on) : chip(capitalised(label), press, on);
    });
}

/**
 * An optional slot that is empty takes one chip, until it is asked for.
 * @param {Board} board
 * @param {Slot[]} slots
 * @param {Slot | undefined} active
 * @param {On} on
 */
export function slotRows(board, slots, active, on) {
  const offered = slots.filter(({ options }) => options?.length !== 0);
  /** @param {Slot} slot */
  const isFlag = (slot) => slot.optional && slot.kind === "words" && slot.options?.length === 1;
  const open = offered.filter(
    (s) => !isFlag(s) && (!s.optional || s.values.length || s === active),
  );
  const rows = open.map((slot) => {
    const label = capitalised(slot.label);
    const all = choices(board, slot, on);
    const hidden = all.length < (slot.options?.length ?? Number.POSITIVE_INFINITY);
    const ask = hidden && slot !== active && chip("On the map…", () => on.activate(slot));
    const row = chips([...all, ask]) || make("small", {}, "Touch the map.");
    const attributes = { class: "slot", role: "group", "aria-label": label };
    const element = make("div", attributes, make("h3", {}, label), row);
    element.classList.toggle("active", slot === active);
    return element;
  });
  const folded = offered.filter((slot) => !open.includes(slot));
  const rest = chips(
    folded.flatMap((slot) =>
      isFlag(slot)
        ? choices(board, slot, on)
        : chip(`${capitalised(slot.label)}…`, () => on.activate(slot)),
    ),
  );
  if (rest) rest.classList.add("one-line");
  return [...rows, rest];
}
