/** Stacks, and the markers beside them. */

/** @import {Box, Detail, Scene} from "./types.js" */
/** @import {Stack} from "./position.js" */
/** @import {Sprites} from "./sprites.js" */
import { about, clamp, grown, holds, middle, scaled, shifted, sized } from "./boxes.js";
import { fill, stroke } from "./pen.js";
import { sharpest } from "./pictures.js";

/**
 * As much as can be read.
 * @param {number} scale
 * @returns {Detail}
 */
export function detailAt(scale) {
  if (scale < 8) return "chip";
  if (scale < 17) return "sign";
  return scale < 33 ? "brief" : "full";
}

/**
 * Rows of pointed hexes interlock, which leaves a card less height.
 * @param {Stack} stack
 */
const shareOf = ({ cell, share }) => share * (cell.sheet.pointed ? 0.93 : 1);

/**
 * @param {Scene} scene
 * @param {Stack} stack
 * @returns {Box}
 */
export function cardOf({ plan, scale }, stack) {
  const box = plan.data.counters[detailAt(scale)].boxes[Number(stack.faces.length > 1)];
  const { cell, shift } = stack;
  return scaled(shifted(scaled(box, shareOf(stack)), [cell.x + shift, cell.y]), scale);
}

/**
 * @param {Scene} scene
 * @param {Sprites} sprites
 */
export function paintStacks(scene, sprites) {
  const { pen, plan, position, overlay, scale, density } = scene;
  const detail = detailAt(scale);
  const radius = sharpest(plan.data.counters[detail].radii, scale * density * 1.1);
  const stacks = position.stacks.filter(({ cell }) => holds(scene.window, cell, 1.5));
  /** @type {(handles: string[], width: number) => Path2D} */
  const frames = (handles, width) => {
    const [path, wanted] = [new Path2D(), new Set(handles)];
    for (const stack of stacks) {
      if (!stack.faces.some(({ handle }) => wanted.has(handle))) continue;
      path.roundRect(...sized(grown(cardOf(scene, stack), width)), width * 1.5);
    }
    return path;
  };

  const waiting = frames(overlay.waiting, clamp(scale * 0.13, 2, 5));
  fill(pen, waiting, plan.colours.amber);
  stroke(pen, waiting, `${plan.colours.ink}70`, 0.75);
  for (const stack of stacks) {
    const [x, y] = [(stack.cell.x + stack.shift) * scale, stack.cell.y * scale];
    const how = { detail, radius, x, y, scale: scale * shareOf(stack) };
    if (!sprites.counter(pen, stack.faces, position.view.liveries, how)) {
      const [{ side, neutral }] = stack.faces;
      pen.fillStyle = plan.colours[neutral ? "neutral" : side];
      pen.fillRect(...sized(cardOf(scene, stack)));
    }
  }
  const width = clamp(scale * 0.09, 2, 4);
  stroke(pen, frames(overlay.selected, width), "#fff", width, { casing: plan.colours.ink });
}

/**
 * Each marker's place: in its hex's left corner, and fanned out where there are several.
 * @param {Scene} scene
 */
export function pins({ plan, position, scale }) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return position.view.markers.flatMap((marker) => {
    const cell = plan.cells.get(marker.hex);
    const covered = position.faces.has(marker.hex);
    // From afar its badge would hide the next counter, and this one shows who holds it.
    if (!cell || (marker.kind === "objective" && (scale < 8 || (covered && scale < 17)))) return [];
    const index = counts.get(marker.hex) ?? 0;
    counts.set(marker.hex, index + 1);
    const radius = clamp(scale * 0.2, 3.5, 14);
    const x = (cell.x - (covered ? 0.82 : cell.place || index ? 0.6 : 0)) * scale;
    const y = cell.y * scale + Math.ceil(index / 2) * (-1) ** index * radius * 2;
    return [{ marker, cell, radius, box: about(x, y, radius * 2.2, radius * 2.2) }];
  });
}

/**
 * @param {Scene} scene
 * @param {Sprites} sprites
 */
export function paintMarkers(scene, sprites) {
  for (const { marker, cell, radius, box } of pins(scene)) {
    if (!holds(scene.window, cell, 1.5)) continue;
    const [x, y] = middle(box);
    sprites.badge(scene.pen, marker.kind, marker.side, { x, y, radius });
  }
}
