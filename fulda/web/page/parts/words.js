/** The server's prose, refusals and cited rules. */

/** @import {Rules, Why} from "../api-types.js" */
/** @import {Board} from "../board.js" */
import { button, make } from "../dom.js";
import { dialog } from "../frame/dialogs.js";

/**
 * Order words come between backticks.
 * @param {string} text
 */
export const prose = (text) =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? make("code", {}, part) : part));

/** @param {string} text */
export const paragraph = (text, look = "") =>
  !!text && make("p", { class: `prose ${look}` }, ...prose(text));

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Rules} found */
export const rulesText = ({ term, rules }) => [
  paragraph(term),
  ...rules.map(({ rule, summary, ruling }) =>
    make(
      "div",
      {},
      make("p", {}, make("b", {}, rule), " ", ...prose(summary)),
      ruling && make("small", {}, "Our reading: ", ...prose(ruling)),
    ),
  ),
];

/**
 * A rule's number, which opens the rule over whatever the player is doing.
 * @param {Board} board
 * @param {string} rule
 */
export function cite(board, rule) {
  const show = async () => {
    const found = await board.server.look("rule", { rule });
    dialog(`Rule ${rule}`, rulesText(found), { leave: "Close" });
  };
  const attributes = { class: "cite", "aria-label": `Rule ${rule}` };
  return !!rule && button(attributes, () => board.attempt(show), rule);
}

/**
 * @param {Board} board
 * @param {Why | null | undefined} why
 */
export function refusal(board, why) {
  if (!why) return undefined;
  const reason = capitalised(why.reason).replace(/[^.?!]$/, "$&.");
  const words = prose(`${reason} ${why.hint}`.trim());
  return make(
    "p",
    { class: "notice refusal", role: "alert" },
    ...words,
    " ",
    cite(board, why.rule),
  );
}
