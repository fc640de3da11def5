/** Standing orders: the presets, and each topic's options. */

/** @import {Topic} from "../api-types.js" */
/** @import {Board} from "../board.js" */
/** @import {Opener} from "./pane.js" */
import { button, make } from "../dom.js";
import { grouped } from "../map/position.js";
import { icon } from "../parts/icons.js";
import { capitalised, paragraph } from "../parts/words.js";
import { formPane } from "./form.js";

/**
 * @param {{name: string, meaning: string, chosen?: boolean}} choice
 * @param {() => unknown} press
 */
function listed({ name, meaning, chosen }, press, enabled = true) {
  const label = capitalised(name);
  const note = make("small", {}, capitalised(meaning.replaceAll("`", "")));
  const element = button({ class: "listed", "aria-label": label }, press, label, note);
  if (chosen !== undefined) element.setAttribute("aria-pressed", `${chosen}`);
  element.disabled = !enabled;
  return element;
}

/**
 * @param {Board} board
 * @param {Topic} topic
 * @param {boolean} editable
 */
function options(board, { name, options, filed }, editable) {
  const back = standingPane(name);
  /** @param {string} text */
  const file = (text) => board.act("file", { text }, back);
  const rows = options.map((option) => {
    const detailed = () => board.open(formPane(option.form, {}, back));
    const narrow = { class: "quiet link", "aria-label": `${capitalised(option.name)} for…` };
    return make(
      "div",
      { class: "beside" },
      listed(option, () => (option.order ? file(option.order) : detailed()), editable),
      editable && option.order && option.form && button(narrow, detailed, "For…"),
    );
  });
  const lines = filed.map(({ text, drop }) => {
    const remove = button(
      { class: "quiet", "aria-label": `Drop ${text}` },
      () => file(drop),
      icon("close"),
    );
    return make("div", { class: "beside" }, make("code", {}, text), editable && remove);
  });
  return [make("div", {}, ...rows), lines.length > 0 && make("h3", {}, "Filed"), ...lines];
}

/**
 * @param {string} [name] A topic's.
 * @returns {Opener}
 */
export const standingPane = (name) => async (board) => {
  const { presets, topics, editable } = await board.server.look("standing");
  const topic = topics.find((each) => each.name === name);
  const notes = [
    ...(board.pane?.name === "home" ? [] : (board.report?.notes ?? [])),
    editable ? "" : "The senior commander sets these.",
  ].map((note) => paragraph(note, "notice"));
  const common = /** @type {const} */ ({ tall: true, outlasts: "phases" });
  if (topic) {
    const heading = {
      name: "topic",
      title: capitalised(topic.name),
      subtitle: capitalised(topic.about),
    };
    const body = [...notes, ...options(board, topic, editable)];
    return { ...common, ...heading, body, back: standingPane() };
  }
  const choices = presets.map((preset) =>
    listed(preset, () => board.act("file", { text: preset.order }, standingPane()), editable),
  );
  const groups = [...grouped(topics, ({ group }) => group)].map(([group, members]) => {
    const rows = members.map(({ name, about, ruling }) =>
      listed({ name: ruling, meaning: about }, () => board.open(standingPane(name))),
    );
    return make("div", {}, make("h3", {}, group || "Topics"), ...rows);
  });
  return {
    ...common,
    name: "standing",
    title: "Standing orders",
    subtitle: "They answer for you while the enemy plays.",
    body: [...notes, make("div", {}, ...choices), ...groups],
  };
};
