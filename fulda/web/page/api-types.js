/**
 * What the routes under /board/{game}/api/ answer (fulda/web/api). Each is a POST of JSON.
 *
 * @typedef {import("./map/types.js").Side} Side
 * @typedef {import("./map/types.js").Tone} Tone
 * @typedef {import("./map/types.js").Mark} Mark
 * @typedef {import("./map/types.js").Shading} Shading
 * @typedef {import("./map/types.js").Face} Face
 *
 * @typedef {{name: string, value: number, low: number, high: number, thresholds: Record<string, string>}} Track
 * @typedef {{chart: string, name: string, side: Side | null, values: number[]}} Series
 * @typedef {{livery: import("./map/types.js").Livery, figures: string, reduced: boolean, starred: boolean}} Token
 *
 * @typedef {object} Table
 * @property {string} title
 * @property {string[]} columns
 * @property {string[][]} rows
 * @property {string} note
 * @property {number | null} picked_column
 * @property {number | null} picked_row
 * @property {Record<string, Tone>} tones
 * @property {"grid" | "opposed-tracks" | "cards" | "boxes" | "gauges"} layout
 * @property {Record<string, Token>} tokens
 *
 * @typedef {import("./map/types.js").View & {scenario: string, turn: number, turn_name: string,
 *   phase: string, to_move: Side | null, factors: string, tracks: Track[], history: Series[]}} View
 *
 * @typedef {{error: string, code: string, rule: string}} Trouble The body of every error.
 * @typedef {{reason: string, rule: string, hint: string}} Why Why an order is refused.
 * @typedef {{seed: number, lines: string[]}} Sandbox Sent with any request to be answered in it.
 */

/**
 * The state.
 *
 * @typedef {object} State
 * @property {string} stamp
 * @property {string} scenario
 * @property {string} heading
 * @property {Record<Side, {name: string, people: string[], computer: boolean,
 *   level: string | null}>} sides
 * @property {Side | null} side The asker's, or in a sandbox the side to move. Null for a watcher.
 * @property {Side | null} waiting
 * @property {number | null} due Seconds since 1970.
 * @property {{winner: Side | "draw" | null, reason: string} | null} result
 * @property {View | null} view As drafted. Null in a lobby.
 * @property {Mark[]} marks The draft's moves and attacks.
 * @property {Mark[]} recap What happened since the asker's last sitting.
 * @property {Entry[]} recap_entries Its battles, losses and captures.
 * @property {string[]} notes Public facts that are not on the map, a sentence each.
 * @property {string[]} idle Units yet to act.
 * @property {string[] | null} commanded The asker's units in a team; null for all the side's.
 * @property {Formation[]} formations The asker's that are on the map.
 * @property {Question | null} question Null unless it is the asker's move.
 * @property {string} held Why a player cannot give orders now.
 * @property {DraftLine[]} draft
 * @property {{reason: string, summary: string, taken: boolean}[]} plans The staff's, best first.
 * @property {string[]} unsupplied Units that the draft would leave out of supply.
 * @property {string[]} perils What the enemy could do next, after the draft's moves.
 * @property {FormName[]} forms
 * @property {{name: string, label: string}[]} layers
 * @property {Tools} tools
 * @property {Debrief | null} debrief Once a finished game's has been drawn up.
 * @property {Sandbox | null} sandbox To send with the next request.
 *
 * @typedef {{handle: string, name: string, units: string[]}} Formation
 * @typedef {{id: string, label: string, meaning: string, now: boolean}} FormName
 *   `now` if it answers the open question, or may be given at this moment.
 * @typedef {{run: boolean, done: boolean, undo: number, suggest: boolean, auto: boolean,
 *   restore: boolean, mend: boolean, standing: boolean, sandbox: boolean,
 *   debrief: boolean}} Tools
 * @typedef {{turns: number, chances: {turn: number, east: number}[], course: string,
 *   decisions: {text: string, staff: string, orders: string[]}[], dice: string[],
 *   notes: string[]}} Debrief
 *
 * @typedef {object} Question
 * @property {string} name
 * @property {string} text
 * @property {string} rule
 * @property {boolean} drafted Its orders go to the draft. Otherwise a press gives them at once.
 * @property {boolean} moves A touched unit shows its reach.
 * @property {boolean} attacks A touched enemy shows the attack.
 * @property {{text: string, unit: string, at: string} | null} hint `at` is the hex to ring.
 * @property {boolean} stepwise The hints lead from one order to the next.
 * @property {Table[]} charts
 * @property {Offers} offers
 * @property {{key: string, name: string, idle: number, attended: boolean}[]} fronts
 *
 * @typedef {{text: string, offers: Offer[], focus: string | null, overlay: Shading[]}} Offers
 * @typedef {object} Offer
 * @property {string} label
 * @property {string} order Either this, for `order`,
 * @property {string} pick or this, to add to `picks`.
 * @property {string} tag A few characters to write in its hex.
 * @property {string[]} hexes What tells it from the other offers: touch one of these to choose it,
 * @property {string[]} units or one of these. With neither, it is a button.
 *
 * @typedef {object} DraftLine
 * @property {number} number From 1.
 * @property {string} text
 * @property {"done" | "withheld" | "illegal" | "kept" | "comment" | "unchecked"} status `done`: it would run.
 * @property {Why | null} why
 * @property {Forecast[]} forecasts One for each plain order that it comes to.
 *
 * @typedef {object} Forecast
 * @property {string} order
 * @property {string} text
 * @property {Mark[]} marks
 * @property {Record<string, number>} chances Of each result, from 0 to 1.
 * @property {Record<string, Tone>} tones Of each result, for the attacker.
 * @property {Record<string, string>} meanings Of each result, in words.
 * @property {string} odds
 * @property {string[]} strengths The attack's and the defence's, or none.
 * @property {{name: string, rule: string, shift: number, figure: string}[]} shifts
 * @property {string[]} units Those that take part.
 * @property {string} remark Advice, such as that fewer would do.
 */

/**
 * Touches.
 *
 * @typedef {object} HexFacts
 * @property {string} hex
 * @property {string} place
 * @property {string} terrain
 * @property {string[]} features
 * @property {Side | null} holder
 * @property {string[]} markers In words.
 * @property {{handle: string, name: string, side: Side, factors: string, formation: string,
 *   states: string[], mine: boolean}[]} units
 *
 * @typedef {object} Reach
 * @property {string[]} units Those of the asked that can move.
 * @property {Record<string, string>} costs By hex, in the game's own figures.
 * @property {string[]} risky
 * @property {string[]} unsupplied
 * @property {Why | null} why If none can.
 *
 * @typedef {object} Tried An order, judged on the position as drafted.
 * @property {string} order Empty while a form lacks something.
 * @property {Why | null} why Null if it is legal.
 * @property {Forecast[]} forecasts
 *
 * @typedef {{value: string, label: string, hex: string | null}} Option
 * @typedef {object} Slot
 * @property {string} name Its key in `values`.
 * @property {string} label
 * @property {"units" | "hexes" | "number" | "words"} kind
 * @property {boolean} many
 * @property {boolean} optional
 * @property {Option[] | null} options Null for any hex. One with a `hex` is chosen on the map.
 * @property {string[]} values
 *
 * @typedef {Tried & {id: string, label: string, meaning: string, slots: Slot[], next: string | null,
 *   table: Table | null}} Form `next` is the first slot that must still be filled.
 *
 * @typedef {{result: string, meaning: string, odds: string, strengths: string[], sum: string,
 *   chances: Record<string, number>, shifts: Forecast["shifts"], dice: number[]}} Battle
 * @typedef {{text: string, rule: string, side: Side | null, kind: string, at: string | null,
 *   battle: Battle | null}} Entry
 * @typedef {object} Acted
 * @property {"drafted" | "ran" | "faulty" | "held" | "warned" | "undone" | "filed"} outcome
 * @property {string[]} notes Sentences to show: the warnings, the staff's plan, why it paused.
 * @property {Entry[]} events
 * @property {Mark[]} marks What was run, to play.
 * @property {State} state
 *
 * @typedef {{stops: {heading: string, turn: number}[]}} Timeline
 * @typedef {{heading: string, view: View, marks: Mark[], entries: Entry[]}} Past
 * @typedef {{part: number, parts: number, heading: string, entries: Entry[]}} Log
 * @typedef {{tables: Record<string, Table>, live: Record<string, Table>}} Tables
 * @typedef {{rules: {rule: string, summary: string, ruling: string}[], term: string}} Rules
 *
 * @typedef {object} Standing
 * @property {{name: string, meaning: string, order: string, chosen: boolean}[]} presets
 * @property {Topic[]} topics
 * @property {boolean} editable
 * @typedef {object} Topic
 * @property {string} name
 * @property {string} group
 * @property {string} about
 * @property {string} ruling The order for the whole side.
 * @property {{text: string, drop: string}[]} filed With the order that drops each.
 * @property {{name: string, meaning: string, chosen: boolean, order: string, form: string}[]} options
 *   `order` is empty if it needs arguments; `form` is empty if it has no slots.
 */

export {};
