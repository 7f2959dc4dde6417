/** Which moves can be made right now, and making them. */

/** @import {Table} from "./table.js" */
/** @import {Details, Game, Move} from "./types.js" */

/** New moves are dead for this long if others were just there, so that a late tap does nothing. */
const GUARD_MS = 350;
/** If a move that was sent has not shown by then, it is offered again. */
const SENDING_MS = 1500;

/** The moves on offer, less those that a tap must not reach yet. Races are never held back. */
export class Moves {
  #table;
  #onChange;
  #meaning = "";
  #hadMovesAt = Number.NEGATIVE_INFINITY;
  #guardedUntil = 0;
  #sendingUntil = 0;
  /** @type {Move[]} */
  all = [];

  /**
   * @param {Table} table
   * @param {() => void} onChange
   */
  constructor(table, onChange) {
    this.#table = table;
    this.#onChange = onChange;
  }

  /**
   * Returns whether they mean something else than before.
   * @param {Game} game
   */
  update(game) {
    const now = performance.now();
    const meaning = JSON.stringify([
      game.ask,
      game.moves.filter(isOrdinary).map((move) => move.id),
    ]);
    if (this.all.some(isOrdinary)) this.#hadMovesAt = now;
    this.all = game.moves;
    if (meaning === this.#meaning) return false;
    this.#meaning = meaning;
    this.#sendingUntil = 0;
    this.#guardedUntil = game.isRace ? 0 : this.#hadMovesAt + GUARD_MS;
    if (now < this.#guardedUntil) setTimeout(this.#onChange, this.#guardedUntil - now + 1);
    return true;
  }

  /** @param {Move} move */
  isLive(move) {
    if (this.#table.lostSince !== null) return false;
    const now = performance.now();
    return (
      move.isCall || (now >= this.#sendingUntil && (move.isAside || now >= this.#guardedUntil))
    );
  }

  /**
   * Mark an element as one that makes a move, or as one that does not just now.
   * @param {HTMLElement} target
   * @param {Move | undefined} move
   */
  mark(target, move) {
    if (move && this.isLive(move)) target.dataset.offer = move.id;
    else delete target.dataset.offer;
    target.toggleAttribute(
      "data-race",
      Boolean(move && (move.isCall || (move.isAside && move.card))),
    );
  }

  /**
   * @param {Move} move
   * @param {Event} tap
   * @param {Details} details
   */
  async make(move, tap, details = {}) {
    if (!this.isLive(move)) return;
    const sent = this.#table.send({ do: "make-move", name: move.id, ...details }, tap.timeStamp);
    this.#sendingUntil = performance.now() + SENDING_MS;
    setTimeout(this.#onChange, SENDING_MS + 1);
    this.#onChange();
    if (!(await sent)) {
      this.#sendingUntil = 0;
      this.#onChange();
    }
  }
}

/** @param {Move} move */
function isOrdinary(move) {
  return !move.isCall;
}
