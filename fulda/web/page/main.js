/** Trades the link's token for a cookie, and opens the board. */

import { Board } from "./board.js";
import { Server } from "./server.js";
import { ignoreEchoes } from "./taps.js";

// A new link to the game, opened in this tab, changes only the fragment.
addEventListener("hashchange", () => location.reload());
ignoreEchoes();

const board = new Board(new Server(location.pathname), document.body.dataset.art ?? "");
await board.start(location.hash.slice(1));
// For the browser's console, and for tests, which must know where a hex is drawn and who is to move.
Object.assign(window, { board, map: board.map });
