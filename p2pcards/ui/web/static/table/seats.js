/** The players round the table. */

import { opening } from "../state.js";
import { cardPicture, tint } from "../widgets/cards.js";
import { button, node } from "../widgets/nodes.js";
import { avatar, fitted, fittedName, icon, inColourOf } from "../widgets/parts.js";

/** @import {Layout, State} from "../state.js" */
/** @import {CardView, SeatSnapshot, ViewSnapshot} from "../types.js" */

/** An open hand of no more cards than this is shown in its seat. */
export const FITS_A_SEAT = 2;
const MAX_SLIVERS = 20;
/** With more seats than these, a phone draws them small. */
const MOST_ROOMY = { upright: 3, sideways: 2, round: Number.POSITIVE_INFINITY };
const MOST_IN_A_ROW = 5;
const MOST_CLEAR_OF_CORNERS = 6;

/**
 * The seats, clockwise from this player. A phone leaves out the player's own, if it shows their hand.
 * @param {State} state
 * @param {ViewSnapshot} view
 * @param {Layout} layout
 */
export function seats(state, view, layout) {
  const mine = view.seats.findIndex((seat) => seat.name === view.me);
  const rivals = [...view.seats.slice(mine + 1), ...view.seats.slice(0, Math.max(0, mine))];
  const shown = view.has_hands && layout !== "round" ? rivals : view.seats;
  const isCrowded = shown.length > MOST_ROOMY[layout];
  const is = {
    crowded: isCrowded,
    "at-corners": shown.length > MOST_CLEAR_OF_CORNERS,
    anticlockwise: view.direction < 0,
    "scores-only": !view.has_hands,
  };
  const rows = Math.ceil(shown.length / MOST_IN_A_ROW);
  const style = { "--across": Math.ceil(shown.length / rows) };
  return node("section.seats", { is, style }, ...shown.map((each) => seat(each, view, state)));
}

/**
 * @param {SeatSnapshot} seat
 * @param {ViewSnapshot} view
 */
export function isOnTurn({ name }, { awaited, is_anonymous }) {
  return awaited.length === 1 && awaited[0] === name && !is_anonymous;
}

/**
 * The style that says in which direction a player sits from the middle of a round table. The
 * viewer is at the bottom. `--turn` is how far an arrow is turned that points on clockwise from there.
 * @param {ViewSnapshot} view
 * @param {string} name
 */
export function towards({ seats, me }, name) {
  const placeOf = (/** @type {string | null} */ who) =>
    seats.findIndex((seat) => seat.name === who);
  const turn = (placeOf(name) - Math.max(0, placeOf(me))) / seats.length;
  const angle = 2 * Math.PI * turn;
  return {
    "--x": (-Math.sin(angle)).toFixed(3),
    "--y": Math.cos(angle).toFixed(3),
    "--turn": turn + 0.5,
  };
}

/**
 * @param {SeatSnapshot} seat
 * @param {ViewSnapshot} view
 * @param {State} state
 */
function seat(seat, view, state) {
  const { words } = state;
  const countsCards = view.has_hands && !(view.score_leads || view.has_roles);
  const figure = node("strong.figure", {}, String(countsCards ? seat.cards.length : seat.score));
  const note = seat.away ? words.away : seat.bot && words.bot;
  const remark = seat.tag || (seat.away && note);
  const open = seat.name === view.me ? [] : seat.cards.filter((card) => card.face);
  const showsCards = open.length > 0 && seat.cards.length <= FITS_A_SEAT && !seat.is_laid_out;
  const cards = showsCards ? open.map((card) => cardPicture(card, state)) : [];
  const holding = showsCards
    ? open.map((card) => card.face?.name).join(", ")
    : countsCards && seat.holding;
  const besideFigure = seat.note
    ? fitted(".seat-note", seat.note)
    : countsCards && slivers(seat.cards, seat.name !== view.me && !seat.is_laid_out);
  const facts = [seat.name, holding, seat.points, seat.team, seat.note, seat.tag, note];
  return button(
    ".seat",
    opening("seat", seat.name),
    {
      key: seat.name,
      is: {
        "on-turn": isOnTurn(seat, view),
        away: seat.away,
        "shows-cards": showsCards,
      },
      style: { ...inColourOf(seat), ...towards(view, seat.name) },
      attributes: { "data-is": seat.name },
    },
    node("span.unseen", {}, facts.filter(Boolean).join(", ")),
    node(
      "span.looks",
      { attributes: { "aria-hidden": "true" } },
      node("span.who", {}, avatar(seat), fittedName(seat.name), view.has_hands && icon("arrow")),
      node(
        "span.holding",
        {},
        !view.has_roles && figure,
        showsCards ? node("span.open-cards", {}, ...cards) : besideFigure,
      ),
      (countsCards || seat.team) &&
        fitted(".points", [countsCards && seat.points, seat.team].filter(Boolean).join(" · ")),
      remark && fitted(seat.tag ? ".tag" : ".tag.dull", remark),
    ),
  );
}

/**
 * A quiet strip with a sliver for each card, in the colour that shows.
 * @param {CardView[]} cards
 * @param {boolean} isRivals The player's own cards travel to and from their hand instead.
 */
function slivers(cards, isRivals) {
  const shown = cards.slice(-MAX_SLIVERS).map(({ id, face, back, is_die }) => {
    const side = face ?? back;
    const is = { colourless: side && !side.colour && !side.look, die: is_die };
    const attributes = { "data-card": isRivals && id };
    return node("i", { key: id, is, style: tint(side?.colour), attributes });
  });
  return node("span.slivers", {}, ...shown);
}
