/** What lies on the ground, beneath the counters: control, the front, shadings and markers' reach. */

/** @import {Point, Scene, Shading, Tone} from "./types.js" */
import { make, penOf } from "../dom.js";
import { clamp } from "./boxes.js";
import { fill, hexagons, pathOf, rim, shown, stroke } from "./pen.js";

/** @type {Record<string, string>} */
const STAINS = { blast: "#e26e1e", flood: "#5496c2" };
/** The scale from which a tint would disguise the terrain, and gives way to a sign. */
const SIGNED = 22;

/** @type {Map<string, CanvasPattern>} */
const patterns = new Map();

/**
 * Tones differ in pattern as well as hue: plain, dotted and hatched.
 * @param {Tone} tone
 * @param {string} colour
 */
function pattern(tone, colour) {
  const known = patterns.get(tone + colour);
  if (known) return known;
  const canvas = make("canvas", { width: "16", height: "16" });
  const pen = penOf(canvas);
  pen.fillStyle = colour + (tone === "good" ? "4d" : "33");
  pen.fillRect(0, 0, 16, 16);
  if (tone === "fair") fill(pen, new Path2D("M8 5.5a2.5 2.5 0 1 0 .01 0"), `${colour}e0`);
  if (tone === "bad") stroke(pen, new Path2D("M-8 8 8-8M0 16 16 0M8 24 24 8"), `${colour}88`, 2.5);
  const made = /** @type {CanvasPattern} */ (pen.createPattern(canvas, "repeat"));
  made.setTransform(new DOMMatrix().scale(0.5));
  patterns.set(tone + colour, made);
  return made;
}

/** @param {Scene} scene */
function paintControl(scene) {
  const { pen, plan, position, scale } = scene;
  for (const side of /** @type {const} */ (["east", "west"])) {
    const held = position.captured.filter((cell) => position.holder(cell) === side);
    const behind = hexagons(scene, plan.known(position.view.occupied[side]));
    fill(pen, behind, plan.colours[side] + (scale < SIGNED ? "38" : "14"));
    if (scale < SIGNED) continue;
    const signs = new Path2D();
    const size = Math.max(2.6, scale * 0.07);
    for (const cell of shown(scene, held)) {
      const [x, y] = [(cell.x + 0.74) * scale, cell.y * scale];
      const far = size * 1.35;
      if (side === "east") {
        signs.addPath(
          new Path2D(`M${x - far} ${y}L${x} ${y - far} ${x + far} ${y} ${x} ${y + far}z`),
        );
      } else {
        signs.roundRect(x - size, y - size, 2 * size, 2 * size, size);
      }
    }
    stroke(pen, signs, plan.colours.paper, 2);
    fill(pen, signs, plan.colours[side]);
  }
}

/**
 * Its teeth point at the west.
 * @param {Scene} scene
 */
function paintFront(scene) {
  const { pen, plan, position, scale } = scene;
  const lines = position.view.front.flatMap(({ origin, points }) =>
    plan
      .known([origin])
      .map(({ x, y }) =>
        points.map(([dx, dy]) => /** @type {Point} */ ([(x + dx) * scale, (y + dy) * scale])),
      ),
  );
  stroke(pen, pathOf(lines), plan.colours.front, clamp(scale * 0.12, 2, 3.5));
  const [size, every] = [clamp(scale * 0.2, 3, 7), scale < 10 ? 6 : 3];
  const teeth = lines.flatMap((line) =>
    line.flatMap(([x, y], index) => {
      if (index % every !== 1 || index + 1 === line.length) return [];
      const [[ax, ay], [bx, by]] = [line[index - 1], line[index + 1]];
      const share = size / Math.hypot(bx - ax, by - ay);
      const [dx, dy] = [(bx - ax) * share, (by - ay) * share];
      /** @type {Point[]} */
      const tooth = [
        [x - dx, y - dy],
        [x + dy * 1.4, y - dx * 1.4],
        [x + dx, y + dy],
      ];
      return [tooth];
    }),
  );
  fill(pen, pathOf(teeth), plan.colours.front);
}

/**
 * @param {Scene} scene
 * @param {Shading} shading
 */
function paintShading(scene, { tone, hexes, outlined }) {
  const { pen, plan, scale } = scene;
  const [cells, colour] = [plan.known([...new Set(hexes)]), plan.colours[tone]];
  if (outlined) {
    const width = clamp(scale * 0.12, 2, 4);
    const dash = tone === "good" ? [] : [scale * 0.4, scale];
    stroke(pen, rim(scene, cells), colour, width, { casing: plan.colours.ink, dash });
  } else {
    fill(pen, hexagons(scene, cells), pattern(tone, colour));
    stroke(pen, rim(scene, cells), colour, clamp(scale * 0.08, 1, 2.5));
  }
}

/** @param {Scene} scene */
function paintReach(scene) {
  const { pen, plan, position, scale } = scene;
  for (const { kind, hex, side, radius } of position.view.markers) {
    const centre = plan.cells.get(hex);
    if (!centre || !(radius || STAINS[kind])) continue;
    const cells = radius ? plan.within(centre, radius) : [centre];
    if (STAINS[kind]) {
      fill(pen, hexagons(scene, cells), pattern("bad", STAINS[kind]));
    } else {
      const dash = [0.1, Math.max(scale / 4, 4)];
      stroke(pen, rim(scene, cells), plan.colours[side ?? "ink"], clamp(scale / 10, 1.5, 3), {
        dash,
      });
    }
  }
}

/** @param {Scene} scene */
export function paintGround(scene) {
  paintControl(scene);
  for (const shading of scene.overlay.shadings) paintShading(scene, shading);
  paintReach(scene);
  paintFront(scene);
}
