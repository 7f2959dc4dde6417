import assert from "node:assert/strict";
import { test } from "node:test";
import { refused } from "../../p2pcards/ui/web/static/state.js";
import {
  accepts,
  isLive,
  movesForButtons,
  tapCard,
  tapPile,
} from "../../p2pcards/ui/web/static/table/picking.js";
import { cardMove, move, pageWith, sent, show, viewOf } from "./support.js";

const tap = (state, card) => tapCard(state, viewOf(state), card, state.now);
const buttons = (state) => movesForButtons(state, viewOf(state)).map(({ id }) => id);

test("a tap plays a card that has one move, and a second tap sends nothing", () => {
  const state = pageWith([cardMove("play:7", 7)]);
  tap(state, 7);
  tap(state, 7);
  assert.deepEqual(sent(state), [{ do: "make-move", move: "play:7", ask: 1 }]);
});

test("a move that was refused is offered again at once", () => {
  const state = pageWith([cardMove("play:7", 7)]);
  tap(state, 7);
  refused(state, sent(state)[0], "Too late.");
  tap(state, 7);
  assert.deepEqual([sent(state).length, state.toast.text], [1, "Too late."]);
});

test("a card leaves with the tap, and stays away while the laptop sends it", () => {
  const state = pageWith([cardMove("play:7", 7)]);
  tap(state, 7);
  assert.deepEqual(state.picking.underway.cards, [7]);
  state.now += 5000;
  show(state, 1, [], {}, true);
  assert.deepEqual(state.picking.underway.cards, [7]);
});

test("a card comes back if the laptop refuses it, or the table does", () => {
  const moves = [cardMove("play:7", 7)];
  const state = pageWith(moves);
  tap(state, 7);
  refused(state, sent(state)[0], "Too late.");
  show(state, 1, moves);
  assert.deepEqual(state.picking.underway.cards, []);
  tap(state, 7);
  show(state, 1, [], {}, true);
  show(state, 2, []);
  assert.deepEqual(state.picking.underway.cards, []);
});

test("a draw lifts its pile, and an answer to a poll stays in the hand", () => {
  const stock = { id: 3, move: "draw" };
  const drawing = pageWith([move("draw")], { piles: [stock] });
  tapPile(drawing, viewOf(drawing), stock, 0);
  const answering = pageWith([cardMove("pass:7", 7)], { is_poll: true });
  tap(answering, 7);
  assert.deepEqual([drawing.picking.underway.pile, answering.picking.underway.cards], [3, []]);
});

test("a card that has no move gets the snapshot's refusal", () => {
  const state = pageWith([cardMove("play:7", 7)], { card_refusal: "That does not fit." });
  assert.equal(tap(state, 8), false);
  assert.deepEqual([sent(state), state.toast.text], [[], "That does not fit."]);
});

test("a card with several moves is held up, and those become the buttons", () => {
  const state = pageWith([cardMove("play", 7), cardMove("swap", 7), move("draw")]);
  assert.deepEqual(buttons(state), ["draw"]);
  tap(state, 7);
  assert.deepEqual([buttons(state), sent(state)], [["play", "swap"], []]);
  tap(state, 7);
  assert.deepEqual(buttons(state), ["draw"]);
});

test("cards are marked only while they can still make a selection", () => {
  const pairs = [
    { cards: [1, 2], counts: [2] },
    { cards: [3, 4], counts: [2] },
  ];
  const meld = move("meld", { selections: pairs });
  const state = pageWith([meld]);
  assert.deepEqual([tap(state, 1), tap(state, 3)], [true, false]);
  assert.equal(accepts(meld, state.picking.marked), false);
  tap(state, 2);
  assert.equal(accepts(meld, state.picking.marked), true);
  tap(state, 1);
  assert.deepEqual(state.picking.marked, [2]);
});

test("marks stay through other news, and go with the ask", () => {
  const pass = move("pass", { selections: [{ cards: [1, 2, 3], counts: [3] }] });
  const state = pageWith([pass]);
  tap(state, 1);
  show(state, 1, [pass, move("uno", { is_call: true })]);
  assert.deepEqual(state.picking.marked, [1]);
  show(state, 2, [pass]);
  assert.deepEqual(state.picking.marked, []);
});

test("moves that replace others are dead for a moment, unless they are a race", () => {
  const next = move("next");
  for (const isRace of [false, true]) {
    const state = pageWith([move("first")]);
    state.now = 5000;
    show(state, 2, [next], { is_race: isRace });
    assert.equal(isLive(state, next), isRace);
    state.now += 400;
    assert.equal(isLive(state, next), true);
  }
});

test("no move is live while the link is lost", () => {
  const shout = move("uno", { is_call: true });
  const state = pageWith([shout]);
  state.lostSince = 0;
  assert.equal(isLive(state, shout), false);
});

test("a tap on a pile does what the snapshot says", () => {
  const state = pageWith([move("draw")]);
  tapPile(state, viewOf(state), { move: null, refusal: "Not now." }, 0);
  assert.deepEqual([sent(state), state.toast.text], [[], "Not now."]);
  tapPile(state, viewOf(state), { move: "draw", refusal: null }, 0);
  assert.deepEqual(sent(state), [{ do: "make-move", move: "draw", ask: 1 }]);
});

test("where a wrong tap would lose a knock, a tap only picks the card", () => {
  const state = pageWith([cardMove("discard", 1)], { confirms_cards: true });
  tapCard(state, viewOf(state), 1, 0);
  assert.deepEqual([state.picking.held, sent(state)], [1, []]);
});

test("cards that were passed stay marked until the next ask", () => {
  const state = pageWith([move("pass", { selections: [{ cards: [1, 2], counts: [1] }] })]);
  tapCard(state, viewOf(state), 1, 0);
  show(state, 1, []);
  assert.deepEqual(state.picking.marked, [1]);
  show(state, 2, []);
  assert.deepEqual(state.picking.marked, []);
});

test("Take keeps its side, whether the other button passes or draws", () => {
  const [take, draw, pass] = [
    move("take"),
    move("draw", { role: "draw" }),
    move("pass", { role: "pass" }),
  ];
  for (const moves of [
    [take, pass],
    [draw, take],
  ]) {
    const state = pageWith(moves);
    assert.equal(movesForButtons(state, viewOf(state))[0], take);
  }
});

test("a held card goes onto the pile or the card that is tapped next", () => {
  const moves = [
    cardMove("left", 7, { target_pile: 1 }),
    cardMove("take", 7, { target_card: 9, is_on_target: true }),
  ];
  const [ontoPile, ontoCard] = [pageWith(moves), pageWith(moves)];
  tap(ontoPile, 7);
  assert.deepEqual([buttons(ontoPile), sent(ontoPile)], [["left"], []]);
  tapPile(ontoPile, viewOf(ontoPile), { id: 1, move: null }, ontoPile.now);
  tap(ontoCard, 7);
  tap(ontoCard, 9);
  const made = [...sent(ontoPile), ...sent(ontoCard)].map((command) => command.move);
  assert.deepEqual(made, ["left", "take"]);
});

test("a move that only aims at a card is one tap on that card", () => {
  const state = pageWith([move("steal", { target_card: 9, is_on_target: true })]);
  assert.deepEqual(buttons(state), []);
  tap(state, 9);
  assert.equal(sent(state)[0].move, "steal");
});

test("only in a free-for-all does a held card stay held through a rival's move", () => {
  const before = [cardMove("left", 7), cardMove("right", 7)];
  const heldAfter = (view) => {
    const state = pageWith(before, view);
    tap(state, 7);
    show(state, 1, [...before, cardMove("other", 8)], view);
    return state.picking.held;
  };
  assert.deepEqual([heldAfter({ is_free_for_all: true }), heldAfter({})], [7, null]);
});
