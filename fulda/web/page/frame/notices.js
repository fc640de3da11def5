/** What went wrong, said over the top of the map until it is dismissed or put right. */

/** @import {Board} from "../board.js" */
import { button, make } from "../dom.js";
import { icon } from "../parts/icons.js";
import { cite, prose } from "../parts/words.js";

export class Notices {
  #offline = make(
    "p",
    { class: "card", hidden: "" },
    "The connection is lost. Your draft is safe, and the board will catch up by itself.",
  );
  #said = make("div");
  element = make("div", { class: "notices", role: "alert" }, this.#offline, this.#said);
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** @param {string} text */
  say(text, rule = "") {
    const words = make("span", {}, ...prose(text), " ", cite(this.#board, rule));
    const dismiss = { class: "quiet", "aria-label": "Dismiss" };
    const close = button(dismiss, () => this.#said.replaceChildren(), icon("close"));
    this.#said.replaceChildren(make("p", { class: "card" }, words, close));
  }

  clear() {
    this.#said.replaceChildren();
    this.setOffline(false);
  }

  /** @param {boolean} offline */
  setOffline(offline) {
    this.#offline.hidden = !offline;
  }
}
