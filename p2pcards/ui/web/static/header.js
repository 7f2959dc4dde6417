/** The bar at the top of every screen at a table. */

import { element, redraw } from "./dom.js";
import { iconButton } from "./parts.js";

/** @import {Sheets} from "./sheets.js" */
/** @import {Table} from "./table.js" */

/** A title, a few facts, and the buttons for the chat and the menu. */
export class Header {
  #table;
  #heading = element("div", "heading");

  /**
   * @param {Table} table
   * @param {Sheets} sheets
   */
  constructor(table, sheets) {
    const words = table.words;
    this.#table = table;
    const chat = table.isGuest && iconButton("chat", words.chat, () => sheets.open("chat"));
    const menu = iconButton("menu", words.menu, () => sheets.open("menu"));
    this.root = element("header", "", this.#heading, chat, menu);
  }

  /**
   * @param {string} title
   * @param {string[]} facts
   */
  update(title, facts) {
    const watching = this.#table.room?.watching;
    redraw(this.#heading, [title, facts, watching], () => [
      element("h1", "", title, watching && element("small", "watchers", watching)),
      element("p", "", facts.join(" · ")),
    ]);
  }
}
