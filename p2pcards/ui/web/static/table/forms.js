/** What is typed or set for a move: an answer, an amount, or the fields of a form. */

import { newEntries, send } from "../state.js";
import { makeMove } from "./picking.js";

/** @import {State} from "../state.js" */
/** @import {GameSnapshot, MoveSnapshot, WordedRange} from "../types.js" */

/**
 * All of it lasts for one ask, so that a late word never lands in the next race.
 * @param {State} state
 * @param {GameSnapshot} game
 */
export function followEntries(state, { id, view }) {
  const ask = `${id} ${view.ask}`;
  const label = view.moves.find((move) => move.takes_text)?.label ?? state.entries.answerLabel;
  if (ask !== state.entries.ask) state.entries = newEntries(ask);
  state.entries.answerLabel = label;
}

/**
 * @param {State} state
 * @param {MoveSnapshot | undefined} move
 * @param {number} tappedAt
 */
export function sendAnswer(state, move, tappedAt) {
  const text = state.entries.answer;
  if (move && text.trim()) makeMove(state, move, tappedAt, { text });
}

/**
 * What is in the box for an amount. It starts afresh if the range changes.
 * @param {State} state
 * @param {MoveSnapshot} move
 */
export function typedAmount({ entries }, move) {
  return entries.amounts.get(amountKey(move)) ?? String(move.first_amount);
}

/**
 * The legal amount that is nearest to what is in the box.
 * @param {State} state
 * @param {MoveSnapshot} move
 * @param {WordedRange} range
 */
export function amountOf(state, move, range) {
  return nearest(range, Number.parseInt(typedAmount(state, move), 10) || 0);
}

/**
 * @param {State} state
 * @param {MoveSnapshot} move
 * @param {string} text
 */
export function typeAmount({ entries }, move, text) {
  entries.amounts.set(amountKey(move), text);
}

/**
 * @param {State} state
 * @param {MoveSnapshot} move
 * @param {WordedRange} range
 * @param {number} amount
 */
export function setAmount(state, move, range, amount) {
  typeAmount(state, move, String(nearest(range, amount)));
}

/**
 * Change to a move with another choice. An amount that the person has set goes along.
 * @param {State} state
 * @param {MoveSnapshot} before
 * @param {MoveSnapshot} move
 */
export function chooseInstead(state, before, move) {
  state.entries.chosen = move.id;
  if (before.amount && move.amount && state.entries.amounts.has(amountKey(before))) {
    setAmount(state, move, move.amount, amountOf(state, before, before.amount));
  }
}

/**
 * @param {WordedRange} range
 * @param {number} amount
 */
function nearest({ min, max, step }, amount) {
  const onAStep = min + Math.round((amount - min) / step) * step;
  return Math.max(min, Math.min(max, onAStep));
}

/**
 * The slider stops at round numbers, and at its ends.
 * @param {State} state
 * @param {MoveSnapshot} move
 * @param {WordedRange} range
 * @param {number} value
 */
export function slideAmount(state, move, range, value) {
  const rounded = range.min + Math.round((value - range.min) / move.stride) * move.stride;
  setAmount(state, move, range, value === range.max ? value : rounded);
}

/**
 * After a reload, a form has what the laptop was last told.
 * @param {State} state
 * @param {GameSnapshot} game
 * @param {MoveSnapshot} move
 * @returns {Record<string, string>}
 */
export function fieldsOf({ entries }, { draft }, move) {
  const told = move.fields.map(({ id }) => [id, Object.hasOwn(draft, id) ? draft[id] : ""]);
  return entries.forms.get(move.id) ?? Object.fromEntries(told);
}

/**
 * The laptop is told of every letter, and hands the form in as it stands if the time runs out.
 * @param {State} state
 * @param {GameSnapshot} game
 * @param {MoveSnapshot} move
 * @param {string} field
 * @param {string} text
 */
export function setField(state, game, move, field, text) {
  const fields = { ...fieldsOf(state, game, move), [field]: text };
  state.entries.forms.set(move.id, fields);
  send(state, { do: "draft", move: move.id, ask: game.view.ask, fields });
}

/** @param {MoveSnapshot} move */
function amountKey({ id, amount }) {
  return JSON.stringify([id, amount]);
}
