/** What is written over hexes while a player chooses: costs, warnings, picks and the cursor. */

/** @import {Point, Scene} from "./types.js" */
/** @import {Cell} from "./plan.js" */
import { about, clamp } from "./boxes.js";
import { fill, hexagons, SANS, shown, stroke, tag } from "./pen.js";

const COSTS_READ = 12;
/** Signs about the origin, of unit radius. map.css has their likenesses for the key. */
const TRIANGLE = "M0-1.1 1.15.9H-1.15z";
const BANG = "M0-.35V.2M0 .55v.01";
const DISC = "M0-1a1 1 0 1 0 .01 0z";
const BAR = "M-.5 0H.5";

/** @param {number} scale */
const signSize = (scale) => clamp(scale * 0.22, 2.5, 10);

/**
 * At the foot of its hex, and in the corner if a counter is there.
 * @param {Scene} scene
 * @param {Cell} cell
 * @param {number} side -1 for the left, 1 for the right.
 * @returns {Point}
 */
function signSpot({ position, scale }, { label, x, y }, side) {
  const [across, down] = position.faces.has(label) ? [0.64, 0.62] : [0.34, 0.48];
  return [(x + side * across) * scale, (y + down) * scale];
}

/** @param {Scene} scene */
const costed = ({ plan, overlay, scale }) =>
  scale < COSTS_READ ? [] : plan.known(Object.keys(overlay.costs));

/**
 * What names must keep clear of.
 * @param {Scene} scene
 */
export function noteBoxes(scene) {
  const { plan, overlay, scale } = scene;
  const [figure, sign] = [clamp(scale * 0.4, 10, 16), signSize(scale) * 2];
  return [
    ...costed(scene).map(({ x, y }) => about(x * scale, y * scale, figure * 1.3, figure)),
    ...plan.known(overlay.risky).map((c) => about(...signSpot(scene, c, -1), sign, sign)),
    ...plan.known(overlay.unsupplied).map((c) => about(...signSpot(scene, c, 1), sign, sign)),
  ];
}

/**
 * @param {Scene} scene
 * @param {string[]} hexes
 * @param {{shape: string, sign: string, ground: string, ink: string, across: number}} look
 */
function warn(scene, hexes, { shape, sign, ground, ink, across }) {
  const { pen, plan, scale } = scene;
  const size = signSize(scale);
  const [outline, inside] = [new Path2D(shape), new Path2D(sign)];
  for (const cell of shown(scene, plan.known(hexes))) {
    pen.save();
    pen.translate(...signSpot(scene, cell, across));
    pen.scale(size, size);
    stroke(pen, outline, ink, 0.3);
    fill(pen, outline, ground);
    stroke(pen, inside, ink, 0.3);
    pen.restore();
  }
}

/**
 * @param {Scene} scene
 * @param {Cell | undefined} cursor
 */
export function paintNotes(scene, cursor) {
  const { pen, plan, position, overlay, scale } = scene;
  const { amber, bad, ink, paper } = plan.colours;
  const width = clamp(scale * 0.09, 2, 4);
  stroke(pen, hexagons(scene, plan.known(overlay.picked)), amber, width, { casing: ink });
  const size = Math.round(clamp(scale * 0.4, 10, 16));
  for (const { label, x, y } of shown(scene, costed(scene))) {
    const text = `${overlay.costs[label]}`;
    if (position.faces.has(label)) {
      const style = { size: Math.max(9, size - 3), ground: paper, ink };
      tag(scene, text, [(x + 0.5) * scale, (y - 0.62) * scale], style);
      continue;
    }
    pen.font = `700 ${size}px ${SANS}`;
    pen.strokeStyle = paper;
    pen.lineWidth = 4;
    pen.strokeText(text, x * scale, y * scale);
    pen.fillStyle = ink;
    pen.fillText(text, x * scale, y * scale);
  }
  warn(scene, overlay.risky, { shape: TRIANGLE, sign: BANG, ground: amber, ink, across: -1 });
  warn(scene, overlay.unsupplied, {
    shape: DISC,
    sign: BAR,
    ground: bad,
    ink: paper,
    across: 1,
  });
  if (cursor) stroke(pen, hexagons(scene, [cursor], 1.06), ink, width, { casing: "#fff" });
}
