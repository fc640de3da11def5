/** Lettering, which keeps off the counters: formations from afar, places, and hex labels. */

/** @import {Box, Point, Scene, Side} from "./types.js" */
/** @import {Place} from "./plan.js" */
import { about, around, clamp, grown, meets, middle, Room, scaled } from "./boxes.js";
import { cardOf, pins } from "./counters.js";
import { noteBoxes } from "./notes.js";
import { fill, pathOf, plaque, SANS, SERIF, shown, stroke } from "./pen.js";
import { SETTLEMENTS } from "./plan.js";

/**
 * @typedef {object} Name
 * @property {string} text
 * @property {string} kind A kind of place, `formation` or `marker`.
 * @property {Box} box
 * @property {string} font
 * @property {string} colour
 * @property {Point} [anchor] What it names.
 * @property {Side} [side]
 * @typedef {{names: Name[], room: Room}} Lettering
 */

/** The scale at which counters show their own strength. */
const COUNTERS_READ = 17;
const HEX_LABELS = 33;
/** @type {Record<string, {from: number, size: number, style: string, face: string}>} */
const KINDS = {
  capital: { from: 0, size: 12, style: "700", face: SANS },
  city: { from: 3.5, size: 11, style: "600", face: SANS },
  town: { from: 14, size: 10, style: "400", face: SANS },
  water: { from: 3, size: 12, style: "italic 400", face: SERIF },
  region: { from: 9, size: 11, style: "italic 400", face: SERIF },
};

/** @type {Map<string, number>} */
const widths = new Map();

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {string} font
 */
function widthOf(pen, text, font) {
  let width = widths.get(font + text);
  if (width === undefined) {
    pen.font = font;
    width = pen.measureText(text).width;
    widths.set(font + text, width);
  }
  return width;
}

/**
 * The strongest come first. Each stands behind its own side's line if there is room.
 * @param {Scene} scene
 * @param {Room} room
 * @returns {Name[]}
 */
function formations({ pen, plan, position, scale }, room) {
  const [font, height] = [`700 10.5px ${SANS}`, 15];
  return position.view.formations.flatMap(({ side, heart, text }) => {
    const [width, [{ x, y }]] = [widthOf(pen, text, font) + 10, plan.known([heart])];
    const rear = side === "east" ? 1 : -1;
    /** @type {Point[]} */
    const spots = [4, 14, 26, 40].flatMap((gap) =>
      [0, 0.6, -0.6, 1.2, -1.2, 1.57, -1.57].map((angle) => {
        const across = rear * Math.cos(angle) * (scale + gap + width / 2);
        const down = Math.sin(angle) * (scale + gap + height / 2);
        return /** @type {Point} */ ([x * scale + across, y * scale + down]);
      }),
    );
    const box = room.claim(spots, width + 3, height + 3);
    if (!box) return [];
    const anchor = /** @type {Point} */ ([x * scale, y * scale]);
    const colour = plan.colours[side];
    return [{ text, kind: "formation", box: grown(box, -1.5), font, colour, anchor, side }];
  });
}

/**
 * @param {Scene} scene
 * @param {Room} room
 * @param {Place} place
 * @returns {Name[]}
 */
function placeName({ pen, plan, position, scale }, room, { name, kind, cells }) {
  const look = KINDS[kind];
  const size = look.size + Math.round(clamp((scale - 20) / 12, 0, 4));
  const font = `${look.style} ${size}px ${look.face}`;
  const [width, height] = [widthOf(pen, name, font) + 4, size];
  if (!SETTLEMENTS.includes(kind)) {
    const [x, y] = middle(around(cells));
    /** @type {Point[]} */
    const spots = [...cells]
      .sort((a, b) => Math.hypot(a.x - x, a.y - y) - Math.hypot(b.x - x, b.y - y))
      .slice(0, 12)
      .map((cell) => [cell.x * scale, cell.y * scale]);
    const box = room.claim(spots, width + 8, height + 6);
    const colour = kind === "water" ? plan.colours.water : "#6e5e42";
    return box ? [{ text: name, kind, box, font, colour }] : [];
  }
  const [x, y] = [cells[0].x * scale, cells[0].y * scale];
  const covered = position.faces.has(cells[0].label);
  /** @type {Point[]} */
  const spots = (covered ? [0.62, 0.7, 0.82, 0.95] : [0.3, 0.5, 0.62]).flatMap((share) => {
    const gap = Math.max(scale * share, 4);
    const [across, down] = [gap + width / 2, gap + height / 2];
    return /** @type {Point[]} */ ([
      [x, y + down],
      [x, y - down],
      [x + across, y],
      [x - across, y],
    ]);
  });
  // A crowded map is harder to read than one that leaves out a town.
  const air = scale < COUNTERS_READ ? 5 : 0;
  const box = room.claim(spots, width + air * 2, height + air);
  if (!box) return [];
  const anchor = covered ? undefined : /** @type {Point} */ ([x, y]);
  if (anchor) room.take(about(x, y, 6, 6));
  return [{ text: name, kind, box, font, colour: plan.colours.ink, anchor }];
}

/**
 * For the whole table at once, so that no name jumps as the map is panned.
 * @param {Scene} scene
 * @returns {Lettering}
 */
export function letter(scene) {
  const { pen, plan, position, scale } = scene;
  const room = new Room(plan.sheets.map((sheet) => scaled(sheet, scale)));
  const pinned = pins(scene);
  for (const box of noteBoxes(scene)) room.take(box);
  for (const stack of position.stacks) room.take(cardOf(scene, stack));
  for (const { box } of pinned) room.take(box);
  const names = scale < COUNTERS_READ ? formations(scene, room) : [];
  for (const [kind, { from }] of Object.entries(KINDS)) {
    if (scale < from) continue;
    const places = plan.places.filter((place) => place.kind === kind);
    places.sort((a, b) => b.cells.length - a.cells.length);
    names.push(...places.flatMap((place) => placeName(scene, room, place)));
  }
  for (const { marker, box: pin } of scale < HEX_LABELS ? [] : pinned) {
    if (!marker.label) continue;
    const [font, [x, y]] = [`600 10px ${SANS}`, middle(pin)];
    const width = widthOf(pen, marker.label, font) + 2;
    /** @type {Point[]} */
    const spots = [
      [x, pin[3] + 6],
      [x, pin[1] - 6],
      [pin[0] - width / 2 - 1, y],
    ];
    const box = room.claim(spots, width, 10);
    const colour = plan.colours[marker.side ?? "ink"];
    if (box) names.push({ text: marker.label, kind: "marker", box, font, colour });
  }
  return { names, room };
}

/**
 * What goes beneath the counters: hex labels, towns' dots, and lines to formations' names.
 * @param {Scene} scene
 * @param {Lettering} lettering
 */
export function paintPointers(scene, { names, room }) {
  const { pen, plan, scale } = scene;
  const window = grown(scaled(scene.window, scale), 60);
  for (const { kind, box, anchor, colour } of names) {
    if (!anchor || !meets(box, window)) continue;
    if (kind === "formation") {
      stroke(pen, pathOf([[anchor, middle(box)]]), colour, 1.25);
      continue;
    }
    const dot = new Path2D();
    dot.arc(...anchor, clamp(scale * 0.07, 1.8, 4) * (kind === "capital" ? 1.5 : 1), 0, 7);
    stroke(pen, dot, plan.colours.paper, 2);
    fill(pen, dot, colour);
  }
  if (scale < HEX_LABELS) return;
  const size = clamp(Math.round(scale * 0.21), 9, 13);
  pen.font = `${size}px ${SANS}`;
  pen.fillStyle = `${plan.colours.ink}b0`;
  for (const { label, x, y, sheet } of shown(scene, [...plan.cells.values()])) {
    const [left, top] = [x * scale, (y - (sheet.pointed ? 0.69 : 0.72)) * scale];
    const box = about(left, top, label.length * size * 0.6, size * 0.7);
    if (room.isFree(box)) pen.fillText(label, left, top);
  }
}

/**
 * @param {Scene} scene
 * @param {Lettering} lettering
 */
export function paintNames({ pen, plan, scale, window }, { names }) {
  const painted = scaled(window, scale);
  for (const { text, box, font, colour, side } of names) {
    if (!meets(box, painted)) continue;
    const [x, y] = middle(box);
    pen.font = font;
    if (side) {
      // Edged as the side's counters are.
      stroke(pen, plaque(box), side === "east" ? plan.colours.ink : plan.colours.paper, 4);
      fill(pen, plaque(box), colour);
    } else {
      pen.strokeStyle = `${plan.colours.paper}d8`;
      pen.lineWidth = 3;
      pen.strokeText(text, x, y + 0.5);
    }
    pen.fillStyle = side ? "#fff" : colour;
    pen.fillText(text, x, y + 0.5);
  }
}
