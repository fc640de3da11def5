/**
 * A canvas somewhat larger than the map's element. While the map moves it only slides, which
 * costs next to nothing, and it is painted afresh when an edge shows or the map comes to rest.
 */

/** @import {Box} from "./types.js" */
/** @import {Camera} from "./camera.js" */
import { make, penOf } from "../dom.js";

const MARGIN = 160;
const LEAD = 130;
/** Phones refuse larger canvases, and the tiles for one must fit in their budget. */
const MOST_PIXELS = 9e6;

export class Surface {
  canvas = make("canvas", { class: "map-canvas" });
  #pen = penOf(this.canvas);
  /** @type {Box} */
  #window = [0, 0, 0, 0];
  #scale = 1;
  /** Where the camera was at the last paint. */
  #from = [0, 0];
  #camera;

  /** @param {Camera} camera */
  constructor(camera) {
    this.#camera = camera;
  }

  /** Whether sliding and stretching it will do for now. */
  get serves() {
    const { x, y, width, height, scale, toTable } = this.#camera;
    const [[left, top, right, bottom], end] = [this.#window, toTable([width, height])];
    return (
      left <= x && top <= y && end[0] <= right && end[1] <= bottom && scale < this.#scale * 1.6
    );
  }

  /**
   * Clears it, and lays it about the camera.
   * @param {boolean} resting Otherwise most of its margin is put ahead, so that it lasts longer.
   */
  begin(resting) {
    const { x, y, scale } = this.#camera;
    const [width, height] = [this.#camera.width + 2 * MARGIN, this.#camera.height + 2 * MARGIN];
    const density = Math.min(devicePixelRatio, 2, Math.sqrt(MOST_PIXELS / (width * height)));
    const [across, down] = [Math.ceil(width * density), Math.ceil(height * density)];
    const [canvas, pen] = [this.canvas, this.#pen];
    if (canvas.width !== across || canvas.height !== down) {
      [canvas.width, canvas.height] = [across, down];
    }
    canvas.style.width = `${across / density}px`;
    const way = [x - this.#from[0], y - this.#from[1]];
    const lead = resting || scale !== this.#scale ? 0 : LEAD / (Math.hypot(...way) || 1);
    const [left, top] = [x, y].map((edge, axis) =>
      Math.round((edge * scale - MARGIN + way[axis] * lead) * density),
    );
    this.#from = [x, y];
    pen.resetTransform();
    pen.clearRect(0, 0, across, down);
    pen.setTransform(density, 0, 0, density, -left, -top);
    pen.lineCap = pen.lineJoin = "round";
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    const unit = scale * density;
    this.#scale = scale;
    this.#window = [left / unit, top / unit, (left + across) / unit, (top + down) / unit];
    return { pen, scale, density, window: this.#window };
  }

  slide() {
    const [x, y] = this.#camera
      .toScreen([this.#window[0], this.#window[1]])
      .map((pixels) => Math.round(pixels * devicePixelRatio) / devicePixelRatio);
    const stretch = this.#camera.scale / this.#scale;
    this.canvas.style.transform = `translate(${x}px, ${y}px) scale(${stretch})`;
  }
}
