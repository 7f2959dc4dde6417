/** The player's own cards, and the button that any card is if it can be tapped. */

import { cardPicture } from "../widgets/cards.js";
import { shake } from "../widgets/motion.js";
import { button, node } from "../widgets/nodes.js";
import { fanOut } from "./fan.js";
import { accepts, moveOnto, moveThatCouldTake, offering, tapCard, waysToPlay } from "./picking.js";

/** @import {State} from "../state.js" */
/** @import {CardView, GameSnapshot} from "../types.js" */
/** @import {Child} from "../widgets/nodes.js" */

/** A card that shows fewer pixels than these does not name its colour. */
const ROOM_FOR_A_WORD = 28;

/** @typedef {Pick<GameSnapshot, "view" | "advice">} Shown A game, or a step of a replay. */

/**
 * @param {State} state
 * @param {GameSnapshot} game
 */
export function hand(state, game) {
  const { view } = game;
  const asDealt = view.seats.find((seat) => seat.name === view.me)?.cards ?? [];
  const cards = [
    ...(state.laptop?.sort === false ? asDealt : view.sorted_hand),
    ...view.loose_cards,
  ];
  const isOffered = cards.map(
    ({ id }) => waysToPlay(view, id).length > 0 || Boolean(moveThatCouldTake(view, [], id)),
  );
  if (cards.some((card) => card.face?.look === "sentence")) return sentences(state, game, cards);
  const fan = fanOut(isOffered, state.handRoom);
  const slots = cards.map((card, place) => {
    const slot = cardButton(".slot", state, game, card);
    const isInTheAir = state.picking.underway.cards.includes(card.id);
    const step = fan.steps[place];
    const group = view.groups.findIndex((ids) => ids.includes(card.id));
    const grouping = { grouped: group >= 0, "other-group": group % 2 === 1 };
    return {
      ...slot,
      children: isInTheAir ? [] : slot.children,
      is: { ...slot.is, ...grouping, squeezed: step < ROOM_FOR_A_WORD },
      style: { "--step": `${step}px` },
    };
  });
  const is = {
    choosing: view.fades_cards,
    empty: cards.length === 0,
    "several-rows": fan.rows > 1,
    overlapping: fan.rows > 1 || Math.min(...fan.steps) < 0.9 * state.handRoom.card,
    cropped: fan.isCropped,
  };
  return node(
    "section.hand",
    {
      is,
      style: { height: `${fan.height}px` },
      attributes: { "aria-label": state.words.hand, tabindex: -1 },
      effect: { when: view.ask, run: showPlayable },
    },
    node(
      "div.fan",
      { style: { width: `${fan.width}px`, "--last-step": `${fan.lastStep}px` } },
      ...slots,
    ),
  );
}

/**
 * The cards that have left the hand with a tap, and wait over it for the table's answer. From here
 * they travel on to their pile, or back if the move is refused.
 * @param {State} state
 * @param {GameSnapshot} game
 */
export function cardsInTheAir(state, { view }) {
  const cards = [...view.sorted_hand, ...view.loose_cards].filter(
    ({ id, face }) => state.picking.underway.cards.includes(id) && face?.look !== "sentence",
  );
  return node("div.in-the-air", {}, ...cards.map((card) => cardPicture(card, state)));
}

/**
 * Cards with sentences cannot overlap, so they are a list.
 * @param {State} state
 * @param {GameSnapshot} game
 * @param {CardView[]} cards
 */
function sentences(state, game, cards) {
  return node(
    "section.hand.sentences",
    {
      is: { choosing: game.view.fades_cards },
      attributes: { "aria-label": state.words.hand, tabindex: 0 },
    },
    ...cards.map((card) => cardButton(".slot", state, game, card)),
  );
}

/**
 * A hand that is too long for its room scrolls, and then starts at a card that can be played.
 * @param {HTMLElement} hand
 */
function showPlayable(hand) {
  if (hand.scrollHeight <= hand.clientHeight + 1) return;
  hand.querySelector(".playable")?.scrollIntoView({ block: "nearest" });
}

/**
 * It shows what a tap on it would do. In the hand, a card that cannot be played still takes the
 * tap, to say why.
 * @param {".slot" | ".place"} classes For a card in the hand, or in a spread pile.
 * @param {State} state
 * @param {Shown} game
 * @param {CardView} card
 * @param {Child} caption
 */
export function cardButton(classes, state, { view, advice }, card, caption = null) {
  const { marked, held } = state.picking;
  const isMarked = marked.includes(card.id);
  const [single] = waysToPlay(view, card.id);
  const several = moveThatCouldTake(view, marked, card.id);
  const onto = moveOnto(state, view, "target_card", card.id);
  const isPlayable = isMarked || Boolean(single ?? several ?? onto);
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
        aimed: onto,
        underway: state.picking.underway.cards.includes(card.id),
        advised: advice?.cards.includes(card.id),
      },
      attributes: {
        "aria-disabled": String(!isPlayable),
        "aria-pressed": several && String(isMarked),
        title: single?.hint,
        disabled: classes === ".place" && !isPlayable,
        ...offering(state, held === null ? move : onto),
      },
    },
    cardPicture(card, state),
    caption,
  );
}
