/** The map: shows a view, lays things over it, and says which hex was touched. It has no rules. */

/** @import {Mark, Overlay, PlanData, Point, View} from "./types.js" */
/** @import {Found} from "./find.js" */
import { make, prefersStillness } from "../dom.js";
import { around, clamp, grown, middle } from "./boxes.js";
import { Camera } from "./camera.js";
import { finder, keyTo, tools } from "./controls.js";
import { Fan } from "./fan.js";
import { find } from "./find.js";
import { listen } from "./gestures.js";
import { HELP, Keyboard } from "./keyboard.js";
import { Painter } from "./painter.js";
import { fetched } from "./pictures.js";
import { Plan } from "./plan.js";
import { Position } from "./position.js";
import { Surface } from "./surface.js";

/**
 * @typedef {object} Options
 * @property {string} art The server's `art.address()`.
 * @property {(hex: string) => void} [onTouch]
 * @property {(handle: string) => void} [onPick] A unit of the fanned stack was pressed.
 * @property {(found: Found) => void} [onFind] The map is already on its way there.
 * @property {(error: Error) => void} [onTrouble] A picture did not come, and will be tried again.
 */

/** The scale at which a whole counter reads well. */
const CLOSE = 40;
/** The least scale at which a finger can be trusted to hit one hex. */
const TOUCHABLE = 11;
const REST_MS = 120;

/** @returns {Overlay} */
const bare = () => ({
  shadings: [],
  costs: {},
  risky: [],
  unsupplied: [],
  picked: [],
  selected: [],
  waiting: [],
  marks: [],
});

/** @param {Mark} mark */
const hexesOf = ({ path, sources = [] }) => [...path, ...sources];

export class BoardMap {
  #camera = new Camera(() => this.#moved());
  #surface = new Surface(this.#camera);
  #keyboard = new Keyboard(this, this.#camera, {
    touch: (hex) => this.#options.onTouch?.(hex),
    find: () => this.#finder.toggle(),
    change: () => this.#change(),
    words: (hex) => this.#words(hex),
  });
  #fan = new Fan();
  #overlay = bare();
  #stage = make("div", {
    class: "map-stage",
    tabindex: "0",
    role: "application",
    "aria-label": HELP,
  });
  #key = make("ul", { class: "map-key card", "aria-label": "Key" });
  #finder;
  #element;
  #options;
  /** @type {{data: string, plan: Promise<Plan>} | undefined} */
  #board;
  /** @type {Position | undefined} */
  #position;
  /** @type {Painter | undefined} */
  #painter;
  /** @type {View | undefined} */
  #latest;
  /** @type {{index: number, began: number, lasts: number} | undefined} */
  #playing;
  #stale = true;
  #resting = true;
  #rest = 0;
  #frame = 0;

  /**
   * @param {HTMLElement} element The page gives it its size.
   * @param {Options} options
   */
  constructor(element, options) {
    this.#element = element;
    this.#options = options;
    this.#finder = finder(
      (text) => this.find(text),
      (found) => this.#found(found),
      () => this.#stage.focus(),
    );
    const buttons = tools({
      find: this.#finder.toggle,
      zoom: (factor) => void this.zoom(factor),
      whole: () => void this.fitAll(),
    });
    this.#stage.append(this.#surface.canvas);
    element.classList.add("map");
    element.append(this.#stage, this.#key, buttons, this.#fan.element, this.#finder.element);
    element.append(this.#keyboard.voice);
    listen(this.#stage, this.#camera, { grab: () => this.#grab(), tap: (at) => this.#tap(at) });
    this.#stage.addEventListener("keydown", (event) => this.#press(event));
    this.#stage.addEventListener("blur", () => this.#keyboard.show(false));
    new ResizeObserver(() => this.#measure()).observe(element);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#change());
  }

  /**
   * Keeps the camera and the overlay, unless the view is of another board.
   * @param {View} view
   */
  async show(view) {
    const art = `${this.#options.art}/${encodeURIComponent(view.data)}`;
    this.#latest = view;
    if (this.#board?.data !== view.data) {
      const plan = fetched(`${art}/plan.json`).then(async (response) => {
        return new Plan(/** @type {PlanData} */ (await response.json()), innerWidth / innerHeight);
      });
      this.#board = { data: view.data, plan };
    }
    const plan = await this.#board.plan.catch((error) => {
      this.#board = undefined;
      throw error;
    });
    if (this.#latest !== view) return;
    const another = plan !== this.#position?.plan;
    if (another && this.#position) this.clear();
    this.#position = new Position(plan, view);
    if (another) {
      const trouble = this.#options.onTrouble ?? (() => {});
      this.#painter = new Painter(art, plan, { change: () => this.#change(), trouble });
      this.#camera.bounds = plan.bounds;
      this.#keyboard.put(undefined);
      this.#measure();
      void this.fitAll({ instant: true });
    }
    this.fan(another ? null : this.fanned);
  }

  /**
   * Replaces the parts of the overlay that are given.
   * @param {Partial<Overlay>} parts
   */
  overlay(parts) {
    if (parts.marks) this.#playing = undefined;
    this.#overlay = { ...this.#overlay, ...parts };
    this.#key.replaceChildren(...keyTo(this.#overlay));
    this.#change();
  }

  get overlaid() {
    return this.#overlay;
  }

  clear() {
    this.overlay(bare());
  }

  get view() {
    return this.#position?.view;
  }

  /** The hex whose stack is spread out. */
  get fanned() {
    return this.#fan.cell?.label ?? null;
  }

  /** @param {string | null} hex The stack to spread out, or none. */
  fan(hex) {
    const position = this.#position;
    if (!position) return;
    const cell = position.plan.cells.get(hex ?? "");
    this.#fan.open(position, cell, (handle) => this.#options.onPick?.(handle));
    this.#change();
  }

  /**
   * Plays marks in turn, and leaves them shown. A touch or a key skips to the end, and then the
   * answer is false.
   * @param {Mark[]} marks
   * @param {(mark: Mark, index: number) => void} [onStep]
   */
  async play(marks, onStep) {
    this.overlay({ marks });
    if (prefersStillness()) return this.fit(marks.flatMap(hexesOf)).then(() => true);
    const playing = { index: 0, began: 0, lasts: 1 };
    this.#playing = playing;
    for (const [index, mark] of marks.entries()) {
      const lasts = clamp(10_000 / marks.length, 90, 500) * (mark.kind === "battle" ? 2 : 1);
      Object.assign(playing, { index, began: Number.POSITIVE_INFINITY, lasts });
      await this.reveal(hexesOf(mark));
      if (this.#playing !== playing) return false;
      playing.began = performance.now();
      onStep?.(mark, index);
      this.#change();
      await new Promise((done) => setTimeout(done, lasts));
      if (this.#playing !== playing) return false;
    }
    this.#playing = undefined;
    this.#change();
    return true;
  }

  /**
   * Tells the map what panels cover, so that it aims at the rest.
   * @param {Partial<Camera["insets"]>} insets Pixels.
   */
  inset(insets) {
    for (const [edge, pixels] of Object.entries(Object.assign(this.#camera.insets, insets))) {
      this.#element.style.setProperty(`--inset-${edge}`, `${pixels}px`);
    }
    this.#wake();
  }

  /** CSS pixels from a hex's centre to a corner. */
  get scale() {
    return this.#camera.scale;
  }

  /**
   * @param {string} hex
   * @param {{scale?: number, instant?: boolean}} [how]
   */
  async flyTo(hex, { scale = Math.max(this.scale, CLOSE), instant } = {}) {
    const cell = this.#position?.plan.cells.get(hex);
    if (cell) await this.#camera.fly([cell.x, cell.y], scale, instant);
  }

  /**
   * @param {string[]} hexes
   * @param {{closest?: number, instant?: boolean}} [how]
   */
  async fit(hexes, { closest = CLOSE, instant } = {}) {
    const cells = this.#position?.plan.known(hexes) ?? [];
    if (!cells.length) return;
    const box = grown(around(cells), 1.6);
    await this.#camera.fly(middle(box), Math.min(this.#camera.scaleFor(box), closest), instant);
  }

  /** @param {{instant?: boolean}} [how] */
  fitAll({ instant } = {}) {
    const box = grown(this.#camera.bounds, 1);
    return this.#camera.fly(middle(box), this.#camera.scaleFor(box), instant);
  }

  /**
   * Moves only if some of the hexes are out of sight, and goes no closer.
   * @param {string[]} hexes
   */
  async reveal(hexes) {
    const cells = this.#position?.plan.known(hexes) ?? [];
    if (!cells.every((cell) => this.#camera.shows(cell)))
      await this.fit(hexes, { closest: this.scale });
  }

  /** @param {number} factor */
  zoom(factor) {
    return this.#camera.fly(this.#camera.toTable(middle(this.#camera.free)), this.scale * factor);
  }

  /**
   * A hex's centre in the browser's window.
   * @param {string} hex
   */
  pointOf(hex) {
    const cell = this.#position?.plan.cells.get(hex);
    if (!cell) return undefined;
    const { left, top } = this.#element.getBoundingClientRect();
    const [x, y] = this.#camera.toScreen([cell.x, cell.y]);
    return { x: left + x, y: top + y, inSight: this.#camera.shows(cell) };
  }

  /** @param {string} hex */
  describe(hex) {
    const cell = this.#position?.plan.cells.get(hex);
    return cell && this.#position?.describe(cell);
  }

  /** @param {string} text */
  find(text, most = 8) {
    return this.#position ? find(this.#position, text, most) : [];
  }

  /**
   * The arrow keys go on from this hex.
   * @param {string} hex
   */
  putCursor(hex) {
    this.#keyboard.put(this.#position?.plan.cells.get(hex));
  }

  focus() {
    this.#stage.focus();
  }

  openFinder() {
    this.#finder.toggle();
  }

  /** Who made the map's data, which the page must show somewhere. */
  get credits() {
    return this.#position?.plan.data.credits ?? "";
  }

  /** Settles when the map is still, and has all its pictures. */
  async settled() {
    while (this.#frame || !this.#resting || this.#playing || this.#painter?.busy) {
      await new Promise(requestAnimationFrame);
    }
  }

  #grab() {
    this.#camera.stop();
    this.#finder.element.hidden = true;
    if (this.#playing) this.overlay({ marks: this.#overlay.marks });
  }

  /** @param {Point} at */
  #tap(at) {
    const point = this.#camera.toTable(at);
    const cell = this.#position?.plan.at(point);
    this.#keyboard.show(false);
    if (!cell) return;
    this.#keyboard.put(cell);
    if (this.scale < TOUCHABLE) void this.#camera.fly(point, TOUCHABLE * 2);
    else this.#options.onTouch?.(cell.label);
  }

  /** @param {Found} found */
  #found(found) {
    this.#keyboard.put(this.#position?.plan.cells.get(found.hexes[0]));
    this.#keyboard.show(true);
    void this.fit(found.hexes);
    this.#options.onFind?.(found);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (!this.#position) return;
    if (this.#playing) this.#grab();
    if (this.#keyboard.press(event, this.#position.plan)) event.preventDefault();
  }

  /**
   * All that a hex shows, for those who cannot see it.
   * @param {string} hex
   */
  #words(hex) {
    const { place, terrain, holder, faces = [] } = this.describe(hex) ?? {};
    const { costs, shadings, risky, unsupplied } = this.#overlay;
    return [
      ...[hex, place, terrain, holder, hex in costs && `costs ${costs[hex]}`],
      ...[risky.includes(hex) && "risky", unsupplied.includes(hex) && "out of supply"],
      ...shadings.filter(({ hexes }) => hexes.includes(hex)).map(({ label }) => label),
      ...faces.map(({ handle, factors }) => `${handle} ${factors}`),
    ]
      .filter(Boolean)
      .join(", ");
  }

  #measure() {
    const camera = this.#camera;
    const { clientWidth: width, clientHeight: height } = this.#element;
    if (!width || !height) return;
    const centre = camera.toTable(middle(camera.free));
    Object.assign(camera, { width, height });
    camera.hold(centre, middle(camera.free));
    this.#change();
  }

  #moved() {
    this.#resting = false;
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => {
      this.#resting = true;
      this.#change();
    }, REST_MS);
    this.#wake();
  }

  #change() {
    this.#stale = true;
    this.#wake();
  }

  #wake() {
    this.#frame ||= requestAnimationFrame((now) => this.#tick(now));
  }

  /** @param {number} now */
  #tick(now) {
    this.#frame = 0;
    const before = this.#camera.scale;
    this.#camera.advance(now);
    if (this.#stale || this.#playing || !this.#surface.serves) {
      this.#paint(now, before === this.#camera.scale);
    }
    this.#surface.slide();
    this.#fan.follow(this.#camera);
    if (this.#playing) this.#wake();
  }

  /**
   * @param {number} now
   * @param {boolean} steady Pictures are not fetched for a scale that a flight only passes through.
   */
  #paint(now, steady) {
    const [position, painter, overlay] = [this.#position, this.#painter, this.#overlay];
    if (!position || !painter) return;
    this.#stale = false;
    const { index, began, lasts } = this.#playing ?? {
      index: overlay.marks.length,
      began: 0,
      lasts: 1,
    };
    const played = overlay.marks.slice(0, index + 1).map((mark, place) => {
      return { mark, share: place < index ? 1 : clamp(((now - began) / lasts) * 1.3, 0, 1) };
    });
    const scene = { ...this.#surface.begin(this.#resting), plan: position.plan, position, overlay };
    const { cursor } = this.#keyboard;
    const dim = matchMedia("(prefers-color-scheme: dark)").matches;
    const missing = painter.paint(scene, { played, cursor, dim });
    this.#fan.paint(position, painter.sprites, overlay.selected);
    void (steady ? painter.fetch(missing) : painter.sprites.finish(false));
  }
}
