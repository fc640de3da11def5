/** A hex: its ground, who holds it, and each unit's state in words. */

/** @import {HexFacts} from "../api-types.js" */
/** @import {Opener} from "./pane.js" */
import { button, make } from "../dom.js";
import { capitalised } from "../parts/words.js";
import { attackPane } from "./form.js";
import { formsPane } from "./forms.js";
import { movePane } from "./move.js";
import { hasEnemy, nameOf, ownAt } from "./spots.js";
import { nextButton } from "./touches.js";

/** @param {HexFacts["units"][number]} unit */
const unitLine = ({ handle, name, side, factors, formation, states }) =>
  make(
    "li",
    {},
    make("p", {}, make("span", { class: side }, handle), " ", make("b", {}, factors), " ", name),
    make("small", {}, [formation, ...states].filter(Boolean).join(" · ")),
  );

/**
 * @param {string} hex
 * @returns {Opener}
 */
export const hexPane = (hex) => async (board) => {
  const { terrain, features, holder, markers, units } = await board.server.look("hex", { hex });
  const { sides, view, result, question } = board.state;
  const own = result ? [] : ownAt(board, hex);
  const held = holder && `held by ${sides[holder].name}`;
  const odds = hasEnemy(board, hex) && !result;
  return {
    name: "hex",
    title: nameOf(board, hex),
    subtitle: capitalised([terrain, ...features, held].filter(Boolean).join(" · ")),
    body: [
      ...markers.map((marker) => make("p", {}, capitalised(marker))),
      units.length > 0 && make("ul", { class: "units" }, ...units.map(unitLine)),
      units.length > 0 && make("small", {}, `Factors: ${view?.factors}`),
    ],
    foot: [
      odds && button({}, () => board.open(attackPane(hex)), "Odds"),
      own.length > 0 && button({}, () => board.open(movePane(own)), "Reach"),
      question && button({}, () => board.open(formsPane(own, hex)), "Orders here"),
      nextButton(board),
    ],
    overlay: { picked: [hex] },
    fan: hex,
    aim: () => board.map.reveal([hex]),
    outlasts: "phases",
  };
};
