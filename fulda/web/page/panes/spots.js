/** Where things that can be chosen lie on the map. */

/** @import {Offer} from "../api-types.js" */
/** @import {Board} from "../board.js" */

/**
 * @param {Board} board
 * @param {string[]} handles
 */
export const hexesOf = ({ faces }, handles) => [
  ...new Set(handles.flatMap((handle) => faces.find((face) => face.handle === handle)?.hex ?? [])),
];

/**
 * None for an offer that is only a button.
 * @param {Board} board
 * @param {Offer} offer
 */
export const spotsOf = (board, { hexes, units }) => [...hexes, ...hexesOf(board, units)];

/**
 * @param {Board} board
 * @param {Offer[]} offers
 * @param {string} hex
 */
export const offersAt = (board, offers, hex) =>
  offers.filter((offer) => spotsOf(board, offer).includes(hex));

/**
 * The units in a hex that the player commands.
 * @param {Board} board
 * @param {string} hex
 */
export const ownAt = ({ faces, state: { side, commanded } }, hex) =>
  faces
    .filter((face) => face.hex === hex && face.side === side && !face.neutral)
    .map(({ handle }) => handle)
    .filter((handle) => commanded?.includes(handle) ?? true);

/**
 * @param {Board} board
 * @param {string} hex
 */
export const hasEnemy = ({ faces, state: { side } }, hex) =>
  !!side && faces.some((face) => face.hex === hex && face.side !== side && !face.neutral);

/**
 * @param {Board} board
 * @param {string} hex
 */
export function nameOf({ map }, hex) {
  const place = map.describe(hex)?.place;
  return place ? `${place} (${hex})` : hex;
}
