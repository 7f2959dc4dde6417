/**
 * A game in progress. From the top: the rivals, the middle, what to do, the hand, and the buttons.
 */

import { send, sending } from "../state.js";
import { controls } from "../table/controls.js";
import { hand } from "../table/hand.js";
import { middle } from "../table/middle.js";
import { tableaus } from "../table/piles.js";
import { seats } from "../table/seats.js";
import { button, node } from "../widgets/nodes.js";
import { answerButton, avatar, iconButton } from "../widgets/parts.js";
import { header } from "./sheets.js";

/** @import {State} from "../state.js" */
/** @import {GameSnapshot, Question} from "../types.js" */

/**
 * A silenced iPhone neither sounds nor buzzes, so the screen's edges glow if a turn is left
 * waiting.
 */
const GLOW_AFTER_MS = 2000;
const GLOW_MS = 1400;
const NEWS_LINES = 3;
/** A shorter time limit is a pause, and gets no bar. */
const LEAST_LIMIT_SECONDS = 2;

/**
 * @param {State} state
 * @param {GameSnapshot} game
 */
export function gameScreen(state, game) {
  const { view } = game;
  const [theirs, mine] = tableaus(state, game);
  const lines = state.lines.filter((line) => line.kind !== "chat").slice(-NEWS_LINES);
  const [glowsFrom, glowsUntil] = glowTimes(state, game);
  const is = {
    dark: view.dark,
    "no-hands": !view.has_hands,
    typing: view.typing,
    watching: view.me === null,
    "with-tableaus": theirs.children.length + mine.children.length > 0,
    "with-form": view.moves.some((move) => move.fields.length > 0),
  };
  return node(
    "div.screen.game",
    { key: game.id, is },
    header(state, game.info.title, view.facts),
    seats(state, view),
    theirs,
    middle(state, game),
    node(
      "section.news",
      { attributes: { "aria-live": "polite" } },
      ...lines.map(({ kind, text }) => node(`p.${kind}`, { key: text }, text)),
    ),
    status(state, game),
    node("div.own-cards", {}, mine, hand(state, game)),
    controls(state, game),
    question(state, game.question),
    glowsFrom <= state.now && state.now < glowsUntil && node("div.glow"),
  );
}

/**
 * @param {State} state
 * @param {GameSnapshot} game
 */
export function gameChangesAt(state, game) {
  const { limit, opens_at, count_in } = game.view;
  const isTimed = opens_at !== null || (limit !== null && state.raceMs < 1000 * limit);
  const nextTick = isTimed ? state.now + (count_in ? 30 : 100) : 0;
  const { guardedUntil, sendingUntil } = state.picking;
  return [nextTick, guardedUntil, sendingUntil, ...glowTimes(state, game)];
}

/**
 * @param {State} state
 * @param {GameSnapshot} game
 */
function glowTimes({ myTurnSince }, { view }) {
  if (myTurnSince === null || view.is_race) return [0, 0];
  return [myTurnSince + GLOW_AFTER_MS, myTurnSince + GLOW_AFTER_MS + GLOW_MS];
}

/**
 * What to do or what is awaited, with a bar for the time that is left or for how far a deal has
 * got.
 * @param {State} state
 * @param {GameSnapshot} game
 */
function status({ words, raceMs }, { view, status, advice }) {
  const me = view.has_hands && view.seats.find((seat) => seat.name === view.me);
  const lead =
    view.opens_at === null
      ? status.call_to_act && node("strong", {}, status.call_to_act)
      : node(
          "strong.countdown",
          {},
          String(Math.max(1, Math.ceil((view.opens_at - raceMs) / 1000))),
        );
  const limit = view.count_in ? 0 : (view.limit ?? 0);
  const shareLeft = limit >= LEAST_LIMIT_SECONDS ? Math.max(0, 1 - raceMs / 1000 / limit) : 0;
  return node(
    "section.status",
    { is: { mine: status.call_to_act } },
    node(
      "div.prompt",
      { attributes: { "aria-live": "assertive" } },
      node(
        "p",
        {},
        lead,
        status.sentences.join(" "),
        view.summary && node("small", {}, view.summary),
        advice && node("span.advice", {}, advice.sentence),
      ),
      view.takes_hints && !advice && iconButton("hint", words.hint, sending({ do: "hint" })),
      me && node("span.me", {}, me.tag && node("span.tag", {}, me.tag), avatar(me), me.points),
    ),
    node("div.time", { style: { transform: `scaleX(${status.progress ?? shareLeft})` } }),
  );
}

/**
 * What the table asks apart from moves. A question that does not block the game can be put off.
 * @param {State} state
 * @param {Question | null} asked
 */
function question({ putOff, words }, asked) {
  const attributes = { role: "alert" };
  if (!asked || asked.sentence === putOff) return node("div.question", { attributes });
  /** @param {State} state */
  const notNow = (state) => {
    if (asked.decline) send(state, asked.decline.command);
    state.putOff = asked.sentence;
  };
  const buttons = [
    !asked.blocks && button(".secondary", notNow, {}, words.later),
    ...asked.answers.map((action) => answerButton(".primary", action)),
  ];
  const panel = node(
    "div.panel.stack",
    {},
    node("h2", {}, asked.sentence),
    asked.detail && node("p", {}, asked.detail),
    node("div.row", {}, ...buttons),
  );
  return node("div.question", { attributes, is: { blocks: asked.blocks } }, panel);
}
