/** The page's state: the game as last fetched, the open pane, and what the player last did. */

/** @import {Acted, Entry, Mark, State} from "./api-types.js" */
/** @import {Opener, Pane} from "./panes/pane.js" */
/** @import {Server} from "./server.js" */
import { make } from "./dom.js";
import { Band } from "./frame/band.js";
import { aimAtQuestion, aimAtWar } from "./frame/camera.js";
import { handOver, linkIsDead } from "./frame/dialogs.js";
import { listenForKeys } from "./frame/keys.js";
import { Layers } from "./frame/layers.js";
import { Notices } from "./frame/notices.js";
import { Sheet } from "./frame/sheet.js";
import { follow } from "./live.js";
import { BoardMap } from "./map/map.js";
import { hexPane } from "./panes/hex.js";
import { homePane } from "./panes/home.js";
import { afterActing } from "./panes/outcome.js";
import { touchHex, touchUnit } from "./panes/touches.js";
import { Rewrites } from "./rewrites.js";
import { storedSandbox, storeSandbox } from "./sandbox.js";
import { Trouble } from "./server.js";
import { isEcho } from "./taps.js";

/**
 * @typedef {object} Report What has just happened, shown until the player next acts.
 * @property {boolean} recap It happened while the player was away.
 * @property {string[]} notes
 * @property {Entry[]} entries
 * @property {Mark[]} marks
 * @property {Entry[]} [unread] Battles that the player fought just before this news came.
 */

/** @type {Record<string, string>} */
const AFTER_FAILING = {
  stale: "The game or your draft had moved on, so that was not sent. This is how it stands now.",
  repeated: "That had already gone through, and was not repeated.",
  offline: "No answer came. Your draft is safe, and pressing again cannot give an order twice.",
};

/** @type {(state: State) => string} */
const moment = ({ heading, question, side, sandbox }) =>
  [heading, question?.name, side, !!sandbox].join();

export class Board {
  /** Set by `start`, before any pane opens. */
  state = /** @type {State} */ (/** @type {unknown} */ (undefined));
  /** @type {Report | undefined} */
  report;
  /** @type {Pane | undefined} */
  pane;
  /** The hex that "Next" last went to. */
  visited = "";
  rewrites = new Rewrites();
  notices = new Notices(this);
  /** @type {Opener} */
  #opener = homePane;
  #opened = 0;
  #pending = 0;
  #acting = false;
  #refreshing = false;
  /** Acts and refreshes take turns, so that an older state never replaces a newer. */
  #queue = Promise.resolve();
  #unfollow = () => {};

  /**
   * @param {Server} server
   * @param {string} art
   */
  constructor(server, art) {
    this.server = server;
    const table = make("main");
    this.map = new BoardMap(table, {
      art,
      onTouch: (hex) => this.#input(() => (this.pane?.touch ?? touchHex)(this, hex)),
      onPick: (handle) => this.#input(() => (this.pane?.pick ?? touchUnit)(this, handle)),
      onFind: ({ hexes }) => this.#found(hexes),
      onTrouble: ({ cause }) => cause instanceof Response && cause.status < 404 && this.refresh(),
    });
    this.band = new Band(this);
    this.layers = new Layers(this);
    this.sheet = new Sheet(this);
    table.append(this.layers.element, this.notices.element);
    document.body.replaceChildren(this.band.element, table, this.sheet.element);
  }

  /** @param {string} token */
  async start(token) {
    try {
      if (token) await this.server.signIn(token);
      // Not sooner, so that a reload can try the same link again.
      history.replaceState(null, "", location.pathname);
      this.server.sandbox = storedSandbox();
      const state = await this.server.look("state").catch((error) => {
        if (!this.server.sandbox || error.code === "expired") throw error;
        this.server.sandbox = null;
        return this.server.look("state");
      });
      this.#recall(state);
      this.#adopt(state);
      await this.home();
    } catch (error) {
      return linkIsDead(/** @type {Error} */ (error));
    }
    aimAtWar(this);
    listenForKeys(this);
    this.#unfollow = follow(`${this.server.address}/stream`, () => this.refresh());
    void this.replay();
  }

  get faces() {
    return this.state.view?.faces ?? [];
  }

  home() {
    return this.open(homePane);
  }

  back() {
    return this.open(this.pane?.back ?? homePane);
  }

  /**
   * @param {Opener} opener
   * @param {boolean} again It is redrawn on a newer state, and must not move the camera.
   */
  open(opener, again = false) {
    const number = ++this.#opened;
    return this.attempt(async () => {
      const pane = await opener(this);
      if (number !== this.#opened) return;
      const view = pane.view ?? this.state.view;
      if (view && view !== this.map.view) await this.map.show(view);
      [this.#opener, this.pane] = [opener, pane];
      this.sheet.show(pane, again);
      this.band.mark(pane.name);
      this.layers.paint();
      this.map.fan(pane.fan ?? null);
      if (!again) pane.aim?.();
    });
  }

  /**
   * Shows that the page is waiting, and says so if the work fails.
   * @param {() => Promise<unknown>} work
   */
  async attempt(work) {
    this.sheet.setBusy(++this.#pending > 0);
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Trouble)) throw error;
      this.#failed(error);
    } finally {
      this.sheet.setBusy(--this.#pending > 0);
    }
  }

  /**
   * Changes the game or the draft. A press while another is on its way does nothing.
   * @param {string} name
   * @param {object} [body]
   * @param {Opener} [then] In place of the pane that the outcome calls for.
   */
  async act(name, body = {}, then) {
    if (this.#acting) return;
    this.#acting = true;
    const before = this.state;
    await this.#inTurn(async () => {
      const acted = await this.server.act(name, body, before.stamp).catch(async (error) => {
        if (!Object.hasOwn(AFTER_FAILING, error.code) && error.code !== "unreported") throw error;
        if (error.code !== "offline") await this.#catchUp();
        throw new Trouble(AFTER_FAILING[error.code] ?? error.message, "told");
      });
      await this.#acted(acted, before, then);
    }).finally(() => {
      this.#acting = false;
    });
  }

  /**
   * Gives an order as the open question wants it: into the draft, or at once.
   * @param {string} text
   */
  order(text) {
    return this.act("order", { text, now: !this.drafting });
  }

  get drafting() {
    return !this.state.sandbox && this.state.question?.drafted !== false;
  }

  /** @param {State["sandbox"]} sandbox Null goes back to the game. */
  setSandbox(sandbox) {
    return this.#inTurn(async () => {
      const before = this.server.sandbox;
      this.server.sandbox = sandbox;
      const state = await this.server.look("state").catch((error) => {
        this.server.sandbox = before;
        throw error;
      });
      this.report = undefined;
      this.#adopt(state);
      await this.home();
    });
  }

  refresh() {
    if (this.#refreshing) return;
    this.#refreshing = true;
    this.#queue = this.#queue.then(async () => {
      this.#refreshing = false;
      await this.#catchUp().catch((error) => this.#failed(error));
    });
  }

  /** Plays the report's arrows and battles over the map. */
  async replay() {
    const marks = this.report?.marks ?? [];
    const pane = this.pane;
    const whole = !marks.length || (await this.map.play(marks));
    if (pane !== this.pane) return;
    if (marks.length) this.layers.paint();
    // A player who has taken hold of the map keeps it.
    if (whole) aimAtQuestion(this);
  }

  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    const turn = this.#queue;
    const done = this.attempt(() => turn.then(work));
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * A touch made while an order is on its way is meant for the position after it.
   * @param {() => unknown} handle
   */
  #input(handle) {
    if (isEcho() || !this.pane) return;
    void this.attempt(async () => {
      if (this.#acting) await this.#queue;
      await handle();
    });
  }

  /** @param {string[]} hexes */
  #found(hexes) {
    // A pane that takes touches keeps its place: the player is looking for where to touch.
    if (!this.pane?.touch && hexes.length === 1) void this.open(hexPane(hexes[0]));
  }

  /** @param {State} state */
  #adopt(state) {
    this.state = state;
    this.server.sandbox = state.sandbox;
    storeSandbox(state.sandbox);
    this.band.show(state);
    void this.layers.load();
  }

  /**
   * @param {State} state
   * @param {Report} [last] The computer may answer before its battles can be read.
   */
  #recall({ recap: marks, recap_entries: entries, sandbox }, last) {
    const unread = last?.recap ? last.unread : last?.entries.filter(({ battle }) => battle);
    const any = !sandbox && marks.length + entries.length > 0;
    this.report = any ? { recap: true, notes: [], entries, marks, unread } : undefined;
  }

  /**
   * @param {Acted} acted
   * @param {State} before
   * @param {Opener} [then]
   */
  async #acted(acted, before, then) {
    const { state, notes, events: entries, marks } = acted;
    this.notices.clear();
    this.rewrites.note(before, acted);
    if (acted.outcome !== "warned") this.report = { recap: false, notes, entries, marks };
    if (this.#changesHands(state)) {
      handOver(state, entries);
      this.#recall(state);
    }
    this.#adopt(state);
    await this.open(then ?? afterActing(acted));
    if (acted.outcome === "ran" || moment(state) !== moment(before)) aimAtQuestion(this);
  }

  /** @param {State} state */
  #changesHands({ side, sandbox }) {
    const now = this.state;
    return !sandbox && !now.sandbox && !!side && !!now.side && side !== now.side;
  }

  async #catchUp() {
    const [before, state] = [this.state, await this.server.look("state")];
    this.notices.setOffline(false);
    if (JSON.stringify(state) === JSON.stringify(before)) return;
    const movedOn = moment(state) !== moment(before);
    const news = JSON.stringify(state.recap) !== JSON.stringify(before.recap);
    if (this.#changesHands(state)) handOver(state, []);
    if (state.side !== before.side) this.#recall(state);
    else if (news && state.recap.length + state.recap_entries.length)
      this.#recall(state, this.report);
    if (!movedOn && this.rewrites.differ(before, state))
      this.notices.say("Your draft was changed in chat or in another tab. This is the new one.");
    this.#adopt(state);
    const outlasts = this.pane?.outlasts ?? "orders";
    if (outlasts === "anything") return;
    const stays = outlasts === "phases" || (outlasts === "orders" && !movedOn);
    await this.open(stays ? this.#opener : homePane, true);
    if (this.#opener !== homePane) return;
    if (news) void this.replay();
    else if (movedOn) aimAtQuestion(this);
  }

  /** @param {Trouble} error */
  #failed(error) {
    if (error.code === "expired") {
      this.#unfollow();
      linkIsDead(error);
    } else if (error.code === "offline") this.notices.setOffline(true);
    else this.notices.say(error.message, error.rule);
  }
}
