/** After a game: the winners and the final scores. A TV shows the QR code beside them. */

import { keep, send, sending, takesPart } from "../state.js";
import { button, node } from "../widgets/nodes.js";
import { avatar, fitted, inColourOf, qrCode } from "../widgets/parts.js";
import { header } from "./sheets.js";

/** @import {State} from "../state.js" */
/** @import {GameSnapshot, Outcome, Rank, TableSnapshot} from "../types.js" */

const CONFETTI = 28;

/**
 * @param {State} state
 * @param {TableSnapshot} table
 * @param {GameSnapshot} game
 * @param {Outcome} outcome
 */
export function scoresScreen(state, { room, invitation }, game, outcome) {
  const { words } = state;
  const { headline, reason, ranking, recap } = outcome;
  const alarms = state.lines.filter((line) => line.kind === "alarm");
  const most = Math.max(0, ...ranking.map((rank) => Math.abs(rank.score)));
  const panel = node(
    "section.panel.stack",
    { attributes: { "data-over": true } },
    node("h2.headline", {}, headline),
    reason && node("p.reason", {}, reason),
    node("ol.ranking", {}, ...ranking.map((rank) => row(rank, most))),
    ...alarms.map((line) => node("p.warning", {}, line.text)),
    ...recap.map((feat) => node("p.note", {}, feat)),
    game.is_practice
      ? node("p.tally", {}, words.learnt)
      : room?.tally && node("p.tally", {}, room.tally),
    state.laptop && outcome.words.length > 0 && wordsToKeep(state, game, outcome),
  );
  const code = state.isTelevision && qrCode(invitation, words);
  const buttons = [
    game.is_practice
      ? button(".secondary", sending({ do: "stand-up" }), {}, words.toLobby)
      : button(
          room?.is_mine ? ".secondary" : ".primary",
          (now) => closeScores(now, game),
          {},
          words.again,
        ),
    room?.is_mine &&
      button(".primary", sending({ do: "start" }), { key: "rematch" }, words.rematch),
  ];
  return node(
    "div.screen.scores",
    { key: game.id },
    outcome.winners.length > 0 && confetti(ranking),
    header(state, game.info.title, [words.finalScores]),
    node(
      "div.columns",
      { attributes: { tabindex: 0 } },
      panel,
      code && node("section.panel", {}, code),
    ),
    takesPart(state) && node("footer.row", {}, ...buttons),
  );
}

/**
 * @param {State} state
 * @param {GameSnapshot} game
 */
function closeScores(state, game) {
  if (state.laptop) send(state, { do: "close-scores" });
  else keep(state, "scoresSeen", game.id);
}

/**
 * @param {State} state
 * @param {GameSnapshot} game
 * @param {Outcome} outcome
 */
function wordsToKeep({ words }, game, outcome) {
  if (game.words_file) return node("p.note", {}, words.wordsKept);
  return button(
    ".secondary",
    sending({ do: "keep" }),
    {},
    `${words.keepWords} ${outcome.words.join(", ")}`,
  );
}

/**
 * @param {Rank} rank
 * @param {number} most It is 0 in a game with no points, and then none are shown.
 */
function row(rank, most) {
  const name = fitted(".name", rank.has_won ? `★ ${rank.name}` : rank.name);
  const bar =
    most > 0 && node("span.bar", { style: { "--share": Math.max(0, rank.score) / most } });
  return node(
    "li",
    { is: { won: rank.has_won }, style: inColourOf(rank) },
    avatar(rank),
    node("span.who", {}, name, bar),
    most > 0 && node("strong.score", {}, String(rank.score)),
  );
}

/**
 * It is in the players' colours. Steps of an irrational size scatter it without any chance.
 * @param {Rank[]} ranking
 */
function confetti(ranking) {
  const pieces = Array.from({ length: CONFETTI }, (_, n) => {
    const left = `${100 * ((n * Math.SQRT2) % 1)}%`;
    const delay = `${1.2 * ((n * Math.E) % 1)}s`;
    return node("i", {
      style: { ...inColourOf(ranking[n % ranking.length]), left, "animation-delay": delay },
    });
  });
  return node("div.confetti", {}, ...pieces);
}
