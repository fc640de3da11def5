/** Entering and leaving the sandbox, which only this tab knows of. */

/** @import {Sandbox} from "./api-types.js" */
/** @import {Board} from "./board.js" */

const KEY = `sandbox ${location.pathname}`;

/** @returns {Sandbox | null} */
export const storedSandbox = () => JSON.parse(sessionStorage.getItem(KEY) ?? "null");

/** @param {Sandbox | null} sandbox */
export const storeSandbox = (sandbox) => sessionStorage.setItem(KEY, JSON.stringify(sandbox));

/**
 * Starts from the draft, as far as that is legal.
 * @param {Board} board
 */
export function enterSandbox(board) {
  const { draft, question } = board.state;
  const sound = question ? draft.filter(({ why, status }) => !why && status !== "comment") : [];
  const seed = Math.floor(Math.random() * 1e9);
  return board.setSandbox({ seed, lines: sound.map(({ text }) => text) });
}

/** @param {Board} board */
export const leaveSandbox = (board) => board.setSandbox(null);

/** @param {Board} board */
export const keepSandbox = (board) => board.act("keep", { sandbox: board.state.sandbox });
