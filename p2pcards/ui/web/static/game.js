/** A game in progress. */

import { Controls } from "./controls.js";
import { element, redraw } from "./dom.js";
import { Hand } from "./hand.js";
import { Header } from "./header.js";
import { Middle } from "./middle.js";
import { glow, placesOfCards, travel, turnAllOver } from "./motion.js";
import { Moves } from "./moves.js";
import { avatar, iconButton } from "./parts.js";
import { Picking } from "./picking.js";
import { QuestionPanel } from "./question.js";
import { Seats } from "./seats.js";
import { play } from "./sound.js";
import { Tableaus } from "./tableaus.js";

/** @import {Sheets} from "./sheets.js" */
/** @import {Table} from "./table.js" */
/** @import {Game, Move} from "./types.js" */

const REMIND_AFTER_MS = 2000;
const NEWS_LINES = 3;
/** A shorter time limit is a pause, and gets no bar. */
const LEAST_LIMIT_SECONDS = 2;

/** From top to bottom: the rivals, the middle, what to do, the hand, and the buttons. */
export class GameScreen {
  #table;
  #sheets;
  #reminder = 0;
  #header;
  #seats;
  #middle;
  #news = element("section", "news");
  #prompt = element("div", "prompt");
  #countdown = element("strong", "countdown");
  #time = element("div", "time");
  #status = element("section", "status", this.#prompt, this.#time);
  #moves;
  #hand;
  #controls;
  #question;
  /** @type {Game | null} */
  #drawn = null;
  #picking;
  #tableaus;
  #isTicking = false;

  /**
   * @param {Table} table
   * @param {Sheets} sheets
   */
  constructor(table, sheets) {
    this.#table = table;
    this.#sheets = sheets;
    this.#header = new Header(table, sheets);
    this.#seats = new Seats((name) => sheets.openSeat(name));
    this.#moves = new Moves(table, () => this.update());
    this.#picking = new Picking(table, this.#moves, () => this.update());
    this.#middle = new Middle(table.words, this.#picking);
    this.#tableaus = new Tableaus(table.words, this.#picking);
    this.#hand = new Hand(table.words, this.#picking);
    this.#controls = new Controls(table, this.#moves, this.#picking);
    this.#question = new QuestionPanel(table);
    this.#news.setAttribute("aria-live", "polite");
    this.#prompt.setAttribute("aria-live", "assertive");
    const top = [this.#header.root, this.#seats.root, this.#tableaus.theirs, this.#middle.root];
    const cards = element("div", "own-cards", this.#tableaus.mine, this.#hand.root);
    const mine = [this.#status, cards, this.#controls.root];
    this.root = element("div", "screen game", ...top, this.#news, ...mine, this.#question.root);
  }

  update() {
    const game = this.#table.game;
    if (!game || game.outcome) return;
    const before = this.#drawn;
    const places = before && before !== game ? placesOfCards(this.root) : null;
    const source = before && places ? this.#shrunkenPile(before, game) : null;
    this.#drawn = game;
    if (this.#moves.update(game)) this.#picking.reset();
    this.#draw(game);
    if (before && places) this.#showChange(before, game, places, source);
    if (!this.#isTicking) this.#tickSoon();
  }

  /** @param {Game} game */
  #draw(game) {
    const hasHands = game.hasHands;
    const lines = this.#table.lines.filter((line) => line.kind !== "chat").slice(-NEWS_LINES);
    this.root.classList.toggle("dark", game.dark);
    this.root.classList.toggle("no-hands", !hasHands);
    this.root.classList.toggle("typing", game.typing);
    this.root.classList.toggle("watching", game.me === null);
    this.#header.update(game.title, game.facts);
    this.#seats.update(game, hasHands);
    this.#middle.update(game);
    this.#tableaus.update(game);
    const tableaus = [this.#tableaus.theirs, this.#tableaus.mine];
    this.root.classList.toggle(
      "with-tableaus",
      tableaus.some((each) => each.hasChildNodes()),
    );
    this.root.classList.toggle(
      "with-form",
      game.moves.some((move) => move.fields.length > 0),
    );
    redraw(this.#news, lines, () => lines.map((line) => element("p", line.kind, line.text)));
    this.#drawStatus(game, hasHands);
    this.#hand.update(game);
    this.#controls.update(game, this.#needButtons(game));
    this.#question.update(game.question);
  }

  /**
   * The moves that no tap on a card makes, and those of a card that is held or marked alone.
   * @param {Game} game
   * @returns {Move[]}
   */
  #needButtons(game) {
    const { held, marked } = this.#picking;
    if (held !== null) return game.moves.filter((move) => move.card?.id === held);
    const tappable = [...game.hand, ...game.piles.flatMap((pile) => pile.cards)];
    const ids = new Set(tappable.map((card) => card.id));
    if (marked.length === 1) ids.delete(marked[0]);
    return game.moves.filter(
      (move) => !(move.isCall || move.takesText || (move.card && ids.has(move.card.id))),
    );
  }

  /**
   * @param {Game} game
   * @param {boolean} hasHands
   */
  #drawStatus(game, hasHands) {
    const { call, text } = game.status;
    const me = hasHands && game.seats.find((seat) => seat.name === game.me);
    this.#status.classList.toggle("mine", call !== "");
    const summary = game.summary && element("small", "", game.summary);
    const advice = game.advice && element("span", "advice", game.advice.text);
    const askForHint = () => this.#table.send({ do: "hint" });
    const mayAsk = game.mayAskForHint && !advice;
    const lead = game.opensAt === null ? call && element("strong", "", call) : this.#countdown;
    redraw(this.#prompt, [call, text, me, game.summary, game.advice, mayAsk, game.opensAt], () => [
      element("p", "", lead, text, summary, advice),
      mayAsk && iconButton("hint", this.#table.words.hint, askForHint),
      me && element("span", "me", me.tag && element("span", "tag", me.tag), avatar(me), me.points),
    ]);
  }

  /**
   * @param {Game} before
   * @param {Game} game
   * @param {import("./motion.js").Places} places
   * @param {DOMRect | null} source
   */
  #showChange(before, game, places, source) {
    const isMyMove = game.status.call !== "" && before.status.call === "";
    if (game.countIn || (isMyMove && game.isRace)) this.#sheets.close();
    if (game.status.call === "") clearTimeout(this.#reminder);
    if (isMyMove && !game.isRace) {
      play("turn");
      // A silenced iPhone neither sounds nor buzzes.
      this.#reminder = setTimeout(() => glow(this.root), REMIND_AFTER_MS);
    }
    if (game.isRace) return; // a card in flight would be read late
    if (game.dark !== before.dark) turnAllOver(this.root);
    else travel(this.root, places, source);
  }

  /**
   * @param {Game} before
   * @param {Game} game
   */
  #shrunkenPile(before, game) {
    const [then, now] = [before, game].map(({ piles }) => piles.filter(({ owner }) => !owner));
    const number = now.findIndex((pile, n) => pile.count < (then[n]?.count ?? 0));
    return number < 0 ? null : this.#middle.placeOfPile(number);
  }

  #tickSoon() {
    this.#isTicking = true;
    requestAnimationFrame(() => this.#tick());
  }

  /** Draws the time, or the progress of a deal. It goes on for as long as there is a limit. */
  #tick() {
    const game = this.#drawn;
    this.#isTicking = false;
    if (!(game && this.root.isConnected)) return;
    const { limit, countIn, status } = game;
    const left = limit ? Math.max(0, 1 - this.#table.clock.read().ms / 1000 / limit) : null;
    const isWorthShowing = limit !== null && limit >= LEAST_LIMIT_SECONDS && !countIn;
    const share = status.progress ?? (isWorthShowing ? left : null);
    this.#time.style.transform = `scaleX(${share ?? 0})`;
    if (countIn) this.#middle.count(left ?? 0);
    if (game.opensAt !== null) {
      const seconds = Math.ceil((game.opensAt - this.#table.clock.read().ms) / 1000);
      this.#countdown.textContent = String(Math.max(1, seconds));
    }
    if (left || game.opensAt !== null) {
      this.#isTicking = true;
      setTimeout(() => this.#tickSoon(), countIn ? 30 : 100);
    }
  }
}
