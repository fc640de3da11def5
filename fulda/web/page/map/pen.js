/** Shapes and lettering that several layers use. */

/** @import {Box, Point, Scene} from "./types.js" */
/** @import {Cell} from "./plan.js" */
import { about, holds, sized } from "./boxes.js";

export const SANS = 'system-ui, Roboto, "Helvetica Neue", Arial, sans-serif';
export const SERIF = '"Iowan Old Style", "Palatino Linotype", Palatino, Georgia, serif';

/**
 * @param {Scene} scene
 * @param {Cell[]} cells
 */
export function shown({ window }, cells) {
  return cells.filter((cell) => holds(window, cell, 1.5));
}

/**
 * @param {Scene} scene
 * @param {Cell[]} cells
 * @param {number} [share] Of a hex's size.
 */
export function hexagons(scene, cells, share = 1) {
  const path = new Path2D();
  for (const { x, y, sheet } of shown(scene, cells)) {
    sheet.corners.forEach(([dx, dy], index) => {
      path[index ? "lineTo" : "moveTo"](
        (x + dx * share) * scene.scale,
        (y + dy * share) * scene.scale,
      );
    });
  }
  return path;
}

/**
 * The hexsides that part these hexes from a neighbour, each with its own hex on the right hand.
 * @param {Scene} scene
 * @param {Cell[]} cells
 * @param {(cell: Cell, neighbour: Cell | undefined) => boolean} parted
 * @returns {[Point, Point][]}
 */
function hexsides(scene, cells, parted) {
  /** @type {(cell: Cell, index: number) => Point} */
  const corner = ({ x, y, sheet }, index) => [
    (x + sheet.corners[index][0]) * scene.scale,
    (y + sheet.corners[index][1]) * scene.scale,
  ];
  /** @type {[Point, Point][]} */
  const sides = [];
  for (const cell of shown(scene, cells)) {
    scene.plan.neighbours(cell).forEach((other, direction) => {
      if (parted(cell, other)) sides.push([corner(cell, direction), corner(cell, direction + 1)]);
    });
  }
  return sides;
}

/** @param {Point[][]} lines */
export function pathOf(lines) {
  const path = new Path2D();
  for (const [first, ...rest] of lines) {
    path.moveTo(...first);
    for (const point of rest) path.lineTo(...point);
  }
  return path;
}

/**
 * @param {Scene} scene
 * @param {Cell[]} cells
 */
export function rim(scene, cells) {
  const inside = new Set(cells);
  return pathOf(hexsides(scene, cells, (_, other) => !other || !inside.has(other)));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Path2D} path
 * @param {string | CanvasPattern} colour
 */
export function fill(pen, path, colour) {
  pen.fillStyle = colour;
  pen.fill(path);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Path2D} path
 * @param {string} colour
 * @param {number} width
 * @param {{casing?: string, dash?: number[]}} [style]
 */
export function stroke(pen, path, colour, width, { casing, dash = [] } = {}) {
  pen.setLineDash(dash);
  if (casing) {
    pen.strokeStyle = casing;
    pen.lineWidth = width + 2.5;
    pen.stroke(path);
  }
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke(path);
  pen.setLineDash([]);
}

/** @param {Box} box */
export function plaque(box) {
  const path = new Path2D();
  path.roundRect(...sized(box), 1);
  return path;
}

/**
 * A few words on a small card.
 * @param {Scene} scene
 * @param {string} text
 * @param {Point} at
 * @param {{size: number, ground: string, ink: string}} style
 */
export function tag({ pen }, text, [x, y], { size, ground, ink }) {
  pen.font = `700 ${size}px ${SANS}`;
  const width = Math.max(pen.measureText(text).width + size * 0.7, size * 1.35);
  const path = plaque(about(x, y, width, size * 1.35));
  fill(pen, path, ground);
  stroke(pen, path, ink, 1);
  pen.fillStyle = ink;
  pen.fillText(text, x, y + size * 0.06);
}
