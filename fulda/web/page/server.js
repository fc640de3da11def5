/** Requests to the game's routes. An order keeps its id through retries, so it is given once. */

/** @import * as Api from "./api-types.js" */

/**
 * @typedef {object} Looks
 * @property {Api.State} state
 * @property {Api.HexFacts} hex
 * @property {{shadings: Api.Shading[]}} layer
 * @property {Api.Reach} reach
 * @property {Api.Tried} route
 * @property {Api.Form} attack
 * @property {Api.Offers} offers
 * @property {Api.Form} form
 * @property {Api.Standing} standing
 * @property {Api.Timeline} timeline
 * @property {Api.Past} past
 * @property {Api.Log} log
 * @property {Api.Tables} tables
 * @property {Api.Rules} rule
 */

const SANDBOXED = "state hex layer reach route attack offers form order done undo".split(" ");
const RETRY_MS = [400, 1200, 3000];
const PATIENCE_MS = 30_000;

export class Trouble extends Error {
  /**
   * @param {string} message
   * @param {string} code The server's, or `offline` if no answer came.
   */
  constructor(message, code, rule = "") {
    super(message);
    this.code = code;
    this.rule = rule;
  }
}

export class Server {
  /** @type {Api.Sandbox | null} */
  sandbox = null;

  /** @param {string} address The game's, as `/board/ID`. */
  constructor(address) {
    this.address = address;
  }

  /** @param {string} token */
  signIn(token) {
    return this.#post("session", { token });
  }

  /**
   * @template {keyof Looks} Name
   * @param {Name} name
   * @param {object} [body]
   * @returns {Promise<Looks[Name]>}
   */
  look(name, body = {}) {
    return this.#ask(name, body);
  }

  /**
   * @param {string} name
   * @param {object} body
   * @param {string} stamp Of the state that the player was looking at.
   * @returns {Promise<Api.Acted>}
   */
  act(name, body, stamp) {
    // Not `randomUUID`, which a page on plain HTTP lacks.
    const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
    return this.#ask(name, { ...body, id, stamp });
  }

  /**
   * @param {string} name
   * @param {object} body
   */
  #ask(name, body) {
    const sandboxed = this.sandbox && SANDBOXED.includes(name);
    return this.#post(`api/${name}`, sandboxed ? { ...body, sandbox: this.sandbox } : body);
  }

  /**
   * @param {string} route
   * @param {object} body
   */
  async #post(route, body) {
    for (const wait of RETRY_MS) {
      try {
        return await this.#once(route, body);
      } catch (error) {
        if (!["offline", "busy"].includes(/** @type {Trouble} */ (error).code)) throw error;
        await new Promise((done) => setTimeout(done, wait));
      }
    }
    return this.#once(route, body);
  }

  /**
   * @param {string} route
   * @param {object} body
   */
  async #once(route, body) {
    // A proxy's error page is no JSON, and means that the server is out of reach too.
    const offline = () => Promise.reject(new Trouble("The server is out of reach.", "offline"));
    const response = await fetch(`${this.address}/${route}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    }).catch(offline);
    const answer = await response.json().catch(offline);
    if (response.ok) return answer;
    const dead = [401, 403].includes(response.status);
    throw new Trouble(answer.error, dead ? "expired" : answer.code, answer.rule);
  }
}
