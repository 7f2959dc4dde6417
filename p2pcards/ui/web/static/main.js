/** Shows whichever screen the table calls for, with notices over it. */

import { button, element, fill } from "./dom.js";
import { GameScreen } from "./game.js";
import { CodeScreen, JoinScreen, MessageScreen } from "./join.js";
import { Notices } from "./notices.js";
import { RoomScreen } from "./room.js";
import { recall } from "./saved.js";
import { ScoresScreen } from "./scores.js";
import { Sheets } from "./sheets.js";
import { guardTaps } from "./steady.js";
import { Table } from "./table.js";

/** @import {Screen} from "./types.js" */

const table = new Table({ onChange: draw, onLine: (line) => notices.tell(line) });
const sheets = new Sheets(table);
const notices = new Notices(table);
const stage = element("main", "", element("div", "spinner"));

/** @type {Screen | null} */
let screen = null;
let screenKey = "";
/** The game that this page has seen being played. */
let followedGame = "";

/** @returns {[string, () => Screen] | null} A name for the screen, and a way to make it. */
function wantedScreen() {
  const { game, refusal, words, place } = table;
  if (refusal?.remedy === "code") return ["code", () => new CodeScreen(table)];
  if (refusal?.remedy === "none") return ["out", () => new MessageScreen(refusal.error)];
  if (table.isOpenElsewhere) {
    const takeBack = button("primary", () => table.connect(), words.playHere);
    return ["elsewhere", () => new MessageScreen(words.elsewhere, takeBack)];
  }
  if (place === "knocking") {
    const giveUp = button("secondary", () => table.sit(""), words.cancel);
    return ["knocking", () => new MessageScreen(words.knocking, giveUp)];
  }
  if (place === "entrance") return ["join", () => new JoinScreen(table)];
  if (place === "nowhere" || !table.room) return null;
  if (game && !game.outcome) {
    followedGame = game.id;
    return [`game ${game.id}`, () => new GameScreen(table, sheets)];
  }
  const concernsUs = game && (game.me !== null || game.id === followedGame);
  if (concernsUs && (table.isTelevision || recall("scoresSeen") !== game.id)) {
    return [`scores ${game.id}`, () => new ScoresScreen(table, sheets, draw)];
  }
  return ["room", () => new RoomScreen(table, sheets)];
}

function draw() {
  const wanted = wantedScreen();
  document.documentElement.lang = table.words.language ?? "en";
  document.documentElement.classList.toggle("television", table.isTelevision);
  document.title =
    table.isGuest && table.game?.status.call ? `● ${table.words.yourTurn}` : "p2pcards";
  if (wanted) {
    const [name, make] = wanted;
    const key = [name, table.words.language, table.isTelevision].join();
    if (key !== screenKey) {
      screenKey = key;
      sheets.close();
      screen = make();
      fill(stage, screen.root);
      document.body.classList.toggle("at-scores", screen instanceof ScoresScreen);
    }
  }
  screen?.update();
  sheets.update();
  notices.update();
}

/** Safari lays a page out under the keyboard, so we size ours to the part that shows. */
function fitViewport() {
  const viewport = window.visualViewport;
  if (viewport && viewport.scale < 1.01) {
    document.documentElement.style.setProperty("--height", `${viewport.height}px`);
    document.documentElement.classList.toggle("short", viewport.height < 480);
    window.scrollTo(0, 0);
  }
  draw();
}

fill(document.body, stage, sheets.root, notices.root);
guardTaps(document.body, () => table.game?.isRace ?? false);
window.visualViewport?.addEventListener("resize", fitViewport);
window.addEventListener("hashchange", () => table.connect());
window.addEventListener("online", () => table.connect());
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) table.connect();
});
fitViewport();
table.connect();
