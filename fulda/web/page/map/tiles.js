/** The printed sheets, from tiles. A coarser tile stands in for one that has not come yet. */

/** @import {Box, Scene, Sheet} from "./types.js" */
/** @import {Pictures} from "./pictures.js" */
import { meets, middle, scaled, shifted, sized } from "./boxes.js";
import { sharpest } from "./pictures.js";

/** @typedef {{address: string, box: Box}} Tile */

/**
 * @param {Scene} scene
 * @param {string} art
 * @param {Sheet} sheet
 * @param {number} radius
 * @param {Box} window
 */
function tilesOf({ plan, position }, art, sheet, radius, window) {
  const span = plan.data.tiles.size / radius;
  const own = shifted(window, [-sheet.shift[0], -sheet.shift[1]]);
  const [left, top] = [0, 1].map((edge) => Math.max(own[edge], sheet.bounds[edge]) / span);
  const [right, bottom] = [2, 3].map((edge) => Math.min(own[edge], sheet.bounds[edge]) / span);
  const folder = `${art}/tiles/${plan.data.sheets.indexOf(sheet)}/${position.holders}/${radius}`;
  /** @type {Tile[]} */
  const tiles = [];
  for (let row = Math.floor(top); row < bottom; row++) {
    for (let column = Math.floor(left); column < right; column++) {
      const box = shifted(scaled([column, row, column + 1, row + 1], span), sheet.shift);
      tiles.push({ address: `${folder}/${column}/${row}.webp`, box });
    }
  }
  return tiles;
}

/**
 * @param {Scene} scene
 * @param {string} art
 * @param {Pictures} pictures
 * @param {boolean} dim For a dark room.
 * @returns {string[]} The tiles that are missing, the most needed first.
 */
export function paintSheets(scene, art, pictures, dim) {
  const { pen, plan, scale, density, window } = scene;
  const { radii } = plan.data.tiles;
  const radius = sharpest(radii, scale * density);
  /** @type {Tile[]} */
  const missing = [];
  /** @type {string[]} */
  const rough = [];
  /** @type {(box: Box) => Box} On whole pixels, or the seams would show. */
  const snapped = (box) =>
    sized(/** @type {Box} */ (box.map((edge) => Math.round(edge * scale * density) / density)));
  /** @param {Tile} tile */
  const lay = ({ address, box }) => {
    const picture = pictures.get(address);
    if (picture) pen.drawImage(picture, ...snapped(box));
  };

  for (const sheet of plan.data.sheets) {
    const bounds = shifted(sheet.bounds, sheet.shift);
    if (!meets(bounds, window)) continue;
    const tiles = tilesOf(scene, art, sheet, radius, window);
    const gaps = tiles.filter(({ address }) => !pictures.get(address));
    pen.save();
    pen.beginPath();
    pen.rect(...snapped(bounds));
    pen.clip();
    if (gaps.length) {
      pen.fillStyle = plan.colours.margin;
      pen.fill();
      const [first, ...others] = radii.filter((other) => other <= radius * 2 && other !== radius);
      for (const other of [first, ...others]) {
        const standIns = tilesOf(scene, art, sheet, other, window);
        for (const tile of standIns) if (gaps.some(({ box }) => meets(box, tile.box))) lay(tile);
        if (other === first && other < radius) rough.push(...standIns.map((t) => t.address));
      }
    }
    tiles.forEach(lay);
    if (dim) {
      pen.fillStyle = "rgb(24 26 34 / 0.2)";
      pen.fill();
    }
    pen.restore();
    missing.push(...gaps);
  }
  const [x, y] = middle(window);
  /** @param {Tile} tile */
  const distance = ({ box }) => Math.hypot(middle(box)[0] - x, middle(box)[1] - y);
  return [...rough, ...missing.sort((a, b) => distance(a) - distance(b)).map((t) => t.address)];
}
