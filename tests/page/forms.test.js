import assert from "node:assert/strict";
import { test } from "node:test";
import {
  amountOf,
  chooseInstead,
  fieldsOf,
  sendAnswer,
  setAmount,
  setField,
  slideAmount,
  typeAmount,
} from "../../p2pcards/ui/web/static/table/forms.js";
import { move, pageWith, sent, show } from "./support.js";

const shout = move("shout", { takes_text: true });
const range = { min: 20, max: 997, step: 1 };
const raise = move("raise", { amount: range, stride: 10, first_amount: 20 });
const sheet = move("sheet", { fields: [{ id: "city" }, { id: "constructor" }] });

test("a word is kept through its own ask, and never lands in the next race", () => {
  const state = pageWith([shout]);
  state.entries.answer = "Ber";
  show(state, 1, [shout]);
  assert.equal(state.entries.answer, "Ber");
  show(state, 2, [shout]);
  assert.equal(state.entries.answer, "");
});

test("an answer is sent as it was typed, and a blank one is not sent", () => {
  const state = pageWith([shout]);
  for (const answer of ["  ", "Bern"]) {
    state.entries.answer = answer;
    sendAnswer(state, shout, 0);
  }
  assert.deepEqual(sent(state), [{ do: "make-move", move: "shout", ask: 1, text: "Bern" }]);
});

test("an amount starts at the least and stays in its range", () => {
  const state = pageWith([raise]);
  const amounts = [amountOf(state, raise, range)];
  for (const wanted of [5000, -3]) {
    setAmount(state, raise, range, wanted);
    amounts.push(amountOf(state, raise, range));
  }
  assert.deepEqual(amounts, [20, 997, 20]);
});

test("an amount that is typed counts as the nearest legal one", () => {
  const state = pageWith([raise]);
  const amounts = ["123", "4", "", "lots", "123456"].map((typed) => {
    typeAmount(state, raise, typed);
    return amountOf(state, raise, range);
  });
  assert.deepEqual(amounts, [123, 20, 20, 20, 997]);
});

test("the slider stops at round numbers, and at its far end", () => {
  const state = pageWith([raise]);
  const stops = [24, 126, 997].map((value) => {
    slideAmount(state, raise, range, value);
    return amountOf(state, raise, range);
  });
  assert.deepEqual(stops, [20, 130, 997]);
});

test("after a reload a form has what the laptop was told, whatever its fields are called", () => {
  const state = pageWith([sheet]);
  state.table.game.draft = { city: "Ulm" };
  assert.deepEqual(fieldsOf(state, state.table.game, sheet), { city: "Ulm", constructor: "" });
});

test("every letter in a form tells the laptop the whole form", () => {
  const state = pageWith([sheet]);
  setField(state, state.table.game, sheet, "city", "U");
  setField(state, state.table.game, sheet, "constructor", "Ub");
  const fields = { city: "U", constructor: "Ub" };
  assert.deepEqual(sent(state).at(-1), { do: "draft", move: "sheet", ask: 1, fields });
});

test("an amount that was set goes along to another choice, as far as that allows", () => {
  const bid = (id, min) => move(id, { amount: { min, max: 9, step: 1 }, first_amount: min });
  const [twos, fives] = [bid("twos", 4), bid("fives", 2)];
  const state = pageWith([twos, fives]);
  setAmount(state, fives, fives.amount, 3);
  chooseInstead(state, fives, twos);
  assert.equal(amountOf(state, twos, twos.amount), 4);
  setAmount(state, twos, twos.amount, 6);
  chooseInstead(state, twos, fives);
  assert.equal(amountOf(state, fives, fives.amount), 6);
});
