/** The start page: resume a game, or choose a scenario and a side. */

import { button, make } from "./dom.js";
import { levelChoice } from "./parts/levels.js";

/**
 * @typedef {"east" | "west"} Side
 * @typedef {{ id: string, title: string, name: string, summary: string, goal: string,
 *   turns: number, options: Record<string, string>, teaches: Side | null,
 *   sides: Record<Side, string> }} Scenario
 * @typedef {{ id: string, name: string, place: string, opened: number, computer: boolean,
 *   sides: Partial<Record<Side, string>>, yours: boolean, result: string | null,
 *   level: string | null }} Game
 */

/** @type {Side[]} */
const SIDES = ["east", "west"];
const TOKEN = "fulda-start";
const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/**
 * @param {string} path
 * @param {object} [body]
 */
async function ask(path, body) {
  const token = location.hash.slice(1) || localStorage.getItem(TOKEN) || "";
  const response = await fetch(`/start/${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${encodeURIComponent(token)}` },
    body: body ? JSON.stringify(body) : null,
  }).catch(() => {
    throw new Error("Fulda is not running. Start it again, and open the link that it prints.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  localStorage.setItem(TOKEN, token); // For the way back from a board.
  return answer;
}

/** @param {unknown} error */
function notice(error) {
  const words = error instanceof Error ? error.message : String(error);
  return make("p", { class: "notice bad", role: "alert" }, words);
}

/**
 * Goes to a board. Meanwhile nothing can be pressed, so a double tap opens one game.
 * @param {HTMLElement} card
 * @param {string} path
 * @param {object} body
 */
async function go(card, path, body) {
  if (main.inert) return;
  main.inert = true;
  card.querySelector(".notice")?.remove();
  try {
    location.assign((await ask(path, body)).link);
  } catch (error) {
    card.append(notice(error));
    main.inert = false;
  }
}

/** @param {Game} game */
function gameCard(game) {
  const card = make("li", { class: "card game" });
  const [side, other] = SIDES.filter((each) => game.sides[each]);
  const who = other
    ? ["Both sides at one screen"]
    : [
        make("span", { class: side ?? "" }, (side && game.sides[side]) ?? ""),
        game.computer ? ` against the computer (${game.level})` : "",
      ];
  const day = new Date(game.opened * 1000).toLocaleDateString([], { dateStyle: "medium" });
  const label = game.result === null ? "Resume" : "Review";
  card.append(
    make(
      "div",
      {},
      make("h2", {}, game.name),
      make("p", {}, game.result ?? game.place),
      make("small", {}, ...who, ` · begun ${day}`),
    ),
    button(
      { class: game.yours ? "primary" : "", "aria-label": `${label} ${game.name}` },
      () => go(card, "resume", { game: game.id }),
      label,
    ),
  );
  return card;
}

/** @param {Scenario} scenario */
function optionsOf(scenario) {
  const boxes = Object.entries(scenario.options).map(([name, meaning]) =>
    make("label", {}, make("input", { type: "checkbox", value: name }), meaning),
  );
  const heading = make("summary", {}, `Optional rules (${boxes.length})`);
  return boxes.length ? [make("details", { class: "options" }, heading, ...boxes)] : [];
}

/** @param {Scenario} scenario */
function scenarioCard(scenario) {
  const card = make("details", { class: "card scenario" });
  const level = levelChoice();
  /** @param {Side | null} side */
  const begin = (side) => () => {
    const options = [...card.querySelectorAll("input")].filter((box) => box.checked);
    const terms = { side, level: level.value, options: options.map((box) => box.value) };
    go(card, "new", { scenario: scenario.id, ...terms });
  };
  const play = SIDES.map((side) =>
    button({}, begin(side), make("span", { class: side }, `Play ${scenario.sides[side]}`)),
  );
  const learn = () => go(card, "new", { scenario: scenario.id, side: null, lesson: true });
  const turns = make("b", {}, String(scenario.turns), make("small", {}, " turns"));
  const name = scenario.name.replace(`${scenario.title}: `, "");
  card.open = Boolean(scenario.teaches);
  card.append(
    make("summary", {}, turns, make("h2", {}, name), make("p", {}, scenario.summary)),
    make(
      "div",
      { class: "choices" },
      make("p", {}, scenario.goal),
      ...optionsOf(scenario),
      scenario.teaches && make("h3", {}, "New to hex wargames?"),
      scenario.teaches && button({ class: "primary" }, learn, "Learn to play"),
      make("h3", {}, "Against the computer"),
      level,
      make("div", { class: "row" }, ...play),
      make("h3", {}, "With a friend, or alone"),
      button({}, begin(null), "Both sides at one screen"),
    ),
  );
  return card;
}

/**
 * @param {string} heading
 * @param {"ul" | "div"} tag
 * @param {HTMLElement[]} cards
 */
function section(heading, tag, cards) {
  const list = make(tag, { class: "cards" }, ...cards);
  return cards.length ? [make("section", {}, make("h3", {}, heading), list)] : [];
}

/** @param {{ games: Game[], scenarios: Scenario[] }} listing */
function sections({ games, scenarios }) {
  /** @param {Scenario} scenario */
  const group = (scenario) => (scenario.teaches ? "A first game" : scenario.title);
  const groups = new Set([...scenarios.filter((each) => each.teaches), ...scenarios].map(group));
  return [
    ...section("Your games", "ul", games.filter((game) => game.result === null).map(gameCard)),
    ...[...groups].flatMap((name) =>
      section(name, "div", scenarios.filter((each) => group(each) === name).map(scenarioCard)),
    ),
    ...section("Finished", "ul", games.filter((game) => game.result !== null).map(gameCard)),
  ];
}

async function show() {
  main.replaceChildren(...(await ask("games").then(sections, (error) => [notice(error)])));
  main.inert = false;
}

// Also on coming back from a board, when a browser may restore the page as it was left.
addEventListener("pageshow", show);
addEventListener("hashchange", show);
