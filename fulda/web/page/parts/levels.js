/** How well the computer plays. */

import { make } from "../dom.js";

const LEVELS = {
  easy: "Easy: plans in one pass",
  normal: "Normal: looks ahead",
  hard: "Hard: looks further, slowly",
};

export function levelChoice() {
  const options = Object.entries(LEVELS).map(([value, text]) => make("option", { value }, text));
  const choice = make("select", { class: "level", "aria-label": "Level" }, ...options);
  choice.value = "normal";
  return choice;
}
