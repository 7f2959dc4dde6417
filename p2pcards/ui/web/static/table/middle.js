/** The middle of the table: the piles, a banner, or the count before a race. */

import { opening } from "../state.js";
import { fitWords } from "../widgets/fit.js";
import { button, node } from "../widgets/nodes.js";
import { avatar, fitted, MOOD_MARKS } from "../widgets/parts.js";
import { moveOnto, tapPile } from "./picking.js";
import { asidesTitle, isTrick, namesPlayers, pileParts, shapeOf } from "./piles.js";

/** @import {State} from "../state.js" */
/** @import {PileSnapshot, SeatSnapshot, ViewSnapshot, WordedBanner} from "../types.js" */
/** @import {Shown} from "./hand.js" */

const COUNT_FROM = 3;
/** A table of more rows than these takes the room of the seats, on a phone. */
export const FEW_ROWS = 4;
/** More cards than this in the middle go into several rows. */
const MOST_ACROSS = 6;

/**
 * A banner shares the middle with the piles that have cards in them.
 * @param {State} state
 * @param {Shown} game
 */
export function middle(state, game) {
  const { view } = game;
  const inMiddle = view.piles.filter((pile) => pile.owner === null);
  const shown = view.banner ? inMiddle.filter((pile) => pile.count > 0) : inMiddle;
  const stage = node(
    "div.stage",
    { effect: { when: "made", run: reportSize } },
    view.count_in ? count(view, state.raceMs) : piles(state, game, shown),
  );
  const announced = !view.count_in && view.banner;
  return node(
    "section.middle",
    {
      is: {
        "with-banner": announced,
        "with-table": announced && announced.rows.length > 0,
        "with-large": shown.some((pile) => pile.large),
      },
    },
    announced && banner(announced, view.seats),
    (!announced || shown.length > 0) && stage,
  );
}

/**
 * The button that opens a sheet with the piles that are aside, such as the last trick.
 * @param {State} state
 * @param {ViewSnapshot} view
 */
export function asidesButton(state, { aside_piles }) {
  if (aside_piles.length === 0) return null;
  const isEmpty = aside_piles.every(({ count }) => count === 0);
  const options = { is: { empty: isEmpty }, attributes: { disabled: isEmpty } };
  return button(".asides", opening("asides"), options, asidesTitle(state, aside_piles));
}

/**
 * Older phones have no container units, so the style sheet is told a hundredth of the size.
 * @param {HTMLElement} element
 */
function reportSize(element) {
  const report = () => {
    element.style.setProperty("--w", `${element.clientWidth / 100}px`);
    element.style.setProperty("--h", `${element.clientHeight / 100}px`);
    fitWords(element);
  };
  report();
  new ResizeObserver(report).observe(element);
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
 * @param {Shown} game
 * @param {PileSnapshot[]} shown
 */
function piles(state, game, shown) {
  const shapes = shown.map(shapeOf);
  const cards = shapes.reduce((sum, shape) => sum + shape.across, 0);
  const hasSentences = shown.some((pile) => pile.top?.face?.look === "sentence");
  if (hasSentences)
    return node(
      "div.piles.of-sentences",
      {},
      ...shown.filter(({ count }) => count > 0).map((each) => pile(state, game, each)),
    );
  const hasRow = shown.some((pile) => pile.spread && !pile.columns);
  const lines = inLines(shapes);
  const across = Math.max(
    ...lines.map((line) => line.across),
    hasRow ? Math.min(game.view.seats.length, 5) : 0,
  );
  const down = lines.reduce((sum, line) => sum + line.down, 0);
  const is = {
    many: cards > 2 || shown.some((pile) => pile.spread),
    "beside-grid": lines.length < shown.length && shown.some((pile) => pile.columns > 0),
    "with-names": shown.some(namesPlayers),
    square: game.view.has_board && Object.keys(state.pictures).length > 0,
    trick: shown.length === 1 && isTrick(shown[0]),
  };
  const drawn = shown.map((each) => pile(state, game, each));
  const style = { "--cards": across, "--rows": down, "--lines": lines.length };
  return node("div.piles", { is, style }, ...drawn);
}

/**
 * Piles flow like words. This gives the places that each line of them has across and down.
 * @param {{across: number, down: number}[]} shapes
 */
export function inLines(shapes) {
  const widest = Math.max(MOST_ACROSS, ...shapes.map((shape) => shape.across));
  const lines = [{ across: 0, down: 1 }];
  for (const { across, down } of shapes) {
    if (lines[lines.length - 1].across + across > widest) lines.push({ across: 0, down: 1 });
    const line = lines[lines.length - 1];
    line.across += across;
    line.down = Math.max(line.down, down);
  }
  return lines;
}

/**
 * @param {State} state
 * @param {Shown} game
 * @param {PileSnapshot} pile
 */
function pile(state, game, pile) {
  const aimed = moveOnto(state, game.view, "target_pile", pile.id);
  const is = {
    aimed,
    large: pile.large,
    open: pile.top?.face || pile.spread,
    deep: pile.count > 1,
    underway: pile.id === state.picking.underway.pile,
    "spread-out": pile.spread,
  };
  /** @type {import("../widgets/nodes.js").Handler} */
  const click = (now, tap) => tapPile(now, game.view, pile, tap.timeStamp);
  return node(
    "div.pile",
    { is, on: pile.spread && !aimed ? {} : { click } },
    ...pileParts(state, game, pile),
  );
}

/**
 * @param {WordedBanner} banner
 * @param {SeatSnapshot[]} seats
 */
export function banner({ above, word, below, rows, mood }, seats) {
  const marked = mood ? `${MOOD_MARKS[mood]} ${word}` : word;
  const large =
    word &&
    node(
      mood ? `strong.word.${mood}` : "strong.word",
      { key: word },
      word.includes(" ") ? marked : fitted("", marked),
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
    { is: { long: rows.length > FEW_ROWS }, attributes: { tabindex: 0 } },
    node("p.lead", {}, above),
    ...(large ? [large, remark, table] : [table, remark]),
  );
}
