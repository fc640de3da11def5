/** The game's past phases, each with its position, arrows and battles. */

/** @import {Timeline} from "../api-types.js" */
/** @import {Opener} from "./pane.js" */
import { button, make } from "../dom.js";
import { entryList } from "../parts/battles.js";
import { icon } from "../parts/icons.js";
import { capitalised, paragraph } from "../parts/words.js";
import { nameOf } from "./spots.js";

/**
 * @param {number} [at] By default, the latest.
 * @param {Timeline} [known]
 * @param {string} [hex] The one being looked at.
 * @returns {Opener}
 */
export const timelinePane = (at, known, hex) => async (board) => {
  const timeline = known ?? (await board.server.look("timeline"));
  const last = timeline.stops.length - 1;
  if (last < 0)
    return { name: "timeline", title: "Timeline", body: [paragraph("Nothing has happened yet.")] };
  const stop = at ?? last;
  const { heading, view, marks, entries } = await board.server.look("past", { stop });
  /** @param {number} to */
  const go = (to) => board.open(timelinePane(to, timeline));
  /** @type {(name: string, glyph: Node, to: number, key: string) => HTMLElement} */
  const step = (name, glyph, to, key) => {
    const attributes = { class: "square", "aria-label": name, "aria-keyshortcuts": key };
    const element = button({ ...attributes, "data-again": "" }, () => go(to), glyph);
    element.disabled = to < 0 || to > last;
    return element;
  };
  const range = { type: "range", min: "0", max: `${last}`, value: `${stop}` };
  const slider = make("input", { ...range, "aria-label": "Phase", "aria-valuetext": heading });
  slider.addEventListener("change", () => go(slider.valueAsNumber));
  const ground = hex && `${nameOf(board, hex)}: ${board.map.describe(hex)?.terrain}`;
  return {
    name: "timeline",
    title: capitalised(heading),
    subtitle: ground || `Timeline, ${stop + 1} of ${last + 1}`,
    tools: [
      marks.length > 0 && button({ class: "quiet link" }, () => board.map.play(marks), "Play"),
    ],
    body: [entryList(board, entries)],
    foot: [
      step("Earlier", icon("earlier"), stop - 1, ","),
      slider,
      step("Later", icon("later"), stop + 1, "."),
    ],
    view,
    overlay: { marks, picked: hex ? [hex] : [] },
    fan: hex,
    touch: (_, other) =>
      board.open(timelinePane(stop, timeline, other === hex ? undefined : other), true),
    pick: () => {},
    aim: () => board.map.reveal(marks.flatMap(({ path }) => path)),
    outlasts: "anything",
  };
};
