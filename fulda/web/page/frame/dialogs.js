/** What must be read before the board can be used again. */

/** @import {Entry, State} from "../api-types.js" */
/** @import {Child} from "../dom.js" */
/** @import {Trouble} from "../server.js" */
import { button, make } from "../dom.js";
import { battleCard } from "../parts/battles.js";
import { prose } from "../parts/words.js";

/**
 * @param {string} title
 * @param {Child[]} body
 * @param {{leave: string, look?: string}} how The words on its one button, and a class.
 */
export function dialog(title, body, { leave, look = "" }) {
  const element = make("dialog", { class: `card ${look}`, "aria-label": title });
  const close = button({ class: "primary" }, () => element.close(), leave);
  element.append(make("div", {}, make("h2", {}, title), ...body, close));
  element.addEventListener("close", () => element.remove());
  document.body.append(element);
  element.showModal();
  return element;
}

/**
 * With both sides at one screen, hides the map until the other player has it.
 * @param {State} state
 * @param {Entry[]} entries Only the battles are shown, since the rest may be secret.
 */
export function handOver({ side, sides }, entries) {
  const name = side ? sides[side].name : "";
  const battles = entries.filter(({ battle }) => battle).map((entry) => battleCard(entry));
  const note = make("p", {}, `What comes next is for ${name} alone.`);
  dialog("Pass the screen", [...battles, note], { leave: `Play as ${name}`, look: "curtain" });
}

/** @param {Error | Trouble} error */
export function linkIsDead(error) {
  if (document.querySelector("dialog.dead")) return;
  const expired = "code" in error && error.code === "expired";
  const title = expired ? "This link does not open the board" : "The board could not be opened";
  const body = [
    make("p", {}, ...prose(error.message)),
    make("p", {}, "Any draft of yours is kept with the game."),
  ];
  const element = dialog(title, body, { leave: "Try again", look: "curtain dead" });
  element.addEventListener("close", () => location.reload());
}
