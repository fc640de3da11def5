/** The draft's earlier texts, so that Undo takes back a suggestion or a removal as well as a line. */

/** @import {Acted, State} from "./api-types.js" */

/** @param {State} state */
export const draftText = ({ draft }) => draft.map(({ text }) => text).join("\n");

export class Rewrites {
  /** @type {string[]} Oldest first. The last is the draft as this page left it. */
  #texts = [];

  /**
   * @param {State} before
   * @param {Acted} acted
   */
  note(before, { outcome, state }) {
    const [was, now] = [draftText(before), draftText(state)];
    if (outcome === "ran" || outcome === "undone" || before.sandbox) this.#texts = [];
    else if (was === now) return;
    else if (this.#texts.at(-1) !== was) this.#texts = [was, now];
    else if (this.#texts.at(-2) === now) this.#texts.pop();
    else this.#texts.push(now);
  }

  /**
   * @param {State} before
   * @param {State} after
   */
  differ(before, after) {
    return !after.sandbox && draftText(before) !== draftText(after);
  }

  /**
   * The line last added, which for a move is not always the last line.
   * @param {State} state
   */
  latest({ draft }) {
    const earlier = this.#texts.at(-2)?.split("\n") ?? [];
    const lines = draft.map(({ text }) => text);
    return lines.find((text) => !earlier.includes(text)) ?? lines.at(-1);
  }

  /**
   * The request that takes back the last thing done, if there is one.
   * @param {State} state
   * @returns {[string, object] | undefined}
   */
  undoing(state) {
    const text = this.#texts.at(-1) === draftText(state) ? this.#texts.at(-2) : undefined;
    const last = state.draft.at(-1);
    if (text !== undefined && !state.sandbox) return text ? ["write", { text }] : ["clear", {}];
    if (last && !state.sandbox) return ["change", { number: last.number, text: "" }];
    return state.tools.undo ? ["undo", {}] : undefined;
  }
}
