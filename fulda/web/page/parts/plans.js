/** The staff's plans, while one of them is the draft. */

/** @import {Board} from "../board.js" */
/** @import {Opener} from "../panes/pane.js" */
import { button, make } from "../dom.js";
import { paragraph, prose } from "./words.js";

/**
 * @param {Board} board
 * @param {Opener} [then]
 */
export function plansShown(board, then) {
  const { plans, sandbox } = board.state;
  if (sandbox || !plans.length) return [];
  if (plans.length === 1) return [paragraph(`${plans[0].summary} ${plans[0].reason}`, "notice")];
  const choices = plans.map(({ reason, summary, taken }, index) =>
    button(
      { "aria-pressed": `${taken}` },
      () => board.act("suggest", { plan: index + 1 }, then),
      make("b", {}, `Plan ${index + 1}`),
      make("span", {}, reason || summary, taken && reason && make("small", {}, ...prose(summary))),
    ),
  );
  return [make("div", { class: "plans", role: "group", "aria-label": "Plans" }, ...choices)];
}
