/** After a game. */

import { button, element, redraw } from "./dom.js";
import { Header } from "./header.js";
import { avatar, inColourOf, qrCode } from "./parts.js";
import { remember } from "./saved.js";
import { play } from "./sound.js";

/** @import {Sheets} from "./sheets.js" */
/** @import {Table} from "./table.js" */
/** @import {Rank} from "./types.js" */

const CONFETTI = 28;

/** The winners and the final scores. A TV shows the QR code beside them. */
export class ScoresScreen {
  #table;
  #header;
  #body = element("div", "columns");

  /**
   * @param {Table} table
   * @param {Sheets} sheets
   * @param {() => void} onClose
   */
  constructor(table, sheets, onClose) {
    const close = () => {
      remember("scoresSeen", table.game?.id ?? "");
      onClose();
    };
    const rematch = () => table.send({ do: "start" });
    const buttons = [
      button(table.room?.isMine ? "secondary" : "primary", close, table.words.again),
      table.room?.isMine && button("primary", rematch, table.words.rematch),
    ];
    const footer = table.isGuest && element("footer", "row", ...buttons);
    const colours = table.game?.outcome?.ranking.map((rank) => rank.colour) ?? [];
    const party = confetti(colours);
    this.#table = table;
    this.#header = new Header(table, sheets);
    this.root = element("div", "screen scores", party, this.#header.root, this.#body, footer);
    play("over");
  }

  update() {
    const { game, room, lines, invitation, words, isTelevision } = this.#table;
    if (!game?.outcome) return;
    const { headline, ranking, recap } = game.outcome;
    const alarms = lines.filter((line) => line.kind === "alarm");
    const most = Math.max(1, ...ranking.map((rank) => Math.abs(rank.score)));
    this.#header.update(game.title, [words.finalScores]);
    redraw(this.#body, [game.outcome, alarms, room?.tally, invitation], () => {
      const panel = element(
        "section",
        "panel stack",
        element("h2", "headline", headline),
        element("ol", "ranking", ...ranking.map((rank) => row(rank, most))),
        ...alarms.map((line) => element("p", "warning", line.text)),
        ...recap.map((feat) => element("p", "note", feat)),
        room?.tally && element("p", "tally", room.tally),
      );
      panel.dataset.over = "";
      const code = isTelevision && qrCode(invitation, words);
      return [panel, code && element("section", "panel", code)];
    });
  }
}

/**
 * @param {Rank} rank
 * @param {number} most
 */
function row(rank, most) {
  const bar = element("span", "bar");
  bar.style.setProperty("--share", String(Math.max(0, rank.score) / most));
  const name = element(
    "span",
    "who",
    element("strong", "", rank.won ? `★ ${rank.name}` : rank.name),
    bar,
  );
  const score = element("strong", "score", String(rank.score));
  return inColourOf(element("li", rank.won ? "won" : "", avatar(rank), name, score), rank);
}

/** @param {string[]} colours The players'. */
function confetti(colours) {
  const pieces = Array.from({ length: CONFETTI }, (_, n) => {
    const piece = inColourOf(element("i"), { colour: colours[n % colours.length] });
    piece.style.left = `${100 * Math.random()}%`;
    piece.style.animationDelay = `${1.2 * Math.random()}s`;
    return piece;
  });
  return element("div", "confetti", ...pieces);
}
