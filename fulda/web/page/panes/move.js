/** Moving a unit, a stack or a formation: its reach, its route, and why a hex is illegal. */

/** @import {Reach, Shading, Tried} from "../api-types.js" */
/** @import {Board} from "../board.js" */
/** @import {Opener} from "./pane.js" */
import { button } from "../dom.js";
import { approach } from "../frame/camera.js";
import { chip, chips, toggled, unitChip } from "../parts/chips.js";
import { icon } from "../parts/icons.js";
import { forecastsShown } from "../parts/odds.js";
import { counted, refusal } from "../parts/words.js";
import { attackPane } from "./form.js";
import { formsPane } from "./forms.js";
import { hexPane } from "./hex.js";
import { hasEnemy, hexesOf, nameOf, ownAt } from "./spots.js";
import { nextButton, touchHex } from "./touches.js";

/**
 * @typedef {object} Plan
 * @property {Reach} [reach] If it is already known.
 * @property {string[]} [path] The waypoints and then the destination, while waypoints are on.
 * @property {string} [to]
 * @property {Tried} [tried] The route to it, which waits for a press.
 * @property {boolean} [short] The route is only as far as the units can get.
 */

/**
 * @param {Board} board
 * @param {string[]} units
 * @param {Plan} plan
 * @param {string} to
 */
async function goTo(board, units, { reach, path }, to) {
  const { pane } = board;
  const via = path?.filter((hex) => hex !== to);
  const tried = await board.server.look("route", { units, to, via });
  if (pane !== board.pane) return;
  // A touch on friends may mean "these next", so it is never taken for a move.
  const plain = !path && !ownAt(board, to).length && !tried.why;
  if (plain && (board.drafting || board.state.sandbox)) return board.order(tried.order);
  const onward = via && (tried.why ? path : [...via, to]);
  return board.open(movePane(units, { reach, path: onward, to, tried }));
}

/**
 * @param {Board} board
 * @param {string[]} units
 * @param {Plan} plan
 * @param {string} hex
 */
function touch(board, units, plan, hex) {
  const from = hexesOf(board, units);
  const reached = Object.hasOwn(plan.reach?.costs ?? {}, hex);
  if (from.length === 1 && from[0] === hex && !plan.path) return board.home();
  if (!reached && ownAt(board, hex).length && !plan.path) return touchHex(board, hex);
  const attack = board.state.question?.attacks && hasEnemy(board, hex);
  if (!reached && attack && from.length === 1) return board.open(attackPane(hex));
  if (!plan.reach?.units.length) return touchHex(board, hex);
  return goTo(board, units, plan, hex);
}

/**
 * The units' chips, and their formation's.
 * @param {Board} board
 * @param {string[]} units
 */
function selection(board, units) {
  const { formations, idle } = board.state;
  const from = hexesOf(board, units);
  /** @param {string[]} chosen */
  const select = (chosen) => (chosen.length ? board.open(movePane(chosen)) : board.home());
  const offered = from.length === 1 ? ownAt(board, from[0]) : units;
  const counters = offered.map((handle) => {
    // From a whole stack, the first press means "only this one".
    const whole = from.length === 1 && units.length === offered.length && units.length > 1;
    const press = () => select(whole ? [handle] : toggled(units, [handle]));
    return unitChip(board, handle, press, units.includes(handle));
  });
  const wholes = formations.flatMap((formation) => {
    const fresh = formation.units.filter((handle) => idle.includes(handle));
    const wider = fresh.some((handle) => !units.includes(handle) && !offered.includes(handle));
    if (!wider || !units.some((handle) => formation.units.includes(handle))) return [];
    return chip(`All ${formation.handle}`, () => select(fresh));
  });
  const row = chips([...counters, ...wholes]);
  if (row) row.classList.add("one-line");
  return row;
}

/**
 * @param {Board} board
 * @param {string[]} units
 * @param {Plan} plan
 */
function foot(board, units, plan) {
  const { reach, path, to, tried } = plan;
  const flip = () => board.open(movePane(units, { reach, path: path ? undefined : [] }));
  const single = hexesOf(board, units).length === 1 && !!reach?.units.length;
  const waypoints = single && chip("Waypoints", flip, !!path);
  if (!to || !tried) {
    const more = button({}, () => board.open(formsPane(units)), "More orders");
    return [waypoints, more, nextButton(board)];
  }
  const friends = !path && ownAt(board, to).length > 0;
  const other = friends ? button({}, () => touchHex(board, to), "Select these") : waypoints;
  const label = board.drafting ? "Draft the move" : "Move";
  if (!tried.why)
    return [other, button({ class: "primary" }, () => board.order(tried.order), label)];
  const nearer = async () => {
    const short = await board.server.look("route", { units, to, toward: true });
    return board.open(movePane(units, { reach, to, tried: short, short: true }));
  };
  const toward = !path && !plan.short && button({}, () => board.attempt(nearer), "Go toward it");
  return [other, toward, nextButton(board)];
}

/** @param {Reach} reach */
function lit({ costs, risky, unsupplied }) {
  /** @type {Shading} */
  const shading = { label: "Can reach", tone: "good", hexes: Object.keys(costs) };
  return { shadings: shading.hexes.length ? [shading] : [], costs, risky, unsupplied };
}

/**
 * @param {string[]} units
 * @param {Plan} given
 * @returns {Opener}
 */
export const movePane =
  (units, given = {}) =>
  async (board) => {
    const reach = given.reach ?? (await board.server.look("reach", { units }));
    const plan = { ...given, reach };
    const { path, to, tried } = plan;
    const from = hexesOf(board, units);
    const forecasts = tried && !tried.why ? tried.forecasts : [];
    const hint = board.state.question?.hint;
    const hinted = hint?.at && units.includes(hint.unit) ? [hint.at] : [];
    const where = hinted.length ? `the ringed hex, ${nameOf(board, hinted[0])}` : "a lit hex";
    const cue = from.length > 1 ? "Touch where they should head." : `Touch ${where}.`;
    const details = { class: "quiet", "aria-label": "Hex and stack", title: "Hex and stack" };
    const inspect = () => board.open(hexPane(from[0]));
    return {
      name: "move",
      title: `Move ${units.length === 1 ? units[0] : counted(units.length, "unit")}`,
      subtitle: to
        ? `To ${nameOf(board, to)}`
        : path
          ? "Touch each hex to pass through."
          : reach.why
            ? ""
            : cue,
      tools: [from.length === 1 && button(details, inspect, icon("stack"))],
      body: [
        refusal(board, tried?.why ?? reach.why),
        ...forecastsShown(board, forecasts),
        !forecasts.length && selection(board, units),
      ],
      foot: foot(board, units, plan),
      overlay: {
        ...lit(reach),
        waiting: [],
        selected: units,
        picked: path ?? (to ? [to] : hinted),
        marks: [...board.state.marks, ...forecasts.flatMap(({ marks }) => marks)],
      },
      touch: (_, hex) => touch(board, units, plan, hex),
      aim: () => (given.reach ? to && board.map.reveal([to]) : approach(board, from)),
      outlasts: given.reach ? "nothing" : "orders",
    };
  };
