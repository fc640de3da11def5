/** Small buttons for units and choices. */

/** @import {Board} from "../board.js" */
/** @import {Child} from "../dom.js" */
import { button, make } from "../dom.js";

/** @param {Child[]} children */
export const chips = (children) =>
  children.some(Boolean) && make("div", { class: "chips" }, ...children);

/**
 * @param {string} label
 * @param {() => unknown} press
 * @param {boolean} [on] For one that stays pressed.
 */
export const chip = (label, press, on) =>
  button(on === undefined ? {} : { "aria-pressed": `${on}` }, press, label);

/**
 * @param {HTMLElement} element
 * @param {{fill: string, ink: string} | undefined} livery
 */
export function inLivery(element, livery) {
  if (livery) element.style.setProperty("--fill", livery.fill);
  if (livery) element.style.setProperty("--print", livery.ink);
  return element;
}

/**
 * A unit that is in or out of an order, in its counter's colours.
 * @param {Board} board
 * @param {string} handle
 * @param {() => unknown} press
 * @param {boolean} on
 */
export function unitChip({ faces, state }, handle, press, on) {
  const face = faces.find((each) => each.handle === handle);
  const attributes = { class: "counter", "aria-pressed": `${on}`, "aria-label": handle };
  const element = button(attributes, press, handle, make("small", {}, face?.factors));
  element.title = face?.name ?? "";
  return inLivery(element, face && state.view?.liveries[face.livery]);
}

/**
 * @template T
 * @param {T[]} chosen
 * @param {T[]} items Taken out if all are in, and otherwise put in.
 */
export const toggled = (chosen, items) =>
  items.every((item) => chosen.includes(item))
    ? chosen.filter((item) => !items.includes(item))
    : [...new Set([...chosen, ...items])];
