/** The engine's offers: those that lie on the map are lit and touched, and the rest are buttons. */

/** @import {Offer, Offers, Question, Shading} from "../api-types.js" */
/** @import {Board} from "../board.js" */
/** @import {Opener} from "./pane.js" */
import { button, make } from "../dom.js";
import { aimAtOffers, approach } from "../frame/camera.js";
import { chip, chips } from "../parts/chips.js";
import { capitalised, paragraph } from "../parts/words.js";
import { hexPane } from "./hex.js";
import { homePane } from "./home.js";
import { nameOf, offersAt, spotsOf } from "./spots.js";
import { nextButton, touchHex } from "./touches.js";

/** So few on the map are quicker to press as buttons too. */
export const FEW = 6;

/**
 * Whether it is a run of moves or attacks, rather than one choice with a button to decline it.
 * @param {Question} question
 */
export const isPhase = ({ moves, attacks, offers }) => moves || (attacks && !hasPlainOrder(offers));

/** @param {Offers} offers */
export const hasPlainOrder = ({ offers }) =>
  offers.some(({ order, hexes, units }) => order && !hexes.length && !units.length);

/**
 * A press on a button that says what it does is clear enough to give an order.
 * @param {Board} board
 * @param {Offer} offer
 * @param {string[]} picks
 */
const take = (board, { order, pick }, picks) =>
  order ? board.order(order) : board.open(offersPane([...picks, pick]));

/**
 * @param {Board} board
 * @param {Offer[]} offers
 * @param {string[]} picks
 */
export const buttonsFor = (board, offers, picks) =>
  chips(offers.map((offer) => chip(capitalised(offer.label), () => take(board, offer, picks))));

/**
 * @param {Board} board
 * @param {Offers} offers
 * @param {string[]} picks
 */
export function offerButtons(board, { offers }, picks) {
  const { question } = board.state;
  const plain = offers.filter((offer) => !spotsOf(board, offer).length);
  const few =
    offers.length - plain.length <= FEW && (picks.length > 0 || !question || !isPhase(question));
  // While a touch on a unit moves it, a choice about one that is not to move needs a button.
  const { idle } = board.state;
  const others = offers.filter(
    (offer) =>
      !plain.includes(offer) &&
      offer.units.length &&
      !offer.units.some((unit) => idle.includes(unit)),
  );
  const shadowed = question?.moves && !picks.length && others.length <= FEW ? others : [];
  return buttonsFor(board, few ? offers : [...shadowed, ...plain], picks);
}

/**
 * @param {Board} board
 * @param {Offers} offers
 */
export function offersOverlay(board, { offers, overlay, focus }) {
  const lit = new Set(overlay.flatMap(({ hexes }) => hexes));
  const hexes = [...new Set(offers.flatMap((offer) => spotsOf(board, offer)))];
  /** @type {Shading} */
  const rest = { label: "Can be chosen", tone: "good", hexes: hexes.filter((h) => !lit.has(h)) };
  const fought = board.report?.entries.some(({ battle, at }) => battle && at === focus);
  const tagged = offers.filter(({ tag }) => tag);
  return {
    shadings: rest.hexes.length ? [...overlay, rest] : overlay,
    costs: Object.fromEntries(tagged.flatMap(({ hexes, tag }) => hexes.map((hex) => [hex, tag]))),
    picked: focus && !hexes.includes(focus) && !fought ? [focus] : [],
  };
}

/**
 * @param {Board} board
 * @param {Offers} offers
 * @param {string[]} picks
 * @param {string} hex
 * @param {Offer[]} here
 */
function choose(board, offers, picks, hex, here) {
  const [only] = here;
  if (here.length === 1 && (only.pick || board.drafting)) return take(board, only, picks);
  return board.open(() => ({
    name: "choice",
    title: nameOf(board, hex),
    body: [paragraph(offers.text), here.length > 1 && buttonsFor(board, here, picks)],
    foot:
      here.length > 1
        ? [!picks.length && nextButton(board)]
        : [button({ class: "primary" }, () => take(board, only, picks), `Confirm: ${only.label}`)],
    overlay: { ...offersOverlay(board, offers), picked: [hex] },
    fan: here.length > 1 && here.every(({ units }) => units.length) ? hex : undefined,
    touch: (_, other) => touchAmong(board, offers, picks, other),
    pick: (_, handle) => chooseUnit(board, offers, picks, handle),
    aim: () => approach(board, [hex]),
    back: picks.length ? offersPane(picks) : homePane,
    outlasts: "nothing",
  }));
}

/** @type {(board: Board, offers: Offers, picks: string[], hex: string) => unknown} */
export const chooseAt = (board, offers, picks, hex) =>
  choose(board, offers, picks, hex, offersAt(board, offers.offers, hex));

/** @type {(board: Board, offers: Offers, picks: string[], handle: string) => unknown} */
export function chooseUnit(board, offers, picks, handle) {
  const here = offers.offers.filter(({ units }) => units.includes(handle));
  return here.length && choose(board, offers, picks, spotsOf(board, here[0])[0], here);
}

/** @type {(board: Board, offers: Offers, picks: string[], hex: string) => unknown} */
function touchAmong(board, offers, picks, hex) {
  if (!picks.length) return touchHex(board, hex);
  if (offersAt(board, offers.offers, hex).length) return chooseAt(board, offers, picks, hex);
  const mapped = offers.offers.some((offer) => spotsOf(board, offer).length);
  if (!mapped) return touchHex(board, hex);
  return board.open(async () => {
    const facts = await hexPane(hex)(board);
    return {
      ...facts,
      body: [
        make("p", { class: "notice refusal" }, "That hex is not one of those lit."),
        ...facts.body,
      ],
      foot: [],
      overlay: { ...offersOverlay(board, offers), picked: [hex] },
      fan: undefined,
      touch: (_, other) => touchAmong(board, offers, picks, other),
      back: offersPane(picks),
      outlasts: "nothing",
    };
  });
}

/**
 * @param {string[]} picks
 * @returns {Opener}
 */
export const offersPane = (picks) => async (board) => {
  const offers = await board.server.look("offers", { picks });
  const mapped = offers.offers.some((offer) => spotsOf(board, offer).length);
  const short = /^[^`\n]{1,60}$/.test(offers.text);
  return {
    name: "offers",
    title: short ? offers.text : "Choose",
    subtitle: mapped ? "Touch a lit hex." : "",
    body: [!short && paragraph(offers.text), offerButtons(board, offers, picks)],
    overlay: offersOverlay(board, offers),
    touch: (_, hex) => touchAmong(board, offers, picks, hex),
    aim: () => aimAtOffers(board, offers),
    back: picks.length > 1 ? offersPane(picks.slice(0, -1)) : homePane,
  };
};
