/** What came of a press: battles, warnings, and what happened while the player was away. */

/** @import {Acted, Entry} from "../api-types.js" */
/** @import {Board, Report} from "../board.js" */
/** @import {Opener} from "./pane.js" */
import { button, make } from "../dom.js";
import { entryList } from "../parts/battles.js";
import { icon } from "../parts/icons.js";
import { counted, paragraph } from "../parts/words.js";
import { draftPane } from "./draft.js";
import { homePane } from "./home.js";

/** More than fit above the next question. */
const MOST_LINES = 3;

/** @param {Entry[]} entries */
const battlesIn = (entries) => entries.filter(({ battle }) => battle).length;

/**
 * Moves are on the map as arrows, and all is in the log.
 * @param {Entry[]} entries
 */
const weighty = (entries) => entries.filter(({ kind }) => kind !== "move" && kind !== "standing");

/** @param {Report} report */
function tally({ entries, marks }) {
  const moves = marks.filter(({ kind }) => kind === "move" || kind === "flight").length;
  const battles = battlesIn(entries);
  const parts = [moves && counted(moves, "move"), battles && counted(battles, "battle")];
  return parts.filter(Boolean).join(", ") || counted(entries.length, "event");
}

/**
 * @param {Report} report
 * @returns {Opener}
 */
const reportPane = (report) => (board) => ({
  name: "report",
  title: report.recap ? "Since your last sitting" : "Results",
  subtitle: tally(report),
  body: [
    ...report.notes.map((note) => paragraph(note, "notice")),
    entryList(board, battlesIn(report.entries) ? weighty(report.entries) : report.entries),
  ],
  foot: [
    report.marks.length > 0 && button({}, () => board.replay(), "Replay"),
    button({ class: "primary" }, () => board.home(), "Continue"),
  ],
  overlay: { marks: report.marks },
  aim: () => board.map.reveal(report.marks.flatMap(({ path }) => path)),
  outlasts: "anything",
});

/**
 * The last report, short enough to stand above the next question.
 * @param {Board} board
 */
export function reportShown(board) {
  const { report } = board;
  if (!report) return [];
  const notes = report.notes.map((note) => paragraph(note, "notice"));
  const told = weighty(report.entries);
  const battles = battlesIn(told);
  const brief = !report.recap && battles < 2;
  const first = told.findIndex(({ battle }) => battle);
  // Without a battle, the last lines are the ones that say how it came out.
  const shown = !brief ? [] : battles ? told.slice(first, first + MOST_LINES) : told.slice(-2);
  const read = () => board.open(reportPane(report));
  const more = button(
    { class: "summary", "aria-label": "Read the report" },
    read,
    make("b", {}, report.recap ? "Since your last sitting" : "Report"),
    make("span", {}, tally(report)),
    icon("later"),
  );
  const list = entryList(board, shown);
  const rest = told.length - shown.length;
  const link = { class: "cite rest", "aria-label": "Read the report" };
  if (list && rest) list.lastElementChild?.append(" ", button(link, read, `and ${rest} more`));
  return [
    entryList(board, report.unread?.slice(-1) ?? []),
    list || ((report.recap || rest > 0) && more),
    ...notes,
  ];
}

/**
 * @param {string[]} notes
 * @returns {Opener}
 */
const warningsPane = (notes) => (board) => ({
  name: "warnings",
  title: "Are you finished?",
  body: notes.map((note) => paragraph(note, "notice warning")),
  foot: [
    button({}, () => board.home(), "Not yet"),
    board.state.tools.run && button({}, () => board.act("run"), "Run the draft"),
    button({ class: "primary" }, () => board.act("done", { anyway: true }), "Finish anyway"),
  ],
  outlasts: "nothing",
});

/**
 * @param {Acted} acted
 * @returns {Opener}
 */
export function afterActing({ outcome, notes, events }) {
  if (outcome === "warned") return warningsPane(notes);
  if (outcome === "faulty") return draftPane;
  return (board) => {
    const report = battlesIn(events) > 1 && !board.report?.recap && board.report;
    return (report ? reportPane(report) : homePane)(board);
  };
}
