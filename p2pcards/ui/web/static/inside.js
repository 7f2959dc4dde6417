/** The screens behind the door. They load after the name screen, so that a scan gets there sooner. */

import { GameScreen } from "./game.js";
import { RoomScreen } from "./room.js";
import { recall } from "./saved.js";
import { ScoresScreen } from "./scores.js";
import { Sheets } from "./sheets.js";

/** @import {Table} from "./table.js" */
/** @import {Screen} from "./types.js" */

/** Picks between the waiting room, the game and its scores, and has the sheets that go over them. */
export class Inside {
  #table;
  #draw;
  /** The game that this page has seen being played. */
  #followedGame = "";

  /**
   * @param {Table} table
   * @param {() => void} draw
   */
  constructor(table, draw) {
    this.#table = table;
    this.#draw = draw;
    this.sheets = new Sheets(table);
  }

  /** @returns {[string, () => Screen]} A name for the screen, and a way to make it. */
  wantedScreen() {
    const table = this.#table;
    const game = table.game;
    if (game && !game.outcome) {
      this.#followedGame = game.id;
      return [`game ${game.id}`, () => new GameScreen(table, this.sheets)];
    }
    const concernsUs = game && (game.me !== null || game.id === this.#followedGame);
    if (concernsUs && (table.isTelevision || recall("scoresSeen") !== game.id)) {
      return [`scores ${game.id}`, () => new ScoresScreen(table, this.sheets, this.#draw)];
    }
    return ["room", () => new RoomScreen(table, this.sheets)];
  }
}
