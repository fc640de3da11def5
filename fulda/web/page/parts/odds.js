/** A battle before the die: its odds, each shift, and the chance of each result. */

/** @import {Forecast} from "../api-types.js" */
/** @import {Board} from "../board.js" */
import { make } from "../dom.js";
import { cite, paragraph } from "./words.js";

/** @param {number} chance */
export const percent = (chance) => (chance < 0.005 ? "<1%" : `${Math.round(chance * 100)}%`);

/** @param {Forecast} forecast */
export function inBrief({ odds, chances, text }) {
  const likely = Object.entries(chances).filter(([, chance]) => chance > 0);
  const results = likely.map(([result, chance]) => `${result} ${percent(chance)}`);
  return odds ? [odds, ...results].join(" · ") : text;
}

/** @param {Forecast} forecast */
function chanceBar({ chances, tones, meanings }) {
  const parts = Object.entries(chances).filter(([, chance]) => chance > 0);
  const bar = make("ul", { class: "chances", "aria-label": "Chances" });
  for (const [result, chance] of parts) {
    const look = { class: tones[result] ?? "", title: meanings[result] ?? "" };
    const part = make("li", look, make("b", {}, result), " ", percent(chance));
    part.style.flexGrow = `${chance * 100}`;
    bar.append(part);
  }
  return parts.length > 0 && bar;
}

/**
 * What the results in the bar stand for.
 * @param {Forecast} forecast
 */
export function resultsKey({ chances, meanings }) {
  const lines = Object.keys(chances).filter((result) => chances[result] && meanings[result]);
  return lines.map((result) =>
    make("p", { class: "aside" }, make("b", {}, result), " ", meanings[result]),
  );
}

/**
 * @param {Board} board
 * @param {Forecast["shifts"][number]} shift
 */
function term(board, { name, rule, shift, figure }) {
  const amount = !!shift && make("b", { class: shift > 0 ? "good" : "bad" }, `${figure} `);
  return make("li", {}, amount, name, " ", cite(board, rule));
}

/**
 * @param {Board} board
 * @param {Forecast} forecast
 */
export function oddsCard(board, forecast) {
  const { odds, strengths, shifts, text, remark } = forecast;
  const ratio = make("b", {}, odds || strengths.join(" v "));
  const figure = make(
    "p",
    { class: "ratio" },
    ratio,
    odds && make("small", {}, strengths.join(" v ")),
  );
  return make(
    "div",
    { class: "odds" },
    make("div", {}, !!(odds || strengths.length) && figure, chanceBar(forecast)),
    shifts.length > 0 && make("ul", { class: "shifts" }, ...shifts.map((s) => term(board, s))),
    !odds && paragraph(text, "aside"),
    paragraph(remark, "aside"),
  );
}

/**
 * @param {Board} board
 * @param {Forecast[]} forecasts
 */
export function forecastsShown(board, forecasts) {
  const battles = forecasts.filter(({ chances }) => Object.keys(chances).length);
  if (battles.length) return battles.map((forecast) => oddsCard(board, forecast));
  return forecasts.map(({ text, order }) => paragraph(text || order, "aside"));
}
