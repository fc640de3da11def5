/** Fetches pictures, and keeps those used last within a budget. */

const RETRY_MS = 3000;

export class Pictures {
  /** @type {Map<string, ImageBitmap>} Oldest first. */
  #kept = new Map();
  /** @type {Map<string, AbortController>} */
  #coming = new Map();
  #pixels = 0;
  #budget;
  #on;

  /**
   * @param {number} budget Pixels.
   * @param {{change: () => void, trouble: (error: Error) => void}} on
   */
  constructor(budget, on) {
    this.#budget = budget;
    this.#on = on;
  }

  get busy() {
    return this.#coming.size > 0;
  }

  /** @param {string} address */
  get(address) {
    const picture = this.#kept.get(address);
    if (picture) {
      this.#kept.delete(address);
      this.#kept.set(address, picture);
    }
    return picture;
  }

  /** @param {string} address */
  async fetch(address) {
    if (this.#kept.has(address) || this.#coming.has(address)) return;
    const request = new AbortController();
    this.#coming.set(address, request);
    try {
      const response = await fetched(address, request.signal);
      this.#keep(address, await createImageBitmap(await response.blob()));
    } catch (error) {
      if (!request.signal.aborted) {
        this.#on.trouble(/** @type {Error} */ (error));
        await new Promise((done) => setTimeout(done, RETRY_MS));
      }
    }
    this.#coming.delete(address);
    this.#on.change();
  }

  /**
   * Gives up on all that is on its way but these.
   * @param {string[]} wanted
   */
  narrow(wanted) {
    for (const [address, request] of this.#coming) if (!wanted.includes(address)) request.abort();
  }

  /**
   * @param {string} address
   * @param {ImageBitmap} picture
   */
  #keep(address, picture) {
    this.#kept.set(address, picture);
    this.#pixels += picture.width * picture.height;
    for (const [oldest, old] of this.#kept) {
      if (this.#pixels <= this.#budget) break;
      this.#pixels -= old.width * old.height;
      this.#kept.delete(oldest);
      old.close();
    }
  }
}

/**
 * @param {string} address
 * @param {AbortSignal} [signal]
 */
export async function fetched(address, signal) {
  const response = await fetch(address, { signal });
  if (!response.ok) {
    throw new Error(`The map could not be loaded (${response.status}).`, { cause: response });
  }
  return response;
}

/**
 * The least of the radii that is sharp enough.
 * @param {number[]} radii
 * @param {number} needed
 */
export function sharpest(radii, needed) {
  return radii.find((radius) => radius * 1.2 >= needed) ?? radii[radii.length - 1];
}
