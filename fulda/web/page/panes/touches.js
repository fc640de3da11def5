/** What a touch on the map means when no order is half made, and where "Next" goes. */

/** @import {Board} from "../board.js" */
import { button, make } from "../dom.js";
import { centre } from "../frame/camera.js";
import { counted } from "../parts/words.js";
import { attackPane } from "./form.js";
import { hexPane } from "./hex.js";
import { movePane } from "./move.js";
import { chooseAt, chooseUnit } from "./offers.js";
import { hasEnemy, hexesOf, offersAt, ownAt, spotsOf } from "./spots.js";

/**
 * @param {Board} board
 * @param {string} hex
 */
export function touchHex(board, hex) {
  const { question, idle } = board.state;
  const own = ownAt(board, hex);
  const fresh = own.filter((handle) => idle.includes(handle));
  if (question?.moves && own.length) return board.open(movePane(fresh.length ? fresh : own));
  if (question?.attacks && hasEnemy(board, hex)) return board.open(attackPane(hex));
  if (question && offersAt(board, question.offers.offers, hex).length)
    return chooseAt(board, question.offers, [], hex);
  const again = board.pane?.name === "hex" && board.pane.overlay?.picked?.includes(hex);
  return again ? board.home() : board.open(hexPane(hex));
}

/**
 * @param {Board} board
 * @param {string} handle
 */
export function touchUnit(board, handle) {
  const { question } = board.state;
  const [hex] = hexesOf(board, [handle]);
  if (question?.moves && ownAt(board, hex).includes(handle)) return board.open(movePane([handle]));
  if (question?.attacks && hasEnemy(board, hex)) return board.open(attackPane(hex));
  return question && chooseUnit(board, question.offers, [], handle);
}

/**
 * The stacks yet to move, or else the hexes whose touch leads to a further choice.
 * @param {Board} board
 */
export function stops(board) {
  const { question, idle } = board.state;
  if (!question) return [];
  if (question.moves && idle.length) return hexesOf(board, idle);
  // A touch that would write an order is for the player's own finger.
  const leading = question.offers.offers.filter(({ pick }) => pick);
  return [...new Set(leading.flatMap((offer) => spotsOf(board, offer)))];
}

/** The order in which the stops stood, so that "Next" goes on from one that has since acted. */
let round = /** @type {string[]} */ ([]);

/**
 * @param {Board} board
 * @param {boolean} primary
 */
export function nextButton(board, primary = false) {
  const hexes = stops(board);
  if (!hexes.length) return undefined;
  const press = () => {
    if (!hexes.every((hex) => round.includes(hex))) round = hexes;
    const later = round.slice(round.indexOf(board.visited) + 1);
    const hex = later.find((each) => hexes.includes(each)) ?? hexes[0];
    board.visited = hex;
    return board.attempt(async () => {
      await touchHex(board, hex);
      centre(board, hex);
    });
  };
  const own = hexes.every((hex) => ownAt(board, hex).length);
  const label = own ? "Next unit" : "Next target";
  const attributes = { "aria-label": label, "aria-keyshortcuts": "n", "data-again": "" };
  const count = make("small", {}, counted(hexes.length, own ? "stack" : "target"));
  return button({ ...attributes, class: primary ? "two primary" : "two" }, press, "Next", count);
}
