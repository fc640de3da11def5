/** Looking back on a finished game: the chance of winning, the decisions and the dice. */

/** @import {Debrief} from "../api-types.js" */
/** @import {Board} from "../board.js" */
/** @import {Opener} from "./pane.js" */
import { button, make } from "../dom.js";
import { paragraph } from "../parts/words.js";

const [LEFT, TOP, WIDTH, HEIGHT] = [38, 8, 296, 140];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function drawn(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {Debrief} debrief */
function chart({ chances, turns, course }) {
  /** @param {number} turn */
  const x = (turn) => LEFT + (WIDTH * turn) / turns;
  /** @param {number} chance */
  const y = (chance) => TOP + HEIGHT * (1 - chance);
  const line = chances.map(({ turn, east }) => `${x(turn)},${y(east)}`).join(" ");
  const [from, to] = [x(chances[0].turn), x(chances[chances.length - 1].turn)];
  /** @type {(side: string, edge: number) => Element} */
  const share = (side, edge) =>
    drawn("polygon", { class: side, points: `${from},${y(edge)} ${line} ${to},${y(edge)}` });
  const numbers = [...Array(turns).keys()].filter((turn) => turn % Math.ceil(turns / 10) === 0);
  return drawn(
    "svg",
    { class: "chance", viewBox: "0 0 340 170", role: "img", "aria-label": course },
    share("east", 0),
    share("west", 1),
    drawn("path", { d: `M${x(0)} ${y(0.5)}H${x(turns)}` }),
    ...[0, 0.5, 1].map((at) =>
      drawn("text", { x: LEFT - 4, y: y(at) + 4, "text-anchor": "end" }, `${at * 100}%`),
    ),
    ...numbers.flatMap((turn) => [
      drawn("path", { d: `M${x(turn)} ${y(1)}V${y(0)}` }),
      drawn(
        "text",
        { x: x(turn + 0.5), y: y(0) + 16, "text-anchor": "middle" },
        `${turns < 7 ? "Turn " : ""}${turn + 1}`,
      ),
    ]),
    drawn("polyline", { points: line }),
  );
}

/** @param {Debrief} debrief */
function findings(debrief) {
  const { chances, course, decisions, dice, notes } = debrief;
  return [
    chances.length > 0 && chart(debrief),
    paragraph(course),
    decisions.length > 0 && make("h3", {}, "Decisions"),
    ...decisions.flatMap(({ text, staff, orders }) => [
      paragraph(text),
      paragraph(`The staff's way: ${staff}`, "notice"),
      make(
        "details",
        {},
        make("summary", {}, "Its orders"),
        ...orders.map((order) => make("div", {}, make("code", {}, order))),
      ),
    ]),
    dice.length > 0 && make("h3", {}, "Dice"),
    ...dice.map((text) => paragraph(text)),
    ...notes.map((text) => paragraph(text, "aside")),
  ];
}

/** @type {Opener} */
const debriefPane = ({ state: { debrief } }) => ({
  name: "debrief",
  title: "Debrief",
  tall: true,
  body: debrief
    ? findings(debrief)
    : [paragraph("The staff is going over the game. Its findings will appear here.")],
  outlasts: "phases",
});

/** @param {Board} board */
export const debriefButton = (board) =>
  board.state.tools.debrief &&
  button({ class: "primary" }, () => board.act("debrief", {}, debriefPane), "Debrief");
