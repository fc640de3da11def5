/** Arrows and battles. A mark's `share` is how much of it has been played, from 0 to 1. */

/** @import {Mark, Point, Scene} from "./types.js" */
/** @import {Sprites} from "./sprites.js" */
import { clamp } from "./boxes.js";
import { fill, hexagons, pathOf, stroke, tag } from "./pen.js";

/** @typedef {{mark: Mark, share: number}} Played */

const ARROWS = ["move", "flight", "retreat", "advance"];

/** @type {(a: Point, b: Point, share: number) => Point} */
const between = (a, b, share) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];

/** @type {(a: Point, b: Point) => number} */
const gap = (a, b) => Math.hypot(b[0] - a[0], b[1] - a[1]);

/** @param {Point[]} line */
const lengthOf = (line) => line.slice(1).reduce((sum, to, index) => sum + gap(line[index], to), 0);

/** @type {(scene: Scene, hexes: string[]) => Point[]} */
const centres = ({ plan, scale }, hexes) =>
  plan.known(hexes).map((c) => [c.x * scale, c.y * scale]);

/**
 * Cuts the corners, and keeps the ends.
 * @param {Point[]} line
 */
function smoothed(line) {
  const cut = line
    .slice(1)
    .flatMap((to, index) => [0.25, 0.75].map((share) => between(line[index], to, share)));
  return [line[0], ...cut.slice(1, -1), line[line.length - 1]];
}

/**
 * @param {Point[]} line
 * @param {number} length
 */
function upTo(line, length) {
  const kept = [line[0]];
  let left = length;
  for (const to of line.slice(1)) {
    const from = kept[kept.length - 1];
    if (gap(from, to) > left) return [...kept, between(from, to, left / gap(from, to))];
    left -= gap(from, to);
    kept.push(to);
  }
  return kept;
}

/**
 * @param {Scene} scene
 * @param {Point[]} line
 * @param {Mark} mark
 */
function arrow({ pen, plan, scale }, line, { kind, side, doubtful }) {
  const length = lengthOf(line);
  if (length < 1) return;
  const width = clamp(scale * 0.15, 2, 7) * (kind === "flight" ? 0.65 : 1);
  const head = Math.min(width * 2.4 + 2, length);
  const shaft = upTo(line, length - head);
  const [[x, y], tip] = [shaft[shaft.length - 1], line[line.length - 1]];
  const [dx, dy] = [(tip[1] - y) * 0.62, (x - tip[0]) * 0.62];
  const point = pathOf([[[x + dx, y + dy], tip, [x - dx, y - dy]]]);
  point.closePath();
  const { paper } = plan.colours;
  // A retreat is hollow, and what is not yet sure is broken.
  const [colour, casing] =
    kind === "retreat" ? [paper, plan.colours[side]] : [plan.colours[side], paper];
  const dash = doubtful ? [width, width * 2] : kind === "flight" ? [0.1, width * 2.2] : [];
  stroke(pen, point, casing, 2.5);
  stroke(pen, pathOf([shaft]), colour, width, { casing, dash });
  fill(pen, point, colour);
}

/**
 * The arrows, which run beneath the counters and stop short of any at their end.
 * @param {Scene} scene
 * @param {Played[]} played
 */
export function paintArrows(scene, played) {
  for (const { mark, share } of played) {
    const points = centres(scene, mark.path);
    if (!ARROWS.includes(mark.kind) || points.length < 2) continue;
    const line = smoothed(smoothed(points));
    const short = scene.position.faces.has(mark.path[mark.path.length - 1]) ? 0.66 : 0;
    arrow(scene, upTo(line, (lengthOf(line) - short * scene.scale) * share), mark);
  }
}

/**
 * @param {Point} at
 * @param {number} radius
 */
function burst([x, y], radius) {
  /** @type {Point[]} */
  const points = Array.from({ length: 21 }, (_, index) => {
    const [angle, reach] = [(index * Math.PI) / 10, radius * (index % 2 ? 0.6 : 1)];
    return [x + Math.sin(angle) * reach, y - Math.cos(angle) * reach];
  });
  return pathOf([points]);
}

/**
 * Battles, strikes, arrivals and every mark's label, which lie over the counters.
 * @param {Scene} scene
 * @param {Played[]} played
 * @param {Sprites} sprites
 */
export function paintEvents(scene, played, sprites) {
  const { pen, plan, scale } = scene;
  const { amber, ink, paper } = plan.colours;
  for (const { mark, share } of played) {
    const at = centres(scene, mark.path).pop();
    if (!at || ARROWS.includes(mark.kind)) continue;
    const radius = clamp(scale * 0.3, 6, 18) * share;
    const [x, y] = scale < 17 ? at : [at[0] + scale * 0.62, at[1] - scale * 0.62];
    if (mark.kind !== "battle") {
      sprites.badge(pen, mark.kind, mark.side, { x, y, radius: radius * 0.85 });
      continue;
    }
    const hex = hexagons(scene, plan.known(mark.path));
    stroke(pen, hex, plan.colours[mark.side], clamp(scale * 0.08, 1.5, 4), { casing: paper });
    for (const from of centres(scene, mark.sources ?? [])) {
      const clear = (scale * 0.55) / Math.max(gap(from, at), scale * 1.7);
      const line = [between(from, at, clear), between(from, at, 1 - clear)];
      arrow(scene, upTo(line, lengthOf(line) * share), mark);
    }
    stroke(pen, burst([x, y], radius * 1.15), ink, 2);
    fill(pen, burst([x, y], radius * 1.15), amber);
  }
  for (const { mark, share } of played) {
    const at = centres(scene, mark.path).pop();
    if (!at || !mark.label || share < 1 || scale < (mark.kind === "battle" ? 10 : 24)) continue;
    const style = { size: clamp(scale * 0.3, 10, 14), ground: paper, ink };
    tag(scene, mark.label, [at[0], at[1] + scale * 0.8 + 4], style);
  }
}
