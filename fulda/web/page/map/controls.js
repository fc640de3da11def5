/** What floats over the map: the finder, the zoom buttons and the key. */

/** @import {Overlay} from "./types.js" */
/** @import {Found} from "./find.js" */
import { button, make } from "../dom.js";

/**
 * @param {(text: string) => Found[]} search
 * @param {(found: Found) => void} choose
 * @param {() => void} leave
 */
export function finder(search, choose, leave) {
  const label = "Find a unit, place or hex";
  const input = make("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    autocomplete: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    maxlength: "80",
  });
  const list = make("div", { class: "map-found" });
  const element = make(
    "div",
    { class: "map-finder card", role: "search", hidden: "" },
    input,
    list,
  );
  const close = () => {
    element.hidden = true;
    leave();
  };
  /** @param {Found} found */
  const row = (found) => {
    const press = () => {
      close();
      choose(found);
    };
    return button({}, press, make("b", {}, found.name), " ", make("small", {}, found.note));
  };
  input.addEventListener("input", () => {
    const rows = search(input.value).map(row);
    const none = input.value.trim() && !rows.length;
    list.replaceChildren(...(none ? [make("p", {}, "Nothing on the map has that name.")] : rows));
  });
  element.addEventListener("keydown", (event) => {
    /** @type {HTMLElement[]} */
    const stops = [input, ...list.querySelectorAll("button")];
    const index = stops.indexOf(/** @type {HTMLElement} */ (event.target));
    if (event.key === "Escape") close();
    else if (event.key === "ArrowDown") stops[index + 1]?.focus();
    else if (event.key === "ArrowUp") stops[index - 1]?.focus();
    else if (event.key === "Enter" && !index) stops[1]?.click();
    else return;
    event.preventDefault();
  });
  const toggle = () => {
    if (!element.hidden) return close();
    element.hidden = false;
    input.focus();
    input.select();
  };
  return { element, toggle };
}

/** @param {{find: () => void, zoom: (factor: number) => void, whole: () => void}} on */
export function tools(on) {
  /** @type {(name: string, icon: string, press: () => void) => HTMLElement} */
  const tool = (name, icon, press) =>
    button({ class: `icon icon-${icon}`, "aria-label": name, title: name }, press);
  return make(
    "div",
    { class: "map-tools card" },
    tool("Find", "find", on.find),
    tool("Zoom in", "plus", () => on.zoom(1.8)),
    tool("Zoom out", "minus", () => on.zoom(1 / 1.8)),
    tool("Whole map", "whole", on.whole),
  );
}

/**
 * The key's lines.
 * @param {Overlay} overlay
 */
export function keyTo({ shadings, risky, unsupplied, waiting }) {
  return [
    ...shadings.map((each) => [`${each.tone}${each.outlined ? " outlined" : ""}`, each.label]),
    ...(risky.length ? [["risky", "Risky"]] : []),
    ...(unsupplied.length ? [["unsupplied", "Out of supply"]] : []),
    ...(waiting.length ? [["waiting", "Yet to act"]] : []),
  ].map(([look, label]) => make("li", {}, make("i", { class: `swatch ${look}` }), label));
}
