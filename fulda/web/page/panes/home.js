/** What the game is waiting for, and the buttons that move it on. */

/** @import {Question} from "../api-types.js" */
/** @import {Board} from "../board.js" */
/** @import {Opener} from "./pane.js" */
import { button, make } from "../dom.js";
import { isWide } from "../panel.js";
import { chip, chips } from "../parts/chips.js";
import { icon } from "../parts/icons.js";
import { plansShown } from "../parts/plans.js";
import { chart, track } from "../parts/table.js";
import { capitalised, cite, counted, paragraph, prose } from "../parts/words.js";
import { debriefButton } from "./debrief.js";
import { draftLines, draftPane } from "./draft.js";
import { formsPane } from "./forms.js";
import { FEW, hasPlainOrder, isPhase, offerButtons, offersOverlay } from "./offers.js";
import { reportShown } from "./outcome.js";
import { hexesOf } from "./spots.js";
import { timelinePane } from "./timeline.js";
import { nextButton, stops } from "./touches.js";

/**
 * @param {Board} board
 * @param {Opener} [then]
 */
export function undoButton(board, then) {
  const request = board.rewrites.undoing(board.state);
  const attributes = { class: "square", "aria-label": "Undo", title: "Undo (U)" };
  const element = button(attributes, () => request && board.act(...request, then), icon("undo"));
  element.setAttribute("aria-keyshortcuts", "u");
  element.disabled = !request;
  return element;
}

/**
 * The next thing to do is amber: find the units, then run the draft, then end the phase.
 * @param {Board} board
 * @param {Question} question
 */
function foot(board, question) {
  const { tools, draft, idle, plans } = board.state;
  const busy = isPhase(question) && (question.moves ? idle : stops(board)).length > 0;
  const run = tools.run && draft.length > 0;
  // The staff's plan, or a draft that ends the phase, is whole, whoever has not moved.
  const whole = plans.length > 0 || draft.at(-1)?.text === "done";
  const ready = run && (!(busy && question.moves) || whole);
  const { offers } = question;
  const asks = isPhase(question) ? hasPlainOrder(offers) : offers.offers.some(({ order }) => order);
  const answered = question.drafted || !asks;
  /** @type {(name: string, label: string, primary: boolean, note?: string) => HTMLElement} */
  const action = (name, label, primary, note) => {
    const look = { class: primary ? "two primary" : "two", "aria-label": label };
    return button(look, () => board.act(name), label, note && make("small", {}, note));
  };
  return [
    undoButton(board),
    tools.suggest && !run && action("suggest", "Suggest", false),
    nextButton(board, busy && !ready),
    run && action("run", "Run", ready, counted(draft.length, "line")),
    tools.done && action("done", "Done", !run && !busy && answered),
  ];
}

/** @param {Question} question */
function cue(question) {
  const { moves, attacks, offers } = question;
  const mapped = offers.offers.filter(({ hexes, units }) => hexes.length + units.length);
  if (moves && attacks) return "Touch a unit to move it, or a target.";
  if (moves) return "Touch a unit to move it.";
  if (attacks && isPhase(question)) return "Touch an enemy to see the odds.";
  return mapped.length > FEW ? "Choose on the map." : "";
}

/**
 * @param {Board} board
 * @param {Question} question
 */
function fronts(board, question) {
  const choice = question.fronts.map(({ key, name, idle, attended }) => {
    const press = () => board.act("attend", { front: attended ? "" : key });
    return chip(`${name} · ${idle}`, press, attended);
  });
  return !board.state.sandbox && chips(choice);
}

/** @param {Board} board */
function draftShown(board) {
  const { draft, sandbox } = board.state;
  if (!draft.length || sandbox) return [];
  const faults = draft.filter(({ status }) => status === "illegal").length;
  const summary = button(
    { class: "summary narrow-only", "aria-label": "Open the draft" },
    () => board.open(draftPane),
    make("b", {}, "Draft"),
    faults ? make("span", { class: "bad" }, counted(faults, "illegal line")) : false,
    make("code", {}, board.rewrites.latest(board.state)),
    icon("later"),
  );
  return [summary, make("div", { class: "wide-only" }, make("h3", {}, "Draft"), draftLines(board))];
}

/** @param {Board} board */
function tracks({ state: { view, notes } }) {
  const shown = [...(view?.tracks.map(track) ?? []), ...notes.map((n) => paragraph(n, "aside"))];
  return (
    shown.length > 0 && make("div", { class: "wide-only" }, make("h3", {}, "Tracks"), ...shown)
  );
}

/** @param {Board} board */
function standstill({ state: { result, waiting, sides, due, held, side, view } }) {
  if (result) {
    const { winner, reason } = result;
    const ending = winner === "draw" ? "A draw" : "The game is over";
    const title = winner && winner !== "draw" ? `Victory: ${sides[winner].name}` : ending;
    return { title, text: capitalised(reason) };
  }
  if (!view || !waiting) return { title: "Waiting for players", text: held };
  const { name, people, computer, level } = sides[waiting];
  const when = { weekday: "short", hour: "numeric", minute: "2-digit" };
  const deadline = due && new Date(due * 1000).toLocaleString([], /** @type {{}} */ (when));
  return {
    title: `Waiting for ${name}`,
    subtitle: [
      computer ? `The computer (${level})` : people.join(", "),
      deadline && `due ${deadline}`,
    ]
      .filter(Boolean)
      .join(" · "),
    text: side ? (side === waiting ? held : "") : "You are watching, and see what is public.",
  };
}

/** @type {Opener} */
export function homePane(board) {
  const { question, marks, unsupplied, side, sides, sandbox, view } = board.state;
  const overlay = {
    marks: [...(board.report?.marks ?? []), ...marks],
    unsupplied: question?.moves ? hexesOf(board, unsupplied) : [],
  };
  if (!question) {
    const { text, ...heading } = standstill(board);
    const body = [paragraph(text), ...reportShown(board), ...draftShown(board), tracks(board)];
    const timeline = view && button({}, () => board.open(timelinePane()), "Timeline");
    return {
      name: "home",
      ...heading,
      body,
      overlay,
      foot: [sandbox && undoButton(board), timeline, debriefButton(board)],
    };
  }
  // A hint has done its work once the player has begun, and a phone needs the room.
  const begun = question.stepwise ? board.state.plans : board.state.draft;
  const hint = isWide() || !begun.length ? question.hint : null;
  // Folded on a phone, they go above the buttons, where they will be noticed.
  const charts = question.charts.map((table) => chart(table));
  const more = button({ class: "quiet link" }, () => board.open(formsPane()), "More orders");
  return {
    name: "home",
    title: side ? `Your move: ${sides[side].name}` : "",
    subtitle: cue(question),
    tools: [more],
    body: [
      ...reportShown(board),
      paragraph(hint?.text ?? "", "notice hint"),
      make(
        "p",
        { class: cue(question) ? "prose" : "prose asked" },
        ...prose(question.text),
        " ",
        cite(board, question.rule),
      ),
      paragraph(board.state.perils.join(" "), "notice warning"),
      ...(isWide() ? [] : charts),
      offerButtons(board, question.offers, []),
      fronts(board, question),
      ...plansShown(board),
      ...draftShown(board),
      ...(isWide() ? charts : []),

      tracks(board),
    ],
    foot: foot(board, question),
    overlay: {
      ...(question.moves ? {} : offersOverlay(board, question.offers)),
      ...(hint?.at ? { picked: [hint.at] } : {}),
      ...overlay,
    },
  };
}
