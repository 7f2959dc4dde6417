/** The middle of the table: the piles, a banner, or the count before a race. */

import { arrange, element, redraw } from "./dom.js";
import { avatar, MOOD_MARKS } from "./parts.js";
import { dress, shapeOf, spread, stack } from "./piles.js";

/** @import {Picking} from "./picking.js" */
/** @import {Banner, Game, Pile, Seat, Words} from "./types.js" */

const COUNT_FROM = 3;
/** More cards than this in the middle go into several rows. */
const MOST_ACROSS = 6;

/** Shows what everyone looks at. */
export class Middle {
  root = element("section", "middle");
  #piles = element("div", "piles");
  #banner = element("div", "banner");
  #count = element("div", "count");
  /** @type {HTMLElement[]} */
  #places = [];
  #words;
  #picking;

  /**
   * @param {Words} words
   * @param {Picking} picking
   */
  constructor(words, picking) {
    this.#words = words;
    this.#picking = picking;
    new ResizeObserver(([{ contentRect }]) => {
      this.root.style.setProperty("--w", `${contentRect.width / 100}px`);
      this.root.style.setProperty("--h", `${contentRect.height / 100}px`);
    }).observe(this.root);
  }

  /** @param {Game} game */
  update(game) {
    const piles = game.piles.filter((pile) => pile.owner === null);
    this.#places = piles.map((_, n) => this.#places[n] ?? element("div", "pile"));
    piles.forEach((pile, n) => {
      this.#places[n].classList.toggle("large", pile.isLarge);
      this.#places[n].classList.toggle("open", Boolean(pile.top?.face) || pile.isSpread);
      this.#places[n].classList.toggle("deep", pile.count > 1);
      this.#places[n].classList.toggle("spread-out", pile.isSpread);
      redraw(this.#places[n], pile, () =>
        pile.isSpread ? spread(pile, this.#words, this.#picking) : stack(pile, this.#words),
      );
      const isPlayedTo = this.#places[n].querySelector(".played-by") !== null;
      this.#places[n].classList.toggle("played-to", isPlayedTo);
      dress(this.#places[n], pile.cards, this.#picking);
      this.#places[n].onclick = pile.isSpread ? null : (tap) => this.#picking.tapPile(pile, tap);
    });
    this.#fit(piles, game.seats.length);
    arrange(this.#piles, this.#places);
    const banner = game.banner;
    if (banner) redraw(this.#banner, banner, () => bannerLines(banner, game.seats));
    arrange(this.root, [game.countIn ? this.#count : banner ? this.#banner : this.#piles]);
  }

  /** @param {number} shareLeft Of the count-in's time. */
  count(shareLeft) {
    const number = String(Math.max(1, Math.ceil(COUNT_FROM * shareLeft)));
    redraw(this.#count, number, () => [element("span", "", number)]);
  }

  /** @param {number} number */
  placeOfPile(number) {
    return this.#places[number]?.firstElementChild?.getBoundingClientRect() ?? null;
  }

  /**
   * Tell the style sheet how many cards have to fit. A trick has room for all from its first card.
   * @param {Pile[]} piles
   * @param {number} players
   */
  #fit(piles, players) {
    const shapes = piles.map(shapeOf);
    const cards = shapes.reduce((sum, shape) => sum + shape.across, 0);
    const hasRow = piles.some((pile) => pile.isSpread && !pile.columns);
    const widest = Math.max(MOST_ACROSS, ...shapes.map((shape) => shape.across));
    const across = Math.max(Math.min(cards, widest), hasRow ? Math.min(players, 5) : 0);
    const down = Math.ceil(cards / widest) * Math.max(1, ...shapes.map((shape) => shape.down));
    this.#piles.classList.toggle("many", cards > 2 || piles.some((pile) => pile.isSpread));
    this.#piles.classList.toggle(
      "with-large",
      piles.some((pile) => pile.isLarge),
    );
    this.#piles.style.setProperty("--cards", String(across));
    this.#piles.style.setProperty("--rows", String(down));
  }
}

/**
 * @param {Banner} banner
 * @param {Seat[]} seats
 */
function bannerLines({ above, word, below, rows, mood }, seats) {
  const marked = mood ? `${MOOD_MARKS[mood]} ${word}` : word;
  const large = word && element("strong", `word ${mood ?? ""}`, marked);
  if (large)
    large.style.setProperty(
      "--letters",
      String(Math.min(20, Math.max(8, marked.length + (mood ? 3 : 0)))),
    );
  const cell = (/** @type {string} */ text, /** @type {number} */ place) => {
    const seat = place === 0 && seats.find(({ name }) => name === text);
    return element("td", /^[+-]?\d/.test(text) ? "number" : "", seat && avatar(seat), text);
  };
  const lines = rows.map((row) => element("tr", "", ...row.map(cell)));
  const table = rows.length > 0 && element("table", "", ...lines);
  const remark = below && element("p", "", below);
  return [element("p", "lead", above), ...(large ? [large, remark, table] : [table, remark])];
}
