/**
 * The screens behind the door: the waiting room, the game and its scores. `main.js` loads them
 * late.
 */

import { dropMoments } from "../state.js";
import { measureHand } from "../table/fan.js";
import { followEntries } from "../table/forms.js";
import { keepFocus } from "../table/keys.js";
import { followMoves } from "../table/picking.js";
import { placesOfCards, travel, turnAllOver } from "../widgets/motion.js";
import { gameChangesAt, gameScreen } from "./game.js";
import { roomScreen } from "./room.js";
import { scoresScreen } from "./scores.js";

export { onKey } from "../table/keys.js";
export { sheet } from "./sheets.js";

/** @import {State} from "../state.js" */
/** @import {GameSnapshot, ViewSnapshot} from "../types.js" */

/** A TV shows the final scores for so long, and then the waiting room. */
const TV_SCORES_MS = 30_000;

/** What the game's screen showed when it was last drawn. @type {ViewSnapshot | null} */
let drawnView = null;
/** The cards that were on their way to the table then. */
let drawnUnderway = "";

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
  state.pictures = (state.laptop?.lobby?.replay ?? game)?.view.pictures ?? {};
  const name = screenName(state, game);
  if (name !== state.screen) {
    if (state.screen.startsWith("scores")) state.followedGame = "";
    state.screen = name;
    state.screenSince = state.now;
    state.sheet = null;
    if (name.startsWith("scores")) {
      state.effects.push({ kind: "sound", tune: "over" });
      dropMoments(state);
    }
  }
  if (game && !game.outcome) {
    state.followedGame = game.id;
    followMoves(state, game);
    followEntries(state, game);
    followTurn(state, game);
    const { banner } = game.view;
    if (banner?.rows.length || (banner && game.view.has_hands)) state.lastResult = banner;
  }
  const showsChat = state.device.hasSide && name.startsWith("game");
  if (showsChat || state.sheet?.name === "chat") state.hasUnreadChat = false;
}

/**
 * The times at which the screen looks different although nothing has happened.
 * @param {State} state
 */
export function changesAt(state) {
  const game = state.table?.game;
  return game && state.screen.startsWith("game")
    ? gameChangesAt(state, game)
    : [state.screenSince + TV_SCORES_MS];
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
  const underway = state.picking.underway.cards.join();
  // In a race, a card in flight would be read late.
  const isNews = before !== view && !view?.is_race;
  const hasMoved = before && view && (isNews || underway !== drawnUnderway);
  drawnUnderway = underway;
  const places = hasMoved && placesOfCards(document.body);
  const source = hasMoved && placeOfShrunkenPile(before, view);
  render();
  // How the hand is laid out depends on its size, which can depend on how it was laid out.
  for (let tries = 0; tries < 3 && view && measureHand(state, view); tries++) render();
  if (view && state.device.usesKeys) keepFocus(state.picking);
  if (!places) return;
  if (view.dark !== before.dark) turnAllOver(document.body);
  else travel(document.body, places, source || null);
}

/**
 * Scores are shown to those who played or watched, until they close them. Nobody closes them on a
 * TV, so there they go when another game is chosen, or after a while.
 * @param {State} state
 * @param {GameSnapshot | null} game
 */
function screenName(state, game) {
  const { table } = state;
  if (state.place !== "inside" || !table) return "";
  if (!game) return "room";
  if (!game.outcome) return `game ${game.id}`;
  const scores = `scores ${game.id}`;
  if (state.laptop) return table.showing_game ? scores : "room";
  const concernsUs = game.view.me !== null || game.id === state.followedGame;
  const isStale = state.screen === scores && state.now - state.screenSince >= TV_SCORES_MS;
  const isOver = state.isTelevision
    ? isStale || table.room?.info?.id !== game.info.id
    : state.kept.scoresSeen === game.id;
  return concernsUs && !isOver ? scores : "room";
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
  if (view.count_in || (hasTurnCome && view.is_race)) {
    state.sheet = null;
    state.waitingToasts = [];
  }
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
