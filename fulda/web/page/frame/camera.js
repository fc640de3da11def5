/** Where the map looks when the page opens, and when a new question comes. */

/** @import {Offers} from "../api-types.js" */
/** @import {Board} from "../board.js" */
import { spotsOf } from "../panes/spots.js";

/** On a phone a finger can hit a hex, and a move fits the screen. A desktop has room for whole counters. */
const WORKING = innerWidth < 1000 ? 24 : 34;

/** So few counters are all shown at the start. */
const SMALL_WAR = 30;

/**
 * Brings hexes into sight, close enough to play. It does not move if they already are.
 * @param {Board} board
 * @param {string[]} hexes
 */
export function approach({ map }, hexes) {
  void (map.scale < WORKING * 0.75 ? map.fit(hexes, { closest: WORKING }) : map.reveal(hexes));
}

/**
 * @param {Board} board
 * @param {string} hex
 */
export function centre({ map }, hex) {
  map.putCursor(hex);
  void map.flyTo(hex, { scale: Math.max(map.scale, WORKING) });
}

/**
 * @param {Board} board
 * @param {Offers} offers
 */
export function aimAtOffers(board, { offers, focus }) {
  const spots = offers.flatMap((offer) => spotsOf(board, offer));
  if (spots.length && spots.length <= 8) approach(board, focus ? [focus, ...spots] : spots);
  else if (spots.some((hex) => board.map.pointOf(hex)?.inSight)) return;
  else if (spots.length) void board.map.fit(spots, { closest: WORKING });
  else if (focus) approach(board, [focus]);
}

/** @param {Board} board */
export function aimAtQuestion(board) {
  const { pane, report, state } = board;
  if (pane?.name !== "home" || !state.question) return;
  // The player is reading a battle's result, and "Next" will find the rest.
  const fought = !report?.recap && report?.entries.some(({ battle }) => battle);
  if (!fought || !state.question.attacks) aimAtOffers(board, state.question.offers);
}

/**
 * What changed since the last sitting, or else the player's own forces.
 * @param {Board} board
 */
export function aimAtWar({ map, report, state, faces }) {
  const changed = report?.marks.flatMap(({ path }) => path) ?? [];
  const own = faces.filter(({ side, neutral }) => !neutral && side === (state.side ?? side));
  const idle = own.filter(({ handle }) => state.idle.includes(handle));
  const shown = faces.length <= SMALL_WAR ? faces : idle.length ? idle : own;
  const hexes = changed.length ? changed : shown.map(({ hex }) => hex);
  void map.fit(hexes, { closest: WORKING, instant: true });
}
