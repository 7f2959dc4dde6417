/** The middle of the table: the piles, a banner, or the count before a race. */

import { node } from "../widgets/nodes.js";
import { avatar, MOOD_MARKS } from "../widgets/parts.js";
import { tapPile } from "./picking.js";
import { namesPlayers, pileParts, shapeOf } from "./piles.js";

/** @import {State} from "../state.js" */
/** @import {GameSnapshot, PileSnapshot, SeatSnapshot, ViewSnapshot, WordedBanner} from "../types.js" */

const COUNT_FROM = 3;
/** More cards than this in the middle go into several rows. */
const MOST_ACROSS = 6;

/**
 * @param {State} state
 * @param {GameSnapshot} game
 */
export function middle(state, game) {
  const { view } = game;
  const instead = view.count_in
    ? count(view, state.raceMs)
    : view.banner && banner(view.banner, view.seats);
  return node(
    "section.middle",
    { effect: { when: "made", run: reportSize } },
    instead || piles(state, game),
  );
}

/**
 * Older phones have no container units, so the style sheet is told a hundredth of the size.
 * @param {HTMLElement} element
 */
function reportSize(element) {
  new ResizeObserver(([{ contentRect }]) => {
    element.style.setProperty("--w", `${contentRect.width / 100}px`);
    element.style.setProperty("--h", `${contentRect.height / 100}px`);
  }).observe(element);
}

/**
 * @param {ViewSnapshot} view
 * @param {number} raceMs
 */
function count({ limit }, raceMs) {
  const shareLeft = limit ? 1 - raceMs / 1000 / limit : 0;
  const number = Math.max(1, Math.ceil(COUNT_FROM * shareLeft));
  return node("div.count", {}, node("span", { key: number }, String(number)));
}

/**
 * The style sheet is told how many cards have to fit. A trick has room for all from its first card.
 * @param {State} state
 * @param {GameSnapshot} game
 */
function piles(state, game) {
  const shown = game.view.piles.filter((pile) => pile.owner === null);
  const shapes = shown.map(shapeOf);
  const cards = shapes.reduce((sum, shape) => sum + shape.across, 0);
  const hasRow = shown.some((pile) => pile.spread && !pile.columns);
  const widest = Math.max(MOST_ACROSS, ...shapes.map((shape) => shape.across));
  const across = Math.max(
    Math.min(cards, widest),
    hasRow ? Math.min(game.view.seats.length, 5) : 0,
  );
  const down = Math.ceil(cards / widest) * Math.max(1, ...shapes.map((shape) => shape.down));
  const is = {
    many: cards > 2 || shown.some((pile) => pile.spread),
    "with-large": shown.some((pile) => pile.large),
  };
  const drawn = shown.map((each) => pile(state, game, each));
  return node("div.piles", { is, style: { "--cards": across, "--rows": down } }, ...drawn);
}

/**
 * @param {State} state
 * @param {GameSnapshot} game
 * @param {PileSnapshot} pile
 */
function pile(state, game, pile) {
  const is = {
    large: pile.large,
    open: pile.top?.face || pile.spread,
    deep: pile.count > 1,
    "spread-out": pile.spread,
    "played-to": namesPlayers(pile),
  };
  /** @type {import("../widgets/nodes.js").Handler} */
  const click = (now, tap) => tapPile(now, game.view, pile, tap.timeStamp);
  return node(
    "div.pile",
    { is, on: pile.spread ? {} : { click } },
    ...pileParts(state, game, pile),
  );
}

/**
 * @param {WordedBanner} banner
 * @param {SeatSnapshot[]} seats
 */
function banner({ above, word, below, rows, mood }, seats) {
  const marked = mood ? `${MOOD_MARKS[mood]} ${word}` : word;
  const letters = Math.min(20, Math.max(8, marked.length + (mood ? 3 : 0)));
  const large =
    word &&
    node(
      mood ? `strong.word.${mood}` : "strong.word",
      { key: word, style: { "--letters": letters } },
      marked,
    );
  const cell = (/** @type {string} */ text, /** @type {number} */ place) => {
    const seat = place === 0 && seats.find(({ name }) => name === text);
    return node("td", { is: { number: /^[+-]?\d/.test(text) } }, seat && avatar(seat), text);
  };
  const table =
    rows.length > 0 && node("table", {}, ...rows.map((row) => node("tr", {}, ...row.map(cell))));
  const remark = below && node("p", {}, below);
  return node(
    "div.banner",
    {},
    node("p.lead", {}, above),
    ...(large ? [large, remark, table] : [table, remark]),
  );
}
