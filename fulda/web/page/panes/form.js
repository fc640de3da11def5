/** Any order, an attack among them, filled in slot by slot with its forecast in sight. */

/** @import {Form, Shading, Slot} from "../api-types.js" */
/** @import {Board} from "../board.js" */
/** @import {Opener, Pane} from "./pane.js" */
import { button, make } from "../dom.js";
import { approach } from "../frame/camera.js";
import { toggled } from "../parts/chips.js";
import { icon } from "../parts/icons.js";
import { forecastsShown, resultsKey } from "../parts/odds.js";
import { isMapped, slotRows } from "../parts/slots.js";
import { chart } from "../parts/table.js";
import { capitalised, paragraph, refusal } from "../parts/words.js";
import { hexPane } from "./hex.js";
import { buttonsFor } from "./offers.js";
import { hasEnemy, nameOf, offersAt } from "./spots.js";
import { nextButton, touchHex } from "./touches.js";

/**
 * @typedef {Record<string, string[]>} Values
 * @typedef {{values?: Values, active?: string, fan?: string}} Filling
 *   `active` names the slot that touches fill.
 */

/**
 * What every form shares.
 * @param {Board} board
 * @param {Form} form
 * @param {Slot[]} slots Those to show.
 * @param {Filling} filling
 * @param {(filling: Filling) => Opener} reopen
 */
function filled(board, form, slots, filling, reopen) {
  const values = Object.fromEntries(form.slots.map(({ name, values }) => [name, values]));
  const active = slots.find(({ name }) => name === (filling.active ?? form.next));
  const mapped = active ?? slots.find((slot) => isMapped(slot) && slot.values.length);
  /** @type {(slot: Slot, chosen: string[], fan?: string) => unknown} */
  const put = (slot, chosen, fan) => {
    const same = slot.values[0] === chosen[0];
    const now = slot.many ? toggled(slot.values, chosen) : same ? [] : chosen;
    // A slot for several units moves on by itself only when the player asks for the next.
    const stays = slot.many && slot === active && isMapped(slot);
    const next = { values: { ...values, [slot.name]: now }, fan };
    return board.open(reopen(stays ? { ...next, active: slot.name } : next));
  };
  /** @param {Slot} slot */
  const activate = (slot) => board.open(reopen({ values, active: slot.name }));
  /** @param {string} hex Returns false if the touch is not for the form. */
  const touch = (hex) => {
    if (!mapped || !isMapped(mapped)) return false;
    if (!mapped.options) return put(mapped, [hex]);
    const here = mapped.options.filter((option) => option.hex === hex).map(({ value }) => value);
    if (here.length < 2 || mapped.many) return here.length > 0 && put(mapped, here);
    return board.open(reopen({ values, active: mapped.name, fan: hex }));
  };
  /** @type {(kind: Slot["kind"]) => string[]} */
  const chosen = (kind) => form.slots.flatMap((slot) => (slot.kind === kind ? slot.values : []));
  const hexes = [...new Set(mapped?.options?.flatMap(({ hex }) => hex ?? []))];
  /** @type {Shading[]} */
  const shadings = hexes.length
    ? [{ label: capitalised(mapped?.label ?? ""), tone: "good", hexes }]
    : [];
  const forecasts = form.why ? [] : form.forecasts;
  const marks = forecasts.flatMap((forecast) => forecast.marks);
  return {
    touch,
    hexes,
    asking: active && isMapped(active) ? `${capitalised(active.label)}: touch the map.` : "",
    /** @satisfies {Partial<Pane>} */
    pane: {
      name: "form",
      body: [
        refusal(board, form.why),
        ...forecastsShown(board, forecasts),
        ...slotRows(board, slots, active, { put, activate }),
        form.table && chart(form.table, ...forecasts.slice(0, 1).flatMap(resultsKey)),
      ],
      overlay: {
        shadings,
        waiting: [],
        selected: chosen("units"),
        picked: chosen("hexes").filter((hex) => !marks.some(({ path }) => path.at(-1) === hex)),
        marks: [...board.state.marks, ...marks],
      },
      fan: filling.fan,
      /** @type {Pane["pick"]} */
      pick: (_, handle) =>
        mapped?.options?.some(({ value }) => value === handle) && put(mapped, [handle]),
    },
  };
}

/**
 * @param {Form} form
 * @param {() => unknown} give
 * @param {...(Node | string)} label
 */
function giveButton({ order, why }, give, ...label) {
  const element = button({ class: "primary" }, give, ...label);
  element.disabled = !order || !!why;
  return element;
}

/**
 * @param {Board} board
 * @param {string} hex
 */
function takeButton(board, hex) {
  const { question, forms } = board.state;
  const open = () => board.open(formPane("Take", { values: { Target: [hex], Odds: ["3:1"] } }));
  const offered = question?.moves && forms.some(({ id }) => id === "Take");
  return !!offered && button({}, open, "Move up just enough…");
}

/**
 * @param {string} hex
 * @param {Filling} filling
 * @returns {Opener}
 */
export const attackPane =
  (hex, filling = {}) =>
  async (board) => {
    const form = await board.server.look("attack", { hex, values: filling.values });
    const target = form.slots.find(({ kind, values }) => kind === "hexes" && values.includes(hex));
    const slots = form.slots.filter((slot) => slot !== target);
    const { pane, touch, asking } = filled(board, form, slots, filling, (f) => attackPane(hex, f));
    const { faces = [], terrain = "" } = board.map.describe(hex) ?? {};
    const defenders = faces.map(({ handle, factors }) => `${handle} ${factors}`).join(", ");
    const label = board.drafting ? ["Draft the attack"] : [icon("die"), "Attack"];
    const details = { class: "quiet", "aria-label": "Hex and stack", title: "Hex and stack" };
    const open = board.state.question?.attacks;
    const sources = form.forecasts.flatMap(({ marks }) => marks.flatMap((m) => m.sources ?? []));
    const offers = board.state.question?.offers.offers ?? [];
    // Such as to fight an attack that is already declared here.
    const orders = offersAt(board, offers, hex).filter(({ order }) => order);
    // Under the reason that there is no attack, or else last but for the table.
    const cut = form.why ? 1 : -1;
    const [above, below] = [pane.body.slice(0, cut), pane.body.slice(cut)];
    return {
      ...pane,
      body: [buttonsFor(board, orders, []), ...above, takeButton(board, hex), ...below],
      title: `Attack ${nameOf(board, hex)}`,
      subtitle: asking || `${capitalised(terrain)} · ${defenders}`,
      tools: [button(details, () => board.open(hexPane(hex)), icon("stack"))],
      foot: open
        ? [nextButton(board), giveButton(form, () => board.order(form.order), ...label)]
        : [],
      touch: (_, other) => {
        const retarget = !asking && other !== hex && hasEnemy(board, other);
        if (retarget) return board.open(attackPane(other));
        return touch(other) || (other === hex ? board.home() : touchHex(board, other));
      },
      aim: () => !filling.values && approach(board, [hex, ...sources]),
    };
  };

/**
 * @param {string} id
 * @param {Filling} filling
 * @param {Opener} [filed] For a standing order: the pane to go back to once it is filed.
 * @returns {Opener}
 */
export const formPane =
  (id, filling = {}, filed) =>
  async (board) => {
    const form = await board.server.look("form", { id, values: filling.values });
    /** @param {Filling} next */
    const reopen = (next) => formPane(id, next, filed);
    const { pane, touch, asking, hexes } = filled(board, form, form.slots, filling, reopen);
    const now = board.state.forms.find((each) => each.id === id)?.now && !board.drafting;
    const text = form.order;
    const give = () =>
      filed ? board.act("file", { text }, filed) : board.act("order", { text, now: !!now });
    const label = filed ? "File it" : now || board.state.sandbox ? "Give the order" : "Draft it";
    const seen = () => hexes.some((hex) => board.map.pointOf(hex)?.inSight);
    return {
      ...pane,
      title: capitalised(form.label),
      subtitle: asking,
      body: [...pane.body, text ? make("code", {}, text) : paragraph(form.meaning, "aside")],
      foot: [giveButton(form, give, label)],
      touch: (_, hex) => touch(hex) || board.notices.say("That hex is not one of those lit."),
      aim: () => seen() || board.map.fit(hexes, { closest: board.map.scale }),
      back: filed,
    };
  };
