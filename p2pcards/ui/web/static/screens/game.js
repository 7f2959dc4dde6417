/**
 * A game in progress. It has the table, with the seats and the middle, and the player's own part,
 * with what to do, the hand and the buttons. `styles/layouts.css` arranges those for each size.
 */

import { opening, send, sending } from "../state.js";
import { controls } from "../table/controls.js";
import { cardsInTheAir, hand } from "../table/hand.js";
import { asidesButton, FEW_ROWS, middle } from "../table/middle.js";
import { hasGrids, tableaus } from "../table/piles.js";
import { seats } from "../table/seats.js";
import { button, node } from "../widgets/nodes.js";
import { answerButton, avatar, fitted, iconButton } from "../widgets/parts.js";
import { side } from "./log.js";
import { header } from "./sheets.js";

/** @import {Layout, State} from "../state.js" */
/** @import {Shown} from "../table/hand.js" */
/** @import {GameSnapshot, Question, ViewSnapshot} from "../types.js" */
/** @import {Child} from "../widgets/nodes.js" */

/**
 * A silenced iPhone neither sounds nor buzzes, so the screen's edges glow if a turn is left
 * waiting.
 */
const GLOW_AFTER_MS = 2000;
const GLOW_MS = 1400;
const NEWS_LINES = 2;
/** Under this height in pixels, a table with more seats, or with grids, leaves the news to the log. */
const HEIGHT_FOR_ALL = 660;
const MOST_SEATS_WITH_NEWS = 6;
/** A shorter time limit is a pause, and gets no bar. */
const LEAST_LIMIT_SECONDS = 2;
/** For so many seconds before a form's time is up, they are counted down. */
const LAST_SECONDS = 10;

/**
 * @param {State} state
 * @param {GameSnapshot} game
 */
export function gameScreen(state, game) {
  const { view } = game;
  const hasForm = view.moves.some((move) => move.fields.length > 0);
  // A form needs the height that a round table would take.
  const layout = hasForm && state.device.layout === "round" ? "sideways" : state.device.layout;
  const [theirs, mine] = tableaus(state, game);
  const [glowsFrom, glowsUntil] = glowTimes(state, game);
  const hasSide = state.device.hasSide && layout === "round" && !state.isTelevision;
  const is = {
    ...looksOf(view, layout),
    typing: view.typing,
    watching: view.me === null,
    "with-form": hasForm,
    handless: view.is_handless,
    "with-grids": hasGrids(view),
    "with-board": view.has_board,
    "with-open-hands": view.seats.some((seat) => seat.is_laid_out),
    "with-roles": view.has_roles,
    "with-read-out": view.is_read_out,
    "with-side": hasSide,
  };
  return node(
    "div.screen.game",
    { key: game.id, is },
    header(state, game.info.title, view.facts, asidesButton(state, view)),
    table(state, game, layout, theirs, news(state, view, layout)),
    node(
      "div.mine",
      {},
      game.is_practice && node("p.tip", {}, state.tip || game.info.lesson[0]),
      status(state, game, hasForm),
      node("div.own-cards", {}, mine, hand(state, game), cardsInTheAir(state, game)),
      controls(state, game),
    ),
    hasSide && side(state, view),
    question(state, game.question),
    glowsFrom <= state.now && state.now < glowsUntil && node("div.glow"),
  );
}

/**
 * The classes of a screen that shows a table.
 * @param {ViewSnapshot} view
 * @param {Layout} layout
 */
export function looksOf(view, layout) {
  const hasResults = (view.banner?.rows.length ?? 0) > FEW_ROWS;
  return {
    [layout]: true,
    dark: view.dark,
    "no-hands": !view.has_hands,
    "with-results": hasResults,
  };
}

/**
 * What everyone sees.
 * @param {State} state
 * @param {Shown} game
 * @param {Layout} layout
 * @param {Child} atSeats The piles that lie at the seats.
 * @param {Child} news
 */
export function table(state, game, layout, atSeats, news = null) {
  const centre = node("div.centre", {}, atSeats, middle(state, game), news);
  return node("div.table", {}, seats(state, game.view, layout), centre);
}

/**
 * The latest lines, from the newest on. A tap opens all of them.
 * @param {State} state
 * @param {ViewSnapshot} view
 * @param {Layout} layout
 */
function news({ lines, device }, view, layout) {
  const latest = lines
    .filter((line) => line.kind !== "chat")
    .slice(-NEWS_LINES)
    .reverse();
  const hasOpenHands = view.seats.filter((seat) => seat.is_laid_out).length > 2;
  const hasManyCards = hasGrids(view) || view.has_board || hasOpenHands || view.is_read_out;
  const isCrowded = (view.seats.length > MOST_SEATS_WITH_NEWS && !view.has_roles) || hasManyCards;
  const isFull = isCrowded && device.height < HEIGHT_FOR_ALL;
  const isAtTheSide = layout === "round" && device.hasSide && view.me !== null;
  const isShownElsewhere = isAtTheSide && view.piles.length > 0;
  const unseen = isFull || isShownElsewhere || device.isShort || view.banner !== null;
  return node(
    "section.news",
    { is: { unseen }, attributes: { "aria-live": "polite" }, on: { click: opening("chat") } },
    ...latest.map(({ kind, text }) => node(`p.${kind}`, { key: text }, text)),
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
 * @param {boolean} hasForm Its writer looks only here, so this also tells who has finished.
 */
function status({ words, raceMs, lines }, { view, status, advice }, hasForm) {
  const me = view.has_hands && view.seats.find((seat) => seat.name === view.me);
  const endsAt = hasForm && view.limit ? 1000 * view.limit : Number.POSITIVE_INFINITY;
  const isHurried = endsAt - raceMs <= 1000 * LAST_SECONDS;
  const countsTo = isHurried ? endsAt : view.opens_at;
  const lead =
    countsTo === null
      ? status.call_to_act && node("strong", {}, status.call_to_act)
      : node("strong.countdown", {}, String(Math.max(1, Math.ceil((countsTo - raceMs) / 1000))));
  const latest = lines.at(-1);
  const remark = view.summary ?? (isHurried && latest?.mood && latest.text);
  const limit = view.count_in ? 0 : (view.limit ?? 0);
  const shareLeft = limit >= LEAST_LIMIT_SECONDS ? Math.max(0, 1 - raceMs / 1000 / limit) : 0;
  return node(
    "section.status",
    { is: { "my-turn": status.call_to_act, hurried: isHurried } },
    node(
      "div.prompt",
      { attributes: { "aria-live": "assertive" } },
      node(
        "p",
        {},
        lead,
        status.sentences.join(" "),
        remark && node("small", {}, remark),
        advice && node("span.advice", {}, advice.sentence),
      ),
      view.takes_hints && !advice && iconButton("hint", words.hint, sending({ do: "hint" })),
      me &&
        node(
          "span.me",
          {},
          node("span", {}, avatar(me), !view.has_roles && me.points),
          me.note && fitted(".seat-note", me.note),
          me.tag && fitted(".tag", me.tag),
        ),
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
