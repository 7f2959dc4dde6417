/** The controls for moves that take more than a tap: the answer box, an amount, or a form. */

import { cardPicture } from "../widgets/cards.js";
import { button, form, node, textBox } from "../widgets/nodes.js";
import {
  amountOf,
  chooseInstead,
  fieldsOf,
  sendAnswer,
  setAmount,
  setField,
  slideAmount,
  typeAmount,
  typedAmount,
} from "./forms.js";
import { makeMove, offering } from "./picking.js";

/** @import {State} from "../state.js" */
/** @import {GameSnapshot, MoveSnapshot, ViewSnapshot, WordedRange} from "../types.js" */

const MAX_TEXT = 80;
/** An amount with more steps than these gets a button for its most. */
const FEW_STEPS = 20;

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
 * Moves that differ only in their choice share one amount's box, under a row of those choices.
 * @param {State} state
 * @param {MoveSnapshot[]} moves
 */
export function amountEntries(state, moves) {
  const names = [...new Set(moves.map((move) => move.name))];
  return names.flatMap((name) => {
    const alike = moves.filter((move) => move.name === name);
    const advised = state.table?.game?.advice?.move;
    const wanted = state.entries.chosen || advised;
    const move = alike.find(({ id }) => id === wanted) ?? lowestOf(alike);
    const choices = alike.map((each) => choiceButton(state, each, move));
    const row = move.choice !== null && node("div.to-choose", { key: name }, ...choices);
    return [row, move.amount && amountEntry(state, move, move.amount)];
  });
}

/**
 * @param {State} state
 * @param {MoveSnapshot} move
 * @param {MoveSnapshot} chosen
 */
function choiceButton(state, move, chosen) {
  const { id, face, choice } = move;
  return button(
    ".move.choice",
    (now) => chooseInstead(now, chosen, move),
    { key: id, attributes: { "aria-pressed": String(move === chosen), "data-chooses": id } },
    face ? cardPicture({ id: -1, face }, state) : choice,
  );
}

/** @param {MoveSnapshot[]} moves */
function lowestOf(moves) {
  return moves.reduce((low, move) => (move.first_amount < low.first_amount ? move : low));
}

/**
 * A box for a number between two buttons, a slider, and the button that makes the move.
 * @param {State} state
 * @param {MoveSnapshot} move
 * @param {WordedRange} range
 */
function amountEntry(state, move, range) {
  const amount = amountOf(state, move, range);
  /** @type {(to: number) => (state: State) => void} */
  const settingTo = (to) => (now) => setAmount(now, move, range, to);
  /** @type {(sign: string, label: string, to: number) => import("../widgets/nodes.js").Node} */
  const stepper = (sign, label, to) =>
    button(".move.step", settingTo(to), { key: sign, attributes: { "aria-label": label } }, sign);
  /** @type {(state: State, key: KeyboardEvent, keys: string[]) => void} */
  const stepAt = (now, key, [less, more]) => {
    if (key.key !== less && key.key !== more) return;
    key.preventDefault();
    setAmount(now, move, range, amount + (key.key === more ? move.stride : -move.stride));
  };
  const box = textBox(
    {
      label: move.label,
      maxlength: 9,
      value: typedAmount(state, move),
      set: (now, text) => typeAmount(now, move, text),
    },
    {
      attributes: { inputmode: "numeric" },
      on: {
        keydown: (now, key) => stepAt(now, key, ["ArrowDown", "ArrowUp"]),
        focus: (_now, { target }) => target.select(),
      },
    },
  );
  const slider = node("input.slider", {
    attributes: { type: "range", ...range, "aria-label": move.label },
    value: String(amount),
    on: {
      input: (now, event) => slideAmount(now, move, range, event.target.valueAsNumber),
      keydown(now, key) {
        stepAt(now, key, ["ArrowDown", "ArrowUp"]);
        stepAt(now, key, ["ArrowLeft", "ArrowRight"]);
      },
    },
  });
  const isLong = range.max - range.min > FEW_STEPS * range.step;
  return form(
    ".amount",
    (now, event) => makeMove(now, move, event.timeStamp, { amount }),
    { key: move.id },
    slider,
    stepper("−", state.words.less, amount - move.stride),
    box,
    stepper("+", state.words.more, amount + move.stride),
    isLong && button(".move.most", settingTo(range.max), {}, move.most_label),
    node(
      "button.move.go",
      { attributes: { "data-is": move.id, ...offering(state, move) } },
      node(
        "strong",
        {},
        move.choice
          ? `${move.verb} ${amount}\u00a0×\u00a0${move.choice}`
          : `${move.label} ${amount}`,
      ),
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
