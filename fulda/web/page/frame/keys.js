/** Keys that work anywhere on the page. None of them rolls a die. */

/** @import {Board} from "../board.js" */

/** @param {Board} board */
export function listenForKeys(board) {
  addEventListener("keydown", (event) => {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (event.defaultPrevented || ctrlKey || metaKey || altKey) return;
    if (/** @type {Element} */ (target).closest("dialog, textarea, input:not([type=range])"))
      return;
    if (key === "Escape") return void board.back();
    if (key === "/") {
      event.preventDefault();
      return board.map.openFinder();
    }
    if (key === "n") board.map.focus();
    const wanted = `[aria-keyshortcuts="${CSS.escape(key)}"]`;
    /** @type {HTMLElement | null} */ (board.sheet.element.querySelector(wanted))?.click();
  });
}
