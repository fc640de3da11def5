/** Every kind of order that the game has, with those for this moment first. */

/** @import {FormName} from "../api-types.js" */
/** @import {Board} from "../board.js" */
/** @import {Opener} from "./pane.js" */
import { button, make } from "../dom.js";
import { chip, chips } from "../parts/chips.js";
import { levelChoice } from "../parts/levels.js";
import { capitalised, paragraph } from "../parts/words.js";
import { formPane } from "./form.js";
import { buttonsFor } from "./offers.js";
import { hexesOf, offersAt, spotsOf } from "./spots.js";

/**
 * Opens a form with the units or the hex that the player had chosen, as far as it takes them.
 * @param {string} id
 * @param {string[]} units
 * @param {string} [hex]
 * @returns {Opener}
 */
const formWith = (id, units, hex) => async (board) => {
  const slots = units.length || hex ? (await board.server.look("form", { id })).slots : [];
  for (const { name, kind, many, options } of slots) {
    const wanted = kind === "units" ? units : kind === "hexes" && hex ? [hex] : [];
    const taken = wanted.filter((each) => options?.some(({ value }) => value === each) ?? true);
    if (taken.length) return formPane(id, { values: { [name]: many ? taken : [taken[0]] } })(board);
  }
  return formPane(id)(board);
};

/**
 * What the engine offers these units besides a destination, such as to deploy.
 * @param {Board} board
 * @param {string[]} units
 */
async function ownOffers(board, units) {
  const [hex] = hexesOf(board, units);
  const here = offersAt(board, board.state.question?.offers.offers ?? [], hex);
  const lead = here.find((o) => o.pick && (!o.units.length || o.units.includes(units[0])));
  if (!lead) return undefined;
  const { offers } = await board.server.look("offers", { picks: [lead.pick] });
  const plain = offers.filter((offer) => !spotsOf(board, offer).length);
  return buttonsFor(board, plain, [lead.pick]);
}

/**
 * @param {string[]} units The selected ones.
 * @param {string} [hex] The one being looked at.
 * @returns {Opener}
 */
export const formsPane =
  (units = [], hex) =>
  async (board) => {
    const { forms, tools, sandbox } = board.state;
    /** @param {FormName} form */
    const row = ({ id, label, meaning }) =>
      button(
        { class: "listed", "aria-label": capitalised(label) },
        () => board.open(formWith(id, units, hex)),
        capitalised(label),
        make("small", {}, meaning.replaceAll("`", "")),
      );
    const later = sandbox ? [] : forms.filter(({ now }) => !now);
    const staff = !units.length &&
      !hex && [
        tools.suggest && chip("Suggest", () => board.act("suggest")),
        tools.suggest && chip("Suggest toward…", () => board.open(towardPane)),
        tools.auto && chip("Let the staff play…", () => board.open(autoPane)),
      ];
    return {
      name: "forms",
      title: "More orders",
      subtitle: units.join(", ") || hex,
      tall: true,
      body: [
        staff ? chips(staff) : await ownOffers(board, units),
        make("div", {}, ...forms.filter(({ now }) => now).map(row)),
        later.length > 0 &&
          make("details", {}, make("summary", {}, "For later"), ...later.map(row)),
      ],
      overlay: { selected: units },
    };
  };

/** @type {Opener} */
const towardPane = () => ({
  name: "toward",
  title: "Suggest toward…",
  subtitle: "Touch the place that the staff should plan for.",
  body: [],
  touch: (board, hex) => board.act("suggest", { toward: hex }),
});

/** @type {Opener} */
function autoPane(board) {
  const level = levelChoice();
  const play = () => board.act("auto", { level: level.value });
  return {
    name: "auto",
    title: "Let the staff play",
    body: [
      paragraph("The staff gives all your orders for this sitting, and rolls the dice."),
      level,
    ],
    foot: [
      button({}, () => board.home(), "Not now"),
      button({ class: "danger" }, play, "Play it for me"),
    ],
    outlasts: "nothing",
  };
}
