/** The game's charts and tracks. */

/** @import {Table, Track} from "../api-types.js" */
import { make } from "../dom.js";
import { isWide } from "../panel.js";
import { inLivery } from "./chips.js";
import { paragraph } from "./words.js";

/** @param {Table} table */
const cards = ({ rows }) =>
  rows.map(([number, name, state, ...paragraphs]) =>
    make(
      "details",
      { class: "playing-card" },
      make("summary", {}, make("b", {}, `${number} ${name} `), make("small", {}, state)),
      ...paragraphs.map((text) => paragraph(text)),
    ),
  );

/**
 * @param {Table} table
 * @param {string} text
 */
function contents({ tokens }, text) {
  const handles = text.split(" ");
  if (!handles.every((handle) => Object.hasOwn(tokens, handle))) return [text];
  return handles.map((handle) => {
    const { figures, livery, reduced, starred } = tokens[handle];
    const note = make("small", {}, `${figures}${reduced ? " reduced" : ""}`);
    const counter = make("span", { class: "counter" }, `${handle}${starred ? " ★" : ""}`, note);
    return inLivery(counter, livery);
  });
}

/** @param {Table} table */
function grid(table) {
  const { columns, rows, tones, picked_column: column, picked_row: row } = table;
  const head = make("tr", {}, ...columns.map((name) => make("th", { scope: "col" }, name)));
  const lines = rows.map((cells, down) => {
    const made = cells.map((text, across) => {
      const picked = (across === column || down === row) && "picked";
      const look = [tones[text], picked].filter(Boolean).join(" ");
      const marker = table.layout === "opposed-tracks" && across > 0 && text;
      if (marker) return make("td", { class: look, title: text, "aria-label": text }, "●");
      return make("td", { class: look }, ...contents(table, text));
    });
    return make("tr", {}, ...made);
  });
  const whole = make("table", {}, make("thead", {}, head), make("tbody", {}, ...lines));
  return make("div", { class: "scrolls", tabindex: "0" }, whole);
}

/**
 * Folded on a phone.
 * @param {Table} table
 * @param {...Node} key Shown above it.
 */
export function chart(table, ...key) {
  return make(
    "details",
    { class: "chart", ...(isWide() ? { open: "" } : {}) },
    make("summary", {}, table.title),
    ...key,
    ...(table.layout === "cards" ? cards(table) : [grid(table)]),
    table.note && make("small", {}, table.note),
  );
}

/** @param {Track} track */
export function track({ name, value, low, high, thresholds }) {
  const gauge = make("meter", { min: `${low}`, max: `${high}`, value: `${value}` });
  gauge.setAttribute("aria-label", name);
  const marks = Object.entries(thresholds).map(([at, meaning]) => `${at}: ${meaning}`);
  const line = make("p", {}, name, make("b", {}, `${value}`));
  return make("div", { class: "track" }, line, gauge, make("small", {}, marks.join(" · ")));
}
