/** The finished games with their totals, and stepping through one of them. */

import { looksOf, table } from "../screens/game.js";
import { goBack, send, sending } from "../state.js";
import { tableaus } from "../table/piles.js";
import { cardPicture } from "../widgets/cards.js";
import { button, node } from "../widgets/nodes.js";
import { avatar, iconButton } from "../widgets/parts.js";

/** @import {State} from "../state.js" */
/** @import {History, PastGame, ReplaySnapshot, Totals, ViewSnapshot, Words} from "../types.js" */

const NEWS_LINES = 30;

/**
 * @param {State} state
 * @param {History} history
 */
export function pastScreen({ words }, { latest, totals }) {
  const games =
    latest.length > 0
      ? node("ul.past-games", {}, ...latest.map((game) => pastGame(game, words)))
      : node("p", {}, words.noPastGames);
  return node(
    "div.screen.past",
    {},
    backBar(words, words.pastGames, ""),
    node(
      "div.columns",
      { attributes: { tabindex: 0 } },
      node("section.panel.stack", {}, node("h2", {}, words.latestGames), games),
      node("section.panel.stack", {}, ...totals.map((each) => totalsTable(each, words))),
    ),
  );
}

/**
 * The table as in a game, and beside it every hand that is known.
 * @param {State} state
 * @param {ReplaySnapshot} replay
 */
export function replayScreen(state, { info, step, steps, view, news }) {
  const { words } = state;
  const layout = state.device.layout === "upright" ? "upright" : "sideways";
  const shown = { view, advice: null };
  const withoutHands = { ...view, seats: view.seats.map((seat) => ({ ...seat, cards: [] })) };
  const [atSeats] = tableaus(state, { view: withoutHands, advice: null });
  /** @type {(way: "back" | "forward", to: number) => import("../widgets/nodes.js").Node} */
  const stepper = (way, to) =>
    button(`.move.${way}`, sending({ do: "step", step: to }), {}, words[way]);
  const slider = node("input.slider", {
    attributes: { type: "range", min: 0, max: steps - 1, "aria-label": words.step },
    value: String(step),
    on: { change: (now, { target }) => send(now, { do: "step", step: target.valueAsNumber }) },
  });
  return node(
    "div.screen.game.replay",
    { is: looksOf(view, layout) },
    backBar(words, info.title, [`${words.step} ${step + 1}/${steps}`, ...view.facts].join(" · ")),
    table(state, shown, layout, atSeats),
    node(
      "div.mine",
      {},
      node("div.open-hands", { attributes: { tabindex: 0 } }, ...openHands(view, words)),
      node(
        "section.news",
        { attributes: { "aria-live": "polite" } },
        ...news
          .slice(-NEWS_LINES)
          .reverse()
          .map((text) => node("p", {}, text)),
      ),
      node("section.controls", {}, stepper("back", step - 1), slider, stepper("forward", step + 1)),
    ),
  );
}

/**
 * @param {ViewSnapshot} view
 * @param {Words} words
 */
function openHands({ seats, pictures }, words) {
  return seats
    .filter((seat) => seat.cards.length > 0)
    .map((seat) =>
      node(
        "div",
        { key: seat.name },
        node("span.owner", {}, avatar(seat), seat.name),
        node("div.spread", {}, ...seat.cards.map((card) => cardPicture(card, { words, pictures }))),
      ),
    );
}

/**
 * @param {Words} words
 * @param {string} title
 * @param {string} about
 */
function backBar(words, title, about) {
  const heading = node("div.heading", {}, node("h1", {}, title), node("p", {}, about));
  return node("header.with-back", {}, iconButton("back", words.back, goBack), heading);
}

/**
 * @param {PastGame} game
 * @param {Words} words
 */
function pastGame({ id, when, title, winners, scores }, words) {
  const results = scores.map(
    ([name, score]) => `${winners.includes(name) ? "★ " : ""}${name} ${score}`,
  );
  return node(
    "li",
    { key: id },
    node(
      "div",
      {},
      node("strong", {}, title),
      node("span.note", {}, ` ${when}`),
      node("p", {}, results.join(" · ")),
    ),
    button(".secondary", sending({ do: "replay", text: id }), {}, words.replay),
  );
}

/**
 * @param {Totals} totals
 * @param {Words} words
 */
function totalsTable({ title, games, players }, words) {
  /** @type {(tag: string, cells: (string | number)[]) => import("../widgets/nodes.js").Node} */
  const row = (tag, cells) => node("tr", {}, ...cells.map((cell) => node(tag, {}, String(cell))));
  return node(
    "table.totals",
    {},
    node("caption", {}, `${title} (${games})`),
    row("th", [words.player, words.played, words.won]),
    ...players.map(({ name, played, won }) => row("td", [name, played, won])),
  );
}
