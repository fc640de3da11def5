/** A button that drops a list, which closes at the next press anywhere. */

/** @import {Child} from "../dom.js" */
import { button, make, present } from "../dom.js";

export class Menu {
  #list = make("nav", { class: "menu-list" });

  /**
   * @param {string} name
   * @param {Node} face
   * @param {string} look A class.
   */
  constructor(name, face, look) {
    const isOpen = () => opener.getAttribute("aria-expanded") === "true";
    /** @param {boolean} open */
    const setOpen = (open) => opener.setAttribute("aria-expanded", `${open}`);
    const opener = button({ "aria-label": name, title: name }, () => setOpen(!isOpen()), face);
    setOpen(false);
    this.#list.setAttribute("aria-label", name);
    this.#list.addEventListener("click", () => setOpen(false));
    this.element = make("div", { class: `menu ${look}` }, opener, this.#list);
    addEventListener("pointerdown", ({ target }) => {
      if (!this.element.contains(/** @type {Node} */ (target))) setOpen(false);
    });
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !isOpen()) return;
      event.preventDefault();
      setOpen(false);
      opener.focus();
    });
  }

  /** @param {Child[]} items */
  fill(items) {
    this.#list.replaceChildren(...present(items));
  }
}
