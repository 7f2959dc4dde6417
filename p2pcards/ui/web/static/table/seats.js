/** The players round the table. */

import { opening } from "../state.js";
import { tint } from "../widgets/cards.js";
import { button, node } from "../widgets/nodes.js";
import { avatar, icon, inColourOf } from "../widgets/parts.js";

/** @import {State} from "../state.js" */
/** @import {CardView, SeatSnapshot, ViewSnapshot, Words} from "../types.js" */

const MAX_SLIVERS = 20;
const MAX_ROOMY = 4;

/**
 * The rivals, clockwise from this player. In a game without hands, this player is among them.
 * @param {State} state
 * @param {ViewSnapshot} view
 */
export function seats({ words }, view) {
  const mine = view.seats.findIndex((seat) => seat.name === view.me);
  const rivals = [...view.seats.slice(mine + 1), ...view.seats.slice(0, Math.max(0, mine))];
  const shown = view.has_hands ? rivals : view.seats;
  const is = {
    crowded: shown.length > MAX_ROOMY,
    anticlockwise: view.direction < 0,
    "scores-only": !view.has_hands,
    tight: shown.length > 3,
  };
  const drawn = shown.flatMap((each, place) => [
    view.has_hands && place > 0 && icon("arrow"),
    seat(each, view, words),
  ]);
  return node("section.seats", { is }, ...drawn);
}

/**
 * @param {SeatSnapshot} seat
 * @param {ViewSnapshot} view
 * @param {Words} words
 */
function seat(seat, view, words) {
  const countsCards = view.has_hands && !view.score_leads;
  const figure = node("strong.figure", {}, String(countsCards ? seat.cards.length : seat.score));
  const note = seat.away ? words.away : seat.bot && words.bot;
  const remark = seat.tag || (seat.away && note);
  const facts = [seat.name, countsCards && seat.holding, seat.points, seat.team, seat.tag, note];
  return button(
    ".seat",
    opening("seat", seat.name),
    {
      key: seat.name,
      is: {
        "on-turn": view.awaited.length === 1 && view.awaited[0] === seat.name,
        away: seat.away,
      },
      style: inColourOf(seat),
      attributes: { "aria-label": facts.filter(Boolean).join(", ") },
    },
    node("span.who", {}, avatar(seat), node("span.name", {}, seat.name)),
    node("span.holding", {}, figure, countsCards && slivers(seat.cards)),
    countsCards && node("span.points", {}, seat.points),
    seat.team && node("span.team", {}, seat.team),
    remark && node("span.tag", { is: { dull: !seat.tag } }, remark),
  );
}

/**
 * A quiet strip with a sliver for each card, in the colour that shows.
 * @param {CardView[]} cards
 */
function slivers(cards) {
  const shown = cards.slice(-MAX_SLIVERS).map(({ id, face, back }) => {
    const side = face ?? back;
    const is = { colourless: side && !side.colour };
    return node("i", { key: id, is, style: tint(side?.colour), attributes: { "data-card": id } });
  });
  return node("span.slivers", {}, ...shown);
}
