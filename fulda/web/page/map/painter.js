/** Paints the layers in order, and fetches the pictures that they lack. */

/** @import {Scene} from "./types.js" */
/** @import {Played} from "./marks.js" */
/** @import {Lettering} from "./names.js" */
/** @import {Cell, Plan} from "./plan.js" */
import { paintMarkers, paintStacks } from "./counters.js";
import { paintGround } from "./ground.js";
import { paintArrows, paintEvents } from "./marks.js";
import { letter, paintNames, paintPointers } from "./names.js";
import { paintNotes } from "./notes.js";
import { Pictures } from "./pictures.js";
import { Sprites } from "./sprites.js";
import { paintSheets } from "./tiles.js";

export class Painter {
  #art;
  #tiles;
  #atlases;
  /** @type {(Lettering & {basis: unknown[]}) | undefined} */
  #lettering;

  /**
   * @param {string} art The address of this board's art.
   * @param {Plan} plan
   * @param {{change: () => void, trouble: (error: Error) => void}} on
   */
  constructor(art, plan, on) {
    this.#art = art;
    this.#tiles = new Pictures(40e6, on);
    this.#atlases = new Pictures(24e6, on);
    this.sprites = new Sprites(art, plan.data, this.#atlases, on.change);
  }

  get busy() {
    return this.#tiles.busy || this.#atlases.busy || this.sprites.busy;
  }

  /**
   * @param {Scene} scene
   * @param {{played: Played[], cursor: Cell | undefined, dim: boolean}} more
   * @returns {string[]} The tiles that it lacked.
   */
  paint(scene, { played, cursor, dim }) {
    const basis = [scene.scale, scene.position, scene.overlay];
    if (!this.#lettering?.basis.every((part, index) => part === basis[index])) {
      this.#lettering = { ...letter(scene), basis };
    }
    const missing = paintSheets(scene, this.#art, this.#tiles, dim);
    paintGround(scene);
    paintPointers(scene, this.#lettering);
    paintArrows(scene, played);
    paintStacks(scene, this.sprites);
    paintMarkers(scene, this.sprites);
    paintNames(scene, this.#lettering);
    paintEvents(scene, played, this.sprites);
    paintNotes(scene, cursor);
    return missing;
  }

  /**
   * Asks for these tiles, and for the sprites that the last paint lacked.
   * @param {string[]} tiles
   */
  async fetch(tiles) {
    this.#tiles.narrow(tiles);
    const counters = this.sprites.finish(true);
    await Promise.all([counters, ...tiles.map((address) => this.#tiles.fetch(address))]);
  }
}
