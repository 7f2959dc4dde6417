/**
 * The screens behind the door: the waiting room, the game and its scores. `main.js` loads them
 * late.
 */

import { followEntries } from "../table/forms.js";
import { followMoves } from "../table/picking.js";
import { placesOfCards, travel, turnAllOver } from "../widgets/motion.js";
import { gameChangesAt, gameScreen } from "./game.js";
import { roomScreen } from "./room.js";
import { scoresScreen } from "./scores.js";

export { sheet } from "./sheets.js";

/** @import {State} from "../state.js" */
/** @import {GameSnapshot, ViewSnapshot} from "../types.js" */

/** What the game's screen showed when it was last drawn. @type {ViewSnapshot | null} */
let drawnView = null;

/** @param {State} state */
export function screen(state) {
  const { table } = state;
  if (state.place !== "inside" || !table?.room) return null;
  if (!table.game || state.screen === "room") return roomScreen(state, table, table.room);
  const { outcome } = table.game;
  return outcome ? scoresScreen(state, table, table.game, outcome) : gameScreen(state, table.game);
}

/**
 * Bring the page's own part of the state up to date with the snapshot, before it is drawn.
 * @param {State} state
 */
export function follow(state) {
  const game = state.table?.game ?? null;
  const name = screenName(state, game);
  if (name !== state.screen) {
    state.screen = name;
    state.sheet = null;
    if (name.startsWith("scores")) state.effects.push({ kind: "sound", tune: "over" });
  }
  if (game && !game.outcome) {
    state.followedGame = game.id;
    followMoves(state, game);
    followEntries(state, game);
    followTurn(state, game);
  }
}

/**
 * The times at which the screen looks different although nothing has happened.
 * @param {State} state
 */
export function changesAt(state) {
  const game = state.table?.game;
  return game && state.screen.startsWith("game") ? gameChangesAt(state, game) : [];
}

/**
 * Draw, and then let the cards travel from where they were to where they are.
 * @param {State} state
 * @param {() => void} render
 */
export function drawWithMotion(state, render) {
  const before = drawnView;
  const view = (state.screen.startsWith("game") && state.table?.game?.view) || null;
  drawnView = view;
  // In a race, a card in flight would be read late.
  const hasMoved = before && view && before !== view && !view.is_race;
  const places = hasMoved && placesOfCards(document.body);
  const source = hasMoved && placeOfShrunkenPile(before, view);
  render();
  // How the hand is laid out depends on its size, which can depend on how it was laid out.
  for (let tries = 0; tries < 2 && measureHand(state); tries++) render();
  if (!places) return;
  if (view.dark !== before.dark) turnAllOver(document.body);
  else travel(document.body, places, source || null);
}

/**
 * Scores are shown to those who played or watched, until they close them. A TV keeps them up.
 * @param {State} state
 * @param {GameSnapshot | null} game
 */
function screenName(state, game) {
  if (state.place !== "inside") return "";
  if (game && !game.outcome) return `game ${game.id}`;
  const concernsUs = game && (game.view.me !== null || game.id === state.followedGame);
  const isWanted = concernsUs && (state.isTelevision || state.kept.scoresSeen !== game.id);
  return isWanted ? `scores ${game.id}` : "room";
}

/**
 * A new turn gets a sound. A race closes whatever sheet is open, so that it is not missed.
 * @param {State} state
 * @param {GameSnapshot} game
 */
function followTurn(state, { view, status, question }) {
  const hasTurnCome = status.call_to_act !== null && state.myTurnSince === null;
  if (hasTurnCome) state.myTurnSince = state.now;
  if (status.call_to_act === null) state.myTurnSince = null;
  if (view.count_in || (hasTurnCome && view.is_race)) state.sheet = null;
  if (hasTurnCome && !view.is_race) state.effects.push({ kind: "sound", tune: "turn" });
  if (question === null) state.putOff = "";
}

/**
 * Where on the screen a card that has just been drawn comes from.
 * @param {ViewSnapshot} before
 * @param {ViewSnapshot} view
 */
function placeOfShrunkenPile(before, view) {
  const [then, now] = [before, view].map(({ piles }) => piles.filter(({ owner }) => !owner));
  const number = now.findIndex((pile, n) => pile.count < (then[n]?.count ?? 0));
  const piles = document.querySelectorAll(".middle .pile");
  return piles[number]?.firstElementChild?.getBoundingClientRect();
}

/**
 * Returns whether the room for the hand, or the size of its cards, has changed.
 * @param {State} state
 */
function measureHand({ device }) {
  const hand = document.querySelector(".hand");
  if (!hand) return false;
  const { handWidth, cardWidth } = device;
  device.handWidth = hand.clientWidth;
  device.cardWidth = Number.parseFloat(getComputedStyle(hand).fontSize);
  return device.handWidth !== handWidth || device.cardWidth !== cardWidth;
}
