/** The draft that chat keeps too, as lines to edit, reorder and remove. */

/** @import {DraftLine} from "../api-types.js" */
/** @import {Board} from "../board.js" */
/** @import {Opener} from "./pane.js" */
import { button, make } from "../dom.js";
import { approach } from "../frame/camera.js";
import { chip, chips } from "../parts/chips.js";
import { icon } from "../parts/icons.js";
import { forecastsShown, inBrief } from "../parts/odds.js";
import { plansShown } from "../parts/plans.js";
import { counted, paragraph, refusal } from "../parts/words.js";
import { draftText } from "../rewrites.js";
import { formsPane } from "./forms.js";
import { homePane, undoButton } from "./home.js";

/** @type {Record<string, string>} */
const STATUS = { withheld: "Would be held back", kept: "Hangs on the dice, or on a later step" };

/** @param {Board} board */
const here = (board) => (board.pane?.name === "home" ? homePane : draftPane);

/**
 * @param {Board} board
 * @param {DraftLine} line
 */
function row(board, line) {
  const { number, text, status, why, forecasts } = line;
  const last = board.state.draft.length;
  /** @type {(name: string, glyph: Node, act: string, body: object, on: boolean) => HTMLElement} */
  const tool = (name, glyph, act, body, on) => {
    const press = () => board.act(act, { number, ...body }, here(board));
    const element = button(
      { class: "quiet", "aria-label": `${name} line ${number}` },
      press,
      glyph,
    );
    element.disabled = !on;
    return element;
  };
  const note = STATUS[status] ?? (forecasts.length === 1 ? inBrief(forecasts[0]) : "");
  const words = button(
    { class: "listed", "aria-label": `Edit line ${number}: ${text}` },
    () => board.open(linePane(line, here(board))),
    make("code", {}, text),
    !why && note && make("small", {}, note),
  );
  return make(
    "li",
    { class: status },
    words,
    tool("Raise", icon("up"), "reorder", { to: number - 1 }, number > 1),
    tool("Lower", icon("down"), "reorder", { to: number + 1 }, number < last),
    tool("Remove", icon("close"), "change", { text: "" }, true),
    refusal(board, why),
  );
}

/** @param {Board} board */
export const draftLines = (board) =>
  make("ol", { class: "draft" }, ...board.state.draft.map((line) => row(board, line)));

/** @param {string} text */
function field(text, rows = 2) {
  const plain = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
  return make("textarea", { ...plain, rows: `${rows}`, "aria-label": "Orders" }, text);
}

/**
 * @param {DraftLine} line
 * @param {Opener} back
 * @returns {Opener}
 */
const linePane = (line, back) => (board) => {
  const typed = field(line.text);
  const marks = line.forecasts.flatMap((forecast) => forecast.marks);
  const save = () => {
    // Chat or another tab may have moved or dropped the line meanwhile.
    const same = board.state.draft.filter(({ text }) => text === line.text);
    const { number } = same.find((each) => each.number === line.number) ?? same[0] ?? {};
    if (number) return board.act("change", { number, text: typed.value }, back);
    return board.act("order", { text: typed.value }, back);
  };
  return {
    name: "line",
    title: `Line ${line.number}`,
    body: [typed, refusal(board, line.why), ...forecastsShown(board, line.forecasts)],
    foot: [button({ class: "primary" }, save, "Save")],
    overlay: { marks },
    aim: () =>
      approach(
        board,
        marks.flatMap(({ path }) => path),
      ),
    touch: (_, hex) => typed.setRangeText(hex, typed.selectionStart, typed.selectionEnd, "end"),
    back,
    outlasts: "anything",
  };
};

/** @type {Opener} */
function textPane(board) {
  let began = draftText(board.state);
  const typed = field(began, 10);
  const save = () => {
    const now = draftText(board.state);
    const text = typed.value.trim();
    if (now === began) return board.act(text ? "write" : "clear", text ? { text } : {}, draftPane);
    const known = new Set([...began.split("\n"), ...typed.value.split("\n")]);
    typed.value = [typed.value, ...now.split("\n").filter((line) => !known.has(line))].join("\n");
    began = now;
    return board.notices.say(
      "Lines added elsewhere are now at the end. Check them, and save again.",
    );
  };
  return {
    name: "text",
    title: "The draft as text",
    tall: true,
    body: [typed],
    foot: [button({ class: "primary" }, save, "Save")],
    touch: () => {},
    back: draftPane,
    outlasts: "anything",
  };
}

/** @type {Opener} */
export function draftPane(board) {
  const { draft, tools, unsupplied, question, held } = board.state;
  /** @type {(label: string, act: string) => HTMLElement} */
  const action = (label, act) => chip(label, () => board.act(act, {}, draftPane));
  return {
    name: "draft",
    title: "Draft",
    subtitle: draft.length ? `${counted(draft.length, "line")}, sent only when you press Run` : "",
    tall: true,
    body: [
      ...(board.report?.notes ?? []).map((note) => paragraph(note, "notice")),
      ...plansShown(board, draftPane),
      draft.length ? draftLines(board) : paragraph("Nothing is drafted."),
      unsupplied.length > 0 && paragraph(`Left out of supply: ${unsupplied.join(", ")}.`, "notice"),
      paragraph(board.state.perils.join(" "), "notice warning"),
      !question && paragraph(held, "aside"),
      chips([
        tools.mend && action("Drop illegal lines", "mend"),
        chip("Add an order", () => board.open(formsPane())),
        chip("Edit as text", () => board.open(textPane)),
        draft.length > 0 && action("Clear", "clear"),
        tools.restore && action("Restore the last draft", "restore"),
      ]),
    ],
    foot: [
      undoButton(board, draftPane),
      tools.suggest && action("Suggest", "suggest"),
      tools.run && button({ class: "primary" }, () => board.act("run"), "Run"),
    ],
    outlasts: "phases",
  };
}
