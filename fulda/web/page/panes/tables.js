/** The tracks, the displays that show the position, and the game's fixed tables. */

/** @import {Opener} from "./pane.js" */
import { chart, track } from "../parts/table.js";

import { paragraph } from "../parts/words.js";

/** @type {Opener} */
export async function tablesPane(board) {
  const { tables, live } = await board.server.look("tables");
  return {
    name: "tables",
    title: "Tracks and tables",
    tall: true,
    body: [
      ...(board.state.view?.tracks.map(track) ?? []),
      ...board.state.notes.map((note) => paragraph(note)),
      ...Object.values({ ...live, ...tables }).map((table) => chart(table)),
    ],
    outlasts: "phases",
  };
}
