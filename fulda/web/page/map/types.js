/**
 * The engine's data as JSON (fulda/engine/core/view.py), as far as the map reads it.
 *
 * @typedef {"east" | "west"} Side
 * @typedef {"good" | "fair" | "bad"} Tone
 * @typedef {{name: string, side: Side, fill: string, ink: string}} Livery
 *
 * @typedef {object} Face
 * @property {string} handle
 * @property {string} name
 * @property {Side} side
 * @property {string} livery
 * @property {string} symbol
 * @property {string} size
 * @property {string} factors
 * @property {number} attack
 * @property {number} defence
 * @property {string} hex
 * @property {string} formation
 * @property {boolean} reduced
 * @property {boolean} acted
 * @property {boolean} neutral
 * @property {string[]} badges
 * @property {string[]} details
 *
 * @typedef {{kind: string, hex: string, side: Side | null, radius: number, label: string}} Marker
 * @typedef {{label: string, tone: Tone, hexes: string[], outlined?: boolean}} Shading
 *
 * @typedef {object} Mark
 * @property {"move" | "flight" | "retreat" | "advance" | "arrival" | "drop" | "battle" | "strike"} kind
 * @property {Side} side
 * @property {string[]} path
 * @property {string[]} [sources]
 * @property {string} [label]
 * @property {boolean} [doubtful]
 *
 * @typedef {object} View
 * @property {string} data
 * @property {Side | null} viewer
 * @property {Record<Side, string>} side_names
 * @property {Record<string, Livery>} liveries
 * @property {Face[]} faces
 * @property {Record<string, string>} badges
 * @property {string} acted
 * @property {Marker[]} markers
 * @property {Record<string, Side>} homelands
 * @property {Record<string, Side>} captured
 * @property {{origin: string, points: Point[]}[]} front From fulda/render/tiles/sketch.py, as are:
 * @property {Record<Side, string[]>} occupied
 * @property {{side: Side, heart: string, text: string}[]} formations
 */

/**
 * What is laid over a position.
 *
 * @typedef {object} Overlay
 * @property {Shading[]} shadings
 * @property {Record<string, string | number>} costs Written in their hexes.
 * @property {string[]} risky Hexes.
 * @property {string[]} unsupplied Hexes.
 * @property {string[]} picked Hexes.
 * @property {string[]} selected Units' handles.
 * @property {string[]} waiting The handles of units yet to act.
 * @property {Mark[]} marks
 */

/**
 * A board's plan (fulda/render/tiles/plan.py). Lengths are in hex radii.
 *
 * @typedef {[number, number]} Point
 * @typedef {[number, number, number, number]} Box Left, top, right and bottom.
 * @typedef {"chip" | "sign" | "brief" | "full"} Detail
 * @typedef {Side | Tone | "neutral" | "ink" | "paper" | "amber" | "front" | "water" | "margin"} Ink
 *
 * @typedef {object} Sheet
 * @property {string} name
 * @property {Box} bounds In its own coordinates, which its tiles use.
 * @property {Point} shift From those to the table on which the page lays all the sheets.
 * @property {[Point, Point]} axes A step in q, and in r.
 * @property {Point[]} corners Closed; the hexside in direction d runs from corner d.
 * @property {boolean} pointed
 * @property {string[]} labels This and the next four have an entry for each hex.
 * @property {number[]} q
 * @property {number[]} r
 * @property {number[]} terrain
 * @property {number[]} country
 *
 * @typedef {object} PlanData
 * @property {Sheet[]} sheets
 * @property {Point[]} directions
 * @property {string[]} terrains
 * @property {[string, string][]} countries Code and name.
 * @property {[string, string, string[], string[]][]} places Name, kind, hexes and aliases.
 * @property {Record<string, string>} aliases Hexes' other labels.
 * @property {string} credits
 * @property {Record<Ink, string>} colours
 * @property {{size: number, radii: number[]}} tiles
 * @property {Record<Detail, {radii: number[], most: number[], boxes: [Box, Box]}>} counters
 *   The most stacks in a request at each radius, and where a lone counter and a stack lie.
 * @property {number} mostFaces In one request.
 * @property {{radius: number, kinds: [string, Side | null][]}} badges
 */

/**
 * What each layer is painted with. The pen's unit is the CSS pixel, and its origin the table's.
 *
 * @typedef {object} Scene
 * @property {CanvasRenderingContext2D} pen
 * @property {number} scale CSS pixels in a hex radius.
 * @property {number} density Canvas pixels in a CSS pixel.
 * @property {Box} window The part of the table that is painted.
 * @property {import("./plan.js").Plan} plan
 * @property {import("./position.js").Position} position
 * @property {Overlay} overlay
 */

export {};
