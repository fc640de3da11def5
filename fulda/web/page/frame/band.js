/** The band across the top: the scenario, the turn, and the ways to everything else. */

/** @import {State} from "../api-types.js" */
/** @import {Board} from "../board.js" */
/** @import {Opener} from "../panes/pane.js" */
import { button, make, present } from "../dom.js";
import { aboutPane } from "../panes/about.js";
import { draftPane } from "../panes/draft.js";
import { logPane } from "../panes/log.js";
import { rulesPane } from "../panes/rules.js";
import { standingPane } from "../panes/standing.js";
import { tablesPane } from "../panes/tables.js";
import { timelinePane } from "../panes/timeline.js";
import { icon } from "../parts/icons.js";
import { enterSandbox, keepSandbox, leaveSandbox } from "../sandbox.js";
import { Menu } from "./menu.js";

export class Band {
  #title = make("h1", {}, "Fulda");
  #turn = make("small", {}, "Opening the board…");
  #sandbox = make("div", { class: "sandbox-bar", hidden: "" });
  #menu = new Menu("Menu", icon("menu"), "band-menu");
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    const words = make("div", { class: "band-words" }, this.#title, this.#turn);
    this.element = make("header", { class: "band" }, words, this.#menu.element, this.#sandbox);
  }

  /** @param {State} state */
  show(state) {
    const board = this.#board;
    const { view, tools, side, sandbox } = state;
    const turn = view && (view.turn ? view.turn_name : "Set-up");
    const phase = state.result ? "Game over" : view?.phase;
    const parts = new Set([turn ?? "Waiting for players", phase].filter(Boolean));
    this.#title.textContent = state.scenario;
    this.#turn.textContent = [...parts].join(" · ");
    document.title = `${state.question && !sandbox ? "Your move · " : ""}${state.scenario}`;
    /** @type {(name: string, label: string, opener: Opener) => HTMLElement} */
    const way = (name, label, opener) =>
      button({ "data-pane": name }, () => board.open(opener), label);
    const { home } = document.body.dataset;
    this.#menu.fill([
      side && view && !sandbox && !state.result && way("draft", "Draft", draftPane),
      view && way("timeline", "Timeline", timelinePane()),
      way("log", "Log", logPane()),
      way("tables", "Tables", tablesPane),
      way("rules", "Rules", rulesPane),
      tools.standing && !sandbox && way("standing", "Standing orders", standingPane()),
      tools.sandbox && !sandbox && button({}, () => enterSandbox(board), "Sandbox"),
      way("about", "About", aboutPane),
      home && make("a", { href: home }, "Games"),
    ]);
    this.#sandbox.hidden = !sandbox;
    this.#sandbox.replaceChildren(
      ...present([
        make("span", {}, make("b", {}, "Sandbox"), " Nothing here counts."),
        !!sandbox?.lines.length && button({}, () => keepSandbox(board), "Keep as draft"),
        button({}, () => leaveSandbox(board), "Leave"),
      ]),
    );
  }

  /** @param {string} pane The name of the open one. */
  mark(pane) {
    for (const way of this.element.querySelectorAll("[data-pane]"))
      way.setAttribute("aria-current", `${way.getAttribute("data-pane") === pane}`);
  }
}
