/** Looks a rule up by its number or a word. */

/** @import {Opener} from "./pane.js" */
import { make, present } from "../dom.js";
import { paragraph, rulesText } from "../parts/words.js";

/** @type {Opener} */
export function rulesPane(board) {
  const label = "A rule's number, or a word";
  const asked = make("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    maxlength: "80",
    required: "",
  });
  const form = make("form", { class: "search" }, asked, make("button", {}, "Look up"));
  const found = make("div", { class: "stacked" });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void board.attempt(async () => {
      const shown = present(rulesText(await board.server.look("rule", { rule: asked.value })));
      found.replaceChildren(...(shown.length ? shown : present([paragraph("No rule has that.")])));
    });
  });
  return { name: "rules", title: "Rules", tall: true, body: [form, found], outlasts: "anything" };
}
