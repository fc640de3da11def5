/** Draws a pane into the panel, and keeps the reader's place and the keyboard's focus. */

/** @import {Board} from "../board.js" */
/** @import {Pane} from "../panes/pane.js" */
import { button, make, present } from "../dom.js";
import { dock } from "../panel.js";
import { icon } from "../parts/icons.js";

/** @param {Element} control */
const nameOf = (control) => control.getAttribute("aria-label") ?? control.textContent;

export class Sheet {
  #head = make("div", { class: "panel-head", tabindex: "-1" });
  #body = make("div", { class: "panel-body" });
  #foot = make("div", { class: "panel-foot" });
  #voice = make("p", { class: "unseen", role: "status" });
  element = make("aside", { class: "panel" }, this.#head, this.#body, this.#foot, this.#voice);
  #board;
  #dock;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    this.#dock = dock(this.element, board.map);
  }

  /**
   * @param {Pane} pane
   * @param {boolean} again
   */
  show(pane, again) {
    const { element } = this;
    const focused = element.contains(document.activeElement) ? document.activeElement : null;
    const same = element.dataset.pane === pane.name;
    const sameForm = pane.name === "form" && this.#voice.textContent === pane.title;
    const scrolled = same && (again || pane.tall || sameForm) ? this.#body.scrollTop : 0;
    const title = make("h2", {}, pane.title);
    const leave = { class: "quiet", "aria-label": "Back", title: "Back (Esc)" };
    this.#head.replaceChildren(
      ...present([
        make("div", {}, title, pane.subtitle && make("small", {}, pane.subtitle)),
        ...(pane.tools ?? []),
        pane.name !== "home" && button(leave, () => this.#board.back(), icon("close")),
      ]),
    );
    this.#body.replaceChildren(...present(pane.body));
    this.#foot.replaceChildren(...present(pane.foot ?? []));
    this.#voice.textContent = title.textContent;
    element.dataset.pane = pane.name;
    element.classList.toggle("tall", !!pane.tall);
    if (!again) this.#dock.setOpen(true);
    this.#body.scrollTop = scrolled;
    if (!focused) return;
    // Never a different button, which a second Enter would press unread.
    const twin = [...element.querySelectorAll("button, input")].find(
      (control) => nameOf(control) === nameOf(focused) && control.matches(":enabled"),
    );
    /** @type {HTMLElement} */ (twin ?? this.#head).focus({ preventScroll: true });
  }

  /** @param {boolean} busy */
  setBusy(busy) {
    this.element.setAttribute("aria-busy", `${busy}`);
  }
}
