/** Everything under the hand: a button for each move that is not a tap on a card, and the calls. */

import { send } from "../state.js";
import { cardPicture, tint } from "../widgets/cards.js";
import { button, node } from "../widgets/nodes.js";
import { fitted, MOOD_MARKS } from "../widgets/parts.js";
import { amountEntries, answerBox, formEntry } from "./entries.js";
import { accepts, makeMove, movesForButtons, offering } from "./picking.js";

/** @import {State} from "../state.js" */
/** @import {Call, GameSnapshot, MoveSnapshot, ViewSnapshot} from "../types.js" */
/** @import {Child, Handler, Options} from "../widgets/nodes.js" */

const MOST_IN_A_ROW = 4;

/**
 * @param {State} state
 * @param {GameSnapshot} game
 */
export function controls(state, game) {
  const listed = movesForButtons(state, game.view);
  const plain = listed.filter((move) => !move.amount && move.fields.length === 0);
  const amounts = listed.filter((move) => move.amount);
  const forms = listed.filter((move) => move.fields.length > 0);
  const entries = [
    ...amountEntries(state, amounts),
    ...forms.map((move) => formEntry(state, game, move)),
  ];
  const hasBuzzer = plain.some(({ role }) => role === "shout");
  // The shout goes last, under the thumb. A call that has a button of its own is left out.
  const calls = game.calls
    .filter((call) => !plain.some(({ role }) => role === call.role))
    .reverse();
  const verb = sharedVerb(plain);
  return node(
    "section.controls",
    {
      is: {
        "with-shout": hasBuzzer || calls.some(({ role }) => role === "shout"),
        "with-entry": entries.length > 0,
        "with-choices": amounts.some((move) => move.choice !== null),
      },
      on: { click: raiseKeyboard, mousedown: keepKeyboard },
    },
    verb && node("p.verb", {}, verb),
    node(
      "div.buttons",
      {
        is: {
          many: plain.length > 2,
          grid: plain.length > MOST_IN_A_ROW,
          "with-buzzer": hasBuzzer,
        },
      },
      ...plain.map((move) => moveButton(state, game.view, move, plain)),
      state.picking.held !== null && putBackButton(state),
    ),
    node("div.calls", {}, ...calls.map((call) => callButton(state, game, call))),
    ...entries,
    answerBox(state, game.view),
  );
}

/**
 * A move is called off until it is whole. Another tap on the held card does the same.
 * @param {State} state
 */
function putBackButton({ words }) {
  /** @type {Handler} */
  const putBack = ({ picking }) => {
    picking.held = null;
  };
  const attributes = { "aria-label": words.putBack, title: words.putBack };
  return button(".move.put-back", putBack, { key: "put-back", attributes }, "✕");
}

/**
 * If all the choices among some moves begin alike, that stands once above their buttons.
 * @param {MoveSnapshot[]} moves
 */
function sharedVerb(moves) {
  const verbs = moves.flatMap(({ verb }) => verb ?? []);
  return verbs.length > 1 && new Set(verbs).size === 1 ? verbs[0] : null;
}

/**
 * @param {State} state
 * @param {ViewSnapshot} view
 * @param {MoveSnapshot} move
 * @param {MoveSnapshot[]} all The moves that have such a button.
 */
function moveButton(state, view, move, all) {
  const { marked } = state.picking;
  const isReady = !move.count || accepts(move, marked);
  const label = (sharedVerb(all) && move.choice) || move.label;
  const isVote =
    all.some(({ role }) => role === "yes") && (move.role === "yes" || move.role === "no");
  const mark = move.role === "yes" ? MOOD_MARKS.good : MOOD_MARKS.bad;
  const isOnShow = move.is_on_card || view.piles.some((pile) => pile.top?.id === move.card?.id);
  const isOneOfMany = state.picking.held !== null && move.choice !== null; // all have one hint
  const hint = isReady ? !isOneOfMany && move.hint : move.how_many;
  return tappable(
    move.role ? `.move.${move.role}` : ".move",
    move.role === "shout",
    (now, tap) => makeMove(now, move, tap.timeStamp, move.count ? { cards: marked } : {}),
    {
      key: move.id,
      is: { vote: isVote, aside: move.is_aside, go: move.count && isReady, coloured: move.colour },
      style: tint(move.colour),
      attributes: { disabled: !isReady, ...offering(state, isReady ? move : undefined) },
    },
    move.card && !move.choice && !isOnShow && cardPicture({ ...move.card, id: -1 }, state),
    all.length > MOST_IN_A_ROW && move.choice
      ? fitted("", label)
      : node("strong", {}, isVote ? `${mark} ${label}` : label),
    hint && node("small", {}, hint),
  );
}

/**
 * @param {State} state
 * @param {GameSnapshot} game
 * @param {Call} call
 */
function callButton(state, { view, advice }, call) {
  const move = call.is_locked ? undefined : view.moves.find(({ id }) => id === call.move);
  return tappable(
    `.call.${call.role}`,
    true,
    (now, tap) => send(now, call.command, tap.timeStamp),
    {
      is: { advised: call.move !== null && call.move === advice?.move },
      attributes: { "data-is": call.role, ...offering(state, move) },
    },
    call.is_locked ? state.words.locked : call.label,
  );
}

/**
 * A button. In a race it counts when the finger lands, as a key does, and not when it lifts.
 * @param {string} classes
 * @param {boolean} isRace
 * @param {Handler} onTap
 * @param {Options} options
 * @param {Child[]} children
 */
function tappable(classes, isRace, onTap, options, ...children) {
  /** @type {Handler} */
  const pointerdown = (state, tap) => {
    state.hasTapCounted = isRace;
    if (isRace) onTap(state, tap);
  };
  /** @type {Handler} */
  const click = (state, tap) => {
    const isByKeyboard = tap.detail === 0;
    if (isByKeyboard || !state.hasTapCounted) onTap(state, tap);
    state.hasTapCounted = false;
  };
  return button(classes, click, { ...options, on: { pointerdown } }, ...children);
}

/**
 * An iPhone shows its keyboard only for a focus that comes with a tap. Any tap down here will do,
 * such as the one that flips the card.
 * @type {Handler}
 */
function raiseKeyboard(state, tap) {
  const box = tap.currentTarget.querySelector(".answer input");
  if (!box) return;
  if (!state.wasBoxTapped) box.blur();
  box.focus({ preventScroll: true });
  state.wasBoxTapped = true;
}

/**
 * A tap on a button must not take the focus from the answer box, or the keyboard would close.
 * @type {Handler}
 */
function keepKeyboard(_state, press) {
  const box = press.currentTarget.querySelector(".answer input");
  if (box === document.activeElement && press.target !== box) press.preventDefault();
}
