/** What happened: a card for each battle, and a line for everything else. */

/** @import {Entry} from "../api-types.js" */
/** @import {Board} from "../board.js" */
/** @import {Child} from "../dom.js" */
import { button, make } from "../dom.js";
import { approach } from "../frame/camera.js";
import { percent } from "./odds.js";
import { cite, prose } from "./words.js";

/**
 * @param {Entry} entry
 * @param {string} [place]
 * @param {...Child} more
 */
export function battleCard({ battle, text, at }, place = at ?? "", ...more) {
  if (!battle) return undefined;
  const { result, meaning, odds, strengths, chances, dice } = battle;
  const facts = [
    odds || strengths?.join(" v "),
    chances[result] && `${percent(chances[result])} chance`,
  ];
  const summary = make(
    "summary",
    {},
    make("b", { class: "result" }, result),
    make(
      "span",
      {},
      make("b", {}, meaning ? `${place}: ${meaning}` : place),
      make("small", {}, facts.filter(Boolean).join(" · ")),
    ),
    ...dice.map((face) => make("i", { class: "die", "aria-label": `Rolled ${face}` }, `${face}`)),
  );
  return make("details", { class: "battle" }, summary, make("p", {}, ...prose(text), " ", ...more));
}

/**
 * @param {Board} board
 * @param {Entry[]} entries
 */
export function entryList(board, entries) {
  const lines = entries.map((entry) => {
    const { at, text, rule, side } = entry;
    const find = () => at && approach(board, [at]);
    const place = at ? board.map.describe(at)?.place || at : "";
    const show = at && button({ class: "cite", "aria-label": `Show ${place}` }, find, "show");
    const card = battleCard(entry, place, cite(board, rule), " ", show);
    if (card) return make("li", {}, card);
    return make("li", { "data-side": side ?? "" }, ...prose(text), " ", cite(board, rule));
  });
  return lines.length > 0 && make("ul", { class: "entries" }, ...lines);
}
