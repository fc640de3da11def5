/** Who is playing, how the board is used, and who made the map's data. */

/** @import {Opener} from "./pane.js" */
import { make } from "../dom.js";
import { paragraph } from "../parts/words.js";

const USE = [
  "Drag to pan, and pinch or scroll to zoom. Touch any hex for its ground and its stack.",
  "Touch a unit and then a lit hex to draft a move. Touch an enemy for the odds.",
  "The draft is private until you press Run. Done ends the phase.",
];
const KEYS = [
  ["Arrows, Enter", "Move the map's cursor, and touch its hex"],
  ["Shift+arrows, + − 0", "Pan and zoom"],
  ["/", "Find a unit or a place"],
  ["N, U, Esc", "Next unit, undo, back"],
  [", .", "Step through the timeline"],
];

/** @type {Opener} */
export function aboutPane({ state, map }) {
  const sides = Object.entries(state.sides).map(([side, { name, people, computer, level }]) => {
    const who = computer ? `the computer (${level})` : people.join(", ") || "an empty seat";
    return make("p", {}, make("span", { class: side }, name), ": ", make("bdi", {}, who));
  });
  const keys = KEYS.map((cells) => make("tr", {}, ...cells.map((text) => make("td", {}, text))));
  return {
    name: "about",
    title: state.scenario,
    subtitle: state.heading,
    tall: true,
    body: [
      ...sides,
      make("h3", {}, "Using the board"),
      ...USE.map((text) => paragraph(text)),
      make("table", {}, make("tbody", {}, ...keys)),
      make("h3", {}, "Credits"),
      paragraph(map.credits, "aside"),
    ],
    outlasts: "phases",
  };
}
