/** The controls for moves that take more than a tap: the answer box, a slider, or a form. */

import { button, form, node, textBox } from "../widgets/nodes.js";
import { amountOf, fieldsOf, sendAnswer, setAmount, setField, slideAmount } from "./forms.js";
import { makeMove, offering } from "./picking.js";

/** @import {State} from "../state.js" */
/** @import {GameSnapshot, MoveSnapshot, ViewSnapshot, WordedRange} from "../types.js" */

const MAX_TEXT = 80;

/**
 * It takes the focus when a race is counted in, so that a phone's keyboard is up in time.
 * @param {State} state
 * @param {ViewSnapshot} view
 */
export function answerBox(state, view) {
  const { words, entries } = state;
  const move = view.moves.find((each) => each.takes_text);
  if (view.me === null || !(view.typing || move)) return null;
  const needsTap = state.device.isTouch && !state.wasBoxTapped;
  const wantsFocus = Boolean(move) || view.count_in;
  const box = textBox(
    {
      label: words.answer,
      maxlength: MAX_TEXT,
      value: entries.answer,
      set(now, text) {
        now.entries.answer = text;
        now.wasBoxTapped = true;
      },
    },
    {
      is: { "needs-tap": needsTap },
      attributes: { enterkeyhint: "send", placeholder: needsTap ? words.tapToType : words.answer },
      on: {
        blur: (now) => {
          now.wasBoxTapped = false;
        },
      },
      effect: {
        when: wantsFocus && view.ask,
        run: (element) => wantsFocus && element.focus({ preventScroll: true }),
      },
    },
  );
  const attributes = offering(state, entries.answer.trim() ? move : undefined);
  return form(
    ".row.answer",
    (now, event) => sendAnswer(now, move, event.timeStamp),
    { is: { open: move } },
    box,
    node("button.primary", { attributes }, entries.answerLabel || words.send),
  );
}

/**
 * A slider between two buttons, and the button that makes the move.
 * @param {State} state
 * @param {MoveSnapshot} move
 * @param {WordedRange} range
 */
export function amountEntry(state, move, range) {
  const amount = amountOf(state, move, range);
  /** @type {(sign: string, label: string, change: number) => import("../widgets/nodes.js").Node} */
  const stepper = (sign, label, change) =>
    button(
      ".move.step",
      (now) => setAmount(now, move, range, amount + change),
      { attributes: { "aria-label": label } },
      sign,
    );
  return node(
    "div.amount",
    { key: move.id },
    stepper("−", state.words.less, -move.stride),
    node("input", {
      attributes: { type: "range", ...range, "aria-label": move.label },
      value: String(amount),
      on: { input: (now, event) => slideAmount(now, move, range, event.target.valueAsNumber) },
    }),
    stepper("+", state.words.more, move.stride),
    button(
      ".move.go",
      (now, tap) => makeMove(now, move, tap.timeStamp, { amount }),
      { attributes: { "data-is": move.id, ...offering(state, move) } },
      node("strong", {}, `${move.label} ${amount}`),
      move.hint && node("small", {}, move.hint),
    ),
  );
}

/**
 * A box for each field, and the button that hands the form in.
 * @param {State} state
 * @param {GameSnapshot} game
 * @param {MoveSnapshot} move
 */
export function formEntry(state, game, move) {
  const fields = fieldsOf(state, game, move);
  const rows = move.fields.map(({ id, label }) => {
    const box = textBox(
      {
        label,
        maxlength: MAX_TEXT,
        value: fields[id],
        set: (now, text) => setField(now, game, move, id, text),
      },
      { attributes: { enterkeyhint: "next" }, on: { keydown: (_now, key) => goOnAtEnter(key) } },
    );
    return node("label", {}, node("span", {}, label), box);
  });
  return form(
    ".sheet-of-words",
    (now, event) => makeMove(now, move, event.timeStamp, { fields }),
    {
      key: `${game.view.ask} ${move.id}`,
      effect: {
        when: "made",
        run: (sheet) => firstEmpty([...sheet.querySelectorAll("input")])?.focus(),
      },
    },
    ...rows,
    node("button.primary", { attributes: offering(state, move) }, move.label),
  );
}

/**
 * Enter goes on to the next box that is empty, and to the button if none follows.
 * @param {KeyboardEvent & {target: HTMLInputElement}} key
 */
function goOnAtEnter(key) {
  const sheet = key.target.form;
  if (key.key !== "Enter" || !sheet) return;
  key.preventDefault();
  const boxes = [...sheet.querySelectorAll("input")];
  const later = boxes.slice(boxes.indexOf(key.target) + 1);
  (firstEmpty(later) ?? sheet.querySelector("button"))?.focus();
}

/** @param {HTMLInputElement[]} boxes */
function firstEmpty(boxes) {
  return boxes.find((box) => !box.value);
}
