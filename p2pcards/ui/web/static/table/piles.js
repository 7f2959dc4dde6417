/** Piles, as stacks or with every card on show, and those that lie at the seats. */

import { cardPicture, tint } from "../widgets/cards.js";
import { node } from "../widgets/nodes.js";
import { avatar, fittedName } from "../widgets/parts.js";
import { cardButton } from "./hand.js";
import { FITS_A_SEAT, isOnTurn, towards } from "./seats.js";

/** @import {State} from "../state.js" */
/** @import {CardView, PileSnapshot, SeatSnapshot, ViewSnapshot} from "../types.js" */

/** @import {Shown} from "./hand.js" */

/** Of a longer row, only the last cards show. */
const MOST_IN_A_ROW = 26;
/** @type {PileSnapshot} */
const OPEN_ROW = {
  label: "",
  count: 0,
  top: null,
  highlight: null,
  large: false,
  spread: true,
  cards: [],
  played_by: [],
  columns: 0,
  owner: null,
  id: -1,
  gaps: [],
  aside: false,
  move: null,
  refusal: null,
};

/**
 * A pile's cards and its label.
 * @param {State} state
 * @param {Shown} game
 * @param {PileSnapshot} pile
 */
export function pileParts(state, game, pile) {
  return pile.spread ? spread(state, game, pile) : stack(pile, state);
}

/**
 * @param {State} state
 * @param {PileSnapshot[]} piles Those that are aside.
 */
export function asidesTitle({ words }, piles) {
  return piles.length === 1 ? piles[0].label : words.lookUp;
}

/**
 * All that shows of a pile that is aside, in as many rows as that takes.
 * @param {State} state
 * @param {PileSnapshot} pile
 */
export function cardsWithPlayers(state, pile) {
  const cards = pile.spread ? pile.cards : [pile.top].filter((top) => top !== null);
  const places = cards.map((card, place) => {
    const player = isTrick(pile) && pile.played_by[place];
    const caption = player && node("span.played-by", {}, fittedName(player));
    return node("span.place", {}, cardPicture({ ...card, id: -card.id }, state), caption);
  });
  return node("div.spread", {}, ...places);
}

/**
 * How many places a pile has across, and how many down.
 * @param {PileSnapshot} pile
 */
export function shapeOf(pile) {
  if (!pile.spread) return { across: 1, down: 1 };
  const across = pile.columns || Math.max(1, Math.min(MOST_IN_A_ROW, pile.cards.length));
  const places = pile.cards.length + pile.gaps.length;
  return { across, down: pile.columns ? Math.max(1, Math.ceil(places / across)) : 1 };
}

/**
 * Whether each card has the name of its player under it, as in a trick.
 * @param {PileSnapshot} pile
 */
export function namesPlayers(pile) {
  return pile.spread && !(pile.owner || pile.columns) && pile.played_by.some(Boolean);
}

/**
 * Whether a pile is a trick: nobody has played to it twice, so each card can lie before its player.
 * @param {PileSnapshot} pile
 */
export function isTrick(pile) {
  const players = new Set(pile.played_by.filter(Boolean));
  return namesPlayers(pile) && players.size === pile.cards.length;
}

/**
 * Whether cards lie in rows and columns at the seats, as in Golf.
 * @param {ViewSnapshot} view
 */
export function hasGrids({ piles }) {
  return piles.some((pile) => pile.owner && pile.columns > 0);
}

/**
 * The piles at the seats. The rivals' stand side by side, and the player's own above their hand.
 * @param {State} state
 * @param {Shown} game
 */
export function tableaus(state, game) {
  const { seats, me } = game.view;
  const after = seats.findIndex((seat) => seat.name === me) + 1;
  const clockwise = [...seats.slice(after), ...seats.slice(0, after)];
  return [
    tableausOf(
      "section.tableaus",
      state,
      game,
      clockwise.filter((seat) => seat.name !== me),
    ),
    tableausOf(
      "section.tableaus.own",
      state,
      game,
      seats.filter((seat) => seat.name === me),
    ),
  ];
}

/**
 * @param {string} selector
 * @param {State} state
 * @param {Shown} game
 * @param {SeatSnapshot[]} seats
 */
function tableausOf(selector, state, game, seats) {
  const all = seats.map((seat) => ({ seat, piles: pilesAt(seat, game.view) }));
  const shown = all.filter(({ piles }) => piles.length > 0);
  const widths = shown.map(({ piles }) =>
    piles.reduce((sum, pile) => sum + shapeOf(pile).across + 0.3, 0),
  );
  const across = widths.reduce((sum, width) => sum + width, 0);
  const drawn = shown.map(({ seat, piles }) =>
    node(
      "div.tableau",
      { key: seat.name },
      node(
        "span.owner",
        { is: { "on-turn": isOnTurn(seat, game.view) } },
        avatar(seat),
        seat.name,
        seat.away && ` (${state.words.away})`,
      ),
      node(
        "div.seat-piles",
        {},
        ...piles.map((pile) => node("div.seat-pile", {}, ...pileParts(state, game, pile))),
      ),
    ),
  );
  return node(
    selector,
    { style: { "--cards": Math.min(across, Math.max(10, ...widths)) } },
    ...drawn,
  );
}

/**
 * A rival's hand that has been turned up counts as one more pile. Not so in a game of stacks, where
 * all hands may lie open between the rounds. There, a tap on a seat shows its hand.
 * @param {SeatSnapshot} seat
 * @param {ViewSnapshot} view
 */
function pilesAt(seat, view) {
  const piles = view.piles.filter(
    (pile) => pile.owner === seat.name && (pile.count > 0 || pile.columns > 0),
  );
  if (seat.is_laid_out) return [...piles, { ...OPEN_ROW, cards: seat.cards, owner: seat.name }];
  const showsHand = seat.name !== view.me && view.piles.some((pile) => pile.spread);
  const cards = showsHand ? seat.cards.filter((card) => card.face) : [];
  return cards.length > FITS_A_SEAT ? [...piles, { ...OPEN_ROW, cards, owner: seat.name }] : piles;
}

/**
 * @param {PileSnapshot} pile
 * @param {State} state
 */
function stack({ top, highlight, large, label, count }, state) {
  const picture = top ? cardPicture(top, state, highlight) : node("span.card.gap");
  const showsCount = count > 0 && !top?.face && !large;
  return [
    node("span.stack-of-cards", { style: tint(top?.face?.colour ?? highlight) }, picture),
    node("span.label", {}, [label, showsCount && String(count)].filter(Boolean).join(" · ")),
  ];
}

/**
 * @param {State} state
 * @param {Shown} game
 * @param {PileSnapshot} pile
 */
function spread(state, game, pile) {
  const { across, down } = shapeOf(pile);
  const first = Math.max(0, pile.cards.length - across * down);
  /** @type {(CardView | null)[]} */
  const cards = [...pile.cards];
  for (const gap of pile.gaps) cards.splice(gap, 0, null);
  const places = Array.from({ length: across * down }, (_, n) => {
    const card = cards[first + n];
    if (!card) return node("span.card.gap");
    const player = namesPlayers(pile) && pile.played_by[first + n];
    const caption = player && node("span.played-by", {}, fittedName(player));
    const place = cardButton(".place", state, game, card, caption);
    return player ? { ...place, style: towards(game.view, player) } : place;
  });
  return [
    node("span.places", { style: { "--across": across } }, ...places),
    node("span.label", {}, pile.label),
  ];
}
