/** What lies over the map: the layer that the player chose, beneath what the pane shows. */

/** @import {Shading} from "../api-types.js" */
/** @import {Board} from "../board.js" */
import { button } from "../dom.js";
import { icon } from "../parts/icons.js";
import { Menu } from "./menu.js";

export class Layers {
  #menu = new Menu("Layers", icon("layers"), "layers");
  element = this.#menu.element;
  #chosen = "";
  #showsIdle = true;
  /** @type {Shading[]} */
  #shadings = [];
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** Fetches the chosen layer for the position as it now stands. */
  async load() {
    const board = this.#board;
    const { state } = board;
    if (!state.layers.some(({ name }) => name === this.#chosen)) this.#chosen = "";
    const name = this.#chosen;
    this.#list();
    if (!name) {
      this.#shadings = [];
      return;
    }
    await board.attempt(async () => {
      const { shadings } = await board.server.look("layer", { name });
      if (name !== this.#chosen || state !== board.state) return;
      this.#shadings = shadings;
      if (!shadings.length) board.notices.say("That layer has nothing to show now.");
      this.paint();
    });
  }

  paint() {
    const { map, pane, state } = this.#board;
    const own = pane?.overlay ?? {};
    map.clear();
    if (pane?.view) return map.overlay(own);
    map.overlay({
      marks: state.marks,
      waiting: this.#showsIdle ? state.idle : [],
      ...own,
      shadings: [...this.#shadings, ...(own.shadings ?? [])],
    });
  }

  #list() {
    const { layers, side, view } = this.#board.state;
    /** @type {(label: string, on: boolean, flip: () => void) => HTMLElement} */
    const toggle = (label, on, flip) => {
      const press = () => {
        flip();
        void this.load();
        this.paint();
      };
      return button({ "aria-pressed": `${on}` }, press, label);
    };
    this.element.hidden = !view;
    this.#menu.fill([
      ...layers.map(({ name, label }) =>
        toggle(label, name === this.#chosen, () => {
          this.#chosen = name === this.#chosen ? "" : name;
        }),
      ),
      side &&
        toggle("Units yet to act", this.#showsIdle, () => {
          this.#showsIdle = !this.#showsIdle;
        }),
    ]);
  }
}
