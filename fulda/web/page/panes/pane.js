/**
 * A pane is one thing that the player is doing: what the panel says, what lies over the map,
 * and what a touch means. It holds no state. Each choice opens another pane.
 *
 * @typedef {import("../board.js").Board} Board
 * @typedef {import("../dom.js").Child} Child
 * @typedef {(board: Board) => Pane | Promise<Pane>} Opener
 *
 * @typedef {object} Pane
 * @property {string} name
 * @property {string} title
 * @property {string} [subtitle]
 * @property {Child[]} [tools] Beside the title.
 * @property {Child[]} body
 * @property {Child[]} [foot]
 * @property {boolean} [tall] It is for reading, and may cover most of a phone's map.
 * @property {Partial<import("../map/types.js").Overlay>} [overlay]
 * @property {import("../api-types.js").View} [view] In place of the present position.
 * @property {string} [fan] The hex whose stack is spread out.
 * @property {(board: Board, hex: string) => unknown} [touch]
 * @property {(board: Board, handle: string) => unknown} [pick]
 * @property {() => void} [aim] Moves the camera as it opens.
 * @property {Opener} [back]
 * @property {"nothing" | "orders" | "phases" | "anything"} [outlasts] Which changes made elsewhere
 *   leave it open; by default, orders within the same question. It is redrawn, unless `anything`.
 */

export {};
