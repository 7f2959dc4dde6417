/** The player's own cards, and the button that any card is if it can be tapped. */

import { cardName, cardPicture } from "../widgets/cards.js";
import { shake } from "../widgets/motion.js";
import { button, node } from "../widgets/nodes.js";
import { accepts, moveThatCouldTake, offering, tapCard, waysToPlay } from "./picking.js";

/** @import {State} from "../state.js" */
/** @import {CardView, GameSnapshot} from "../types.js" */
/** @import {Child} from "../widgets/nodes.js" */

/** Of each card, at least so much shows for a finger to land on. */
const LEAST_STEP_PX = 44;
const MOST_ROWS = 3;

/**
 * One row, or more if the cards would be too close. Only a hand too long for those scrolls.
 * @param {State} state
 * @param {GameSnapshot} game
 */
export function hand(state, game) {
  const { handWidth, cardWidth, isShort } = state.device;
  const cards = [...game.view.sorted_hand, ...game.view.loose_cards];
  const fitting = Math.max(1, Math.floor((handWidth - 40) / LEAST_STEP_PX));
  const rows = isShort ? 1 : Math.max(1, Math.min(MOST_ROWS, Math.ceil(cards.length / fitting)));
  const columns = Math.max(1, Math.ceil(cards.length / rows));
  const is = {
    choosing: game.view.fades_cards,
    empty: cards.length === 0,
    "several-rows": rows > 1,
    overlapping: rows > 1 || 0.85 * cardWidth * columns > handWidth,
  };
  const slots = cards.map((card) => cardButton(".slot", state, game, card));
  return node(
    "section.hand",
    { is, attributes: { "aria-label": state.words.hand } },
    node("div.hand-grid", { style: { "--columns": columns } }, ...slots),
  );
}

/**
 * It shows what a tap on it would do. In the hand, a card that cannot be played still takes the
 * tap, to say why.
 * @param {".slot" | ".place"} classes For a card in the hand, or in a spread pile.
 * @param {State} state
 * @param {GameSnapshot} game
 * @param {CardView} card
 * @param {Child} caption
 */
export function cardButton(classes, state, { view, advice }, card, caption = null) {
  const { marked, held } = state.picking;
  const isMarked = marked.includes(card.id);
  const [single] = waysToPlay(view, card.id);
  const several = moveThatCouldTake(view, marked, card.id);
  const isPlayable = isMarked || Boolean(single ?? several);
  const isStillNeeded = !(isMarked || view.moves.some((move) => accepts(move, marked)));
  const move = several ? (isStillNeeded ? several : undefined) : single;
  return button(
    classes,
    (now, tap) => tapCard(now, view, card.id, tap.timeStamp) || shake(tap.currentTarget),
    {
      key: card.id,
      is: {
        playable: isPlayable,
        markable: several && !isMarked,
        held: isMarked || card.id === held,
        marked: isMarked,
        advised: advice?.cards.includes(card.id),
      },
      attributes: {
        "aria-label": cardName(card, state.words),
        "aria-disabled": String(!isPlayable),
        "aria-pressed": several && String(isMarked),
        title: single?.hint,
        disabled: classes === ".place" && !isPlayable,
        ...offering(state, card.id === held ? undefined : move),
      },
    },
    cardPicture(card, state.words),
    caption,
  );
}
