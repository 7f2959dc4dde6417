/**
 * Picking cards and making moves: which moves a tap may reach, and what a tap on a card does.
 *
 * The snapshot has decided what is legal. This only keeps what the person has picked so far, and
 * stops taps that come too late to have been meant. Cards are named by their ids.
 */

import { nothingUnderway, send, toast } from "../state.js";

/** @import {State} from "../state.js" */
/** @import {GameSnapshot, MakeMove, MoveSnapshot, PileSnapshot, ViewSnapshot} from "../types.js" */

/** New moves are dead for this long if others were just there, so that a late tap does nothing. */
const GUARD_MS = 350;
/** If a move that was sent has not shown by then, it is offered again. */
const SENDING_MS = 1500;

/**
 * Bring the picking into line with a snapshot. Cards that were sent and are still there come back.
 * @param {State} state
 * @param {GameSnapshot} game
 */
export function followMoves(state, game) {
  followOffer(state, game);
  const { picking, now } = state;
  if (!game.sending && now >= picking.sendingUntil) picking.underway = nothingUnderway();
}

/**
 * Forget what was picked, if other moves are on offer now. A race is never held back.
 * @param {State} state
 * @param {GameSnapshot} game
 */
function followOffer({ picking, now }, { id, view }) {
  const ordinary = view.moves.filter((move) => !move.is_call);
  const meaning = JSON.stringify([id, view.ask, ordinary.map((move) => move.id)]);
  if (picking.hasMoves) picking.hadMovesAt = now;
  picking.hasMoves = ordinary.length > 0;
  if (meaning === picking.meaning) return;
  const guardedUntil = view.is_race ? 0 : picking.hadMovesAt + GUARD_MS;
  // Cards that have been passed stay in the hand until all have chosen, and so stay marked.
  const marked = view.ask === picking.ask && !picking.hasMoves ? picking.marked : [];
  // In a free-for-all, a rival's move does not take the card out of the player's fingers.
  const isStillHeld =
    view.is_free_for_all && picking.held !== null && waysToPlay(view, picking.held).length > 0;
  Object.assign(picking, {
    meaning,
    ask: view.ask,
    held: isStillHeld ? picking.held : null,
    marked,
    sendingUntil: 0,
    guardedUntil,
  });
}

/**
 * Whether a tap may make a move now.
 * @param {State} state
 * @param {MoveSnapshot} move
 */
export function isLive({ lostSince, picking, now }, move) {
  const isUnguarded = move.is_aside || now >= picking.guardedUntil;
  return lostSince === null && (move.is_call || (now >= picking.sendingUntil && isUnguarded));
}

/**
 * The attributes that tell the tap guard what move a button makes, if any.
 * @param {State} state
 * @param {MoveSnapshot | undefined} move
 */
export function offering(state, move) {
  return {
    "data-offer": move && isLive(state, move) && move.id,
    "data-race": Boolean(move && (move.is_call || (move.is_aside && move.card))),
  };
}

/**
 * @param {State} state
 * @param {MoveSnapshot} move
 * @param {number} tappedAt
 * @param {Pick<MakeMove, "text" | "cards" | "amount" | "fields">} details
 */
export function makeMove(state, move, tappedAt, details = {}) {
  const view = state.table?.game?.view;
  if (!(view && isLive(state, move))) return;
  send(state, { do: "make-move", move: move.id, ask: view.ask, ...details }, tappedAt);
  state.picking.sendingUntil = state.now + SENDING_MS;
  if (view.is_free_for_all) state.picking.held = null;
  // An answer to a poll stays where it is until all have answered.
  if (move.is_call || view.is_poll) return;
  const cards = move.card ? [move.card.id] : (details.cards ?? []);
  const pile = view.piles.find((each) => each.move === move.id && each.id !== move.target_pile);
  state.picking.underway = { cards, pile: pile?.id };
}

/**
 * Mark the card, play it, or hold it up if a button has to say how. Returns false if the tap is
 * refused.
 * @param {State} state
 * @param {ViewSnapshot} view
 * @param {number} card
 * @param {number} tappedAt
 */
export function tapCard(state, view, card, tappedAt) {
  const { picking } = state;
  const ways = waysToPlay(view, card);
  const onto = moveOnto(state, view, "target_card", card);
  if (onto) {
    makeMove(state, onto, tappedAt);
  } else if (picking.marked.includes(card) && picking.hasMoves) {
    picking.marked = picking.marked.filter((each) => each !== card);
  } else if (moveThatCouldTake(view, picking.marked, card)) {
    picking.marked = [...picking.marked, card];
  } else if (ways.length === 1 && !view.confirms_cards) {
    makeMove(state, ways[0], tappedAt);
  } else if (ways.length === 0) {
    toast(state, view.card_refusal ?? "");
    return false;
  } else if (isLive(state, ways[0])) {
    picking.held = picking.held === card ? null : card;
  }
  return true;
}

/**
 * @param {State} state
 * @param {ViewSnapshot} view
 * @param {PileSnapshot} pile
 * @param {number} tappedAt
 */
export function tapPile(state, view, pile, tappedAt) {
  const onto = moveOnto(state, view, "target_pile", pile.id);
  const move = onto ?? view.moves.find(({ id }) => id === pile.move);
  if (move) makeMove(state, move, tappedAt);
  else if (pile.refusal) toast(state, pile.refusal);
}

/**
 * The move that takes the held card to a target, if there is just one.
 * @param {State} state
 * @param {ViewSnapshot} view
 * @param {"target_card" | "target_pile"} kind
 * @param {number} id
 */
export function moveOnto(state, view, kind, id) {
  const ways = waysOfHeld(state, view).filter((move) => move[kind] === id);
  return ways.length === 1 ? ways[0] : undefined;
}

/**
 * @param {State} state
 * @param {ViewSnapshot} view
 */
function waysOfHeld({ picking: { held } }, view) {
  return held === null ? [] : waysToPlay(view, held).filter((move) => move.card);
}

/**
 * The moves to make buttons of: those that no tap on a card makes, or those of the card that is
 * held.
 * @param {State} state
 * @param {ViewSnapshot} view
 */
export function movesForButtons(state, view) {
  const { held, marked } = state.picking;
  if (held !== null) {
    const isTapped = (/** @type {MoveSnapshot} */ move) =>
      move.is_on_target && moveOnto(state, view, "target_card", move.target_card ?? -1) === move;
    return waysToPlay(view, held).filter((move) => !isTapped(move));
  }
  // A tap on a card that is marked takes the mark away, so a move with that card alone needs a
  // button.
  const alone = marked.length === 1 ? marked[0] : null;
  const isOnCard = (/** @type {MoveSnapshot} */ move) =>
    move.card ? move.is_on_card && move.card.id !== alone : move.is_on_target;
  const listed = view.moves.filter((move) => !(move.is_call || move.takes_text || isOnCard(move)));
  return listed.sort((one, other) => Number(isLastResort(one)) - Number(isLastResort(other)));
}

/**
 * Drawing and passing go last, so that the other buttons keep their places from ask to ask.
 * @param {MoveSnapshot} move
 */
function isLastResort({ role }) {
  return role === "draw" || role === "pass";
}

/**
 * The moves that begin with a tap on this card: it is their one card, or all that they aim at.
 * @param {ViewSnapshot} view
 * @param {number} card
 */
export function waysToPlay(view, card) {
  return view.moves.filter((move) =>
    move.card ? move.card.id === card : move.is_on_target && move.target_card === card,
  );
}

/**
 * A move of several cards that the marked ones could still make with this one.
 * @param {ViewSnapshot} view
 * @param {number[]} marked
 * @param {number} card
 */
export function moveThatCouldTake(view, marked, card) {
  const cards = [...new Set([...marked, card])];
  return view.moves.find((move) => countsFor(move, cards).some((count) => cards.length <= count));
}

/**
 * Whether these cards make a move of several.
 * @param {MoveSnapshot} move
 * @param {number[]} cards
 */
export function accepts(move, cards) {
  return countsFor(move, cards).includes(cards.length);
}

/**
 * How many cards a move takes, in each of its selections that holds all of these.
 * @param {MoveSnapshot} move
 * @param {number[]} cards
 */
function countsFor(move, cards) {
  const fitting = move.selections.filter((way) => cards.every((card) => way.cards.includes(card)));
  return fitting.flatMap((way) => way.counts);
}
