/** The game's log, a part at a time. */

/** @import {Opener} from "./pane.js" */
import { button } from "../dom.js";
import { entryList } from "../parts/battles.js";
import { paragraph } from "../parts/words.js";

/**
 * @param {number} [wanted] By default, the latest.
 * @returns {Opener}
 */
export const logPane = (wanted) => async (board) => {
  const { part, parts, heading, entries } = await board.server.look("log", { part: wanted });
  /** @type {(label: string, to: number) => HTMLElement} */
  const step = (label, to) => {
    const element = button({ "data-again": "" }, () => board.open(logPane(to)), label);
    element.disabled = to < 1 || to > parts;
    return element;
  };
  return {
    name: "log",
    title: "Log",
    subtitle: heading,
    tall: true,
    body: [entryList(board, entries) || paragraph("Nothing is logged here yet.")],
    foot: [step("Earlier", part - 1), step("Later", part + 1)],
    outlasts: "phases",
  };
};
