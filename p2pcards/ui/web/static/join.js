/** The screens before a seat: the code, the name, the knock, and a seat that is open elsewhere. */

import { button, element, form, redraw, textBox } from "./dom.js";
import { avatar, logo } from "./parts.js";
import { recall } from "./saved.js";

/** @import {Child} from "./dom.js" */
/** @import {Table} from "./table.js" */

/** Asks for a name. It also offers the seats of those who are away, and the view for a TV. */
export class JoinScreen {
  #table;
  #name;
  #about = element("div", "about");
  #more = element("div", "stack");
  #isNew = true;

  /** @param {Table} table */
  constructor(table) {
    const words = table.words;
    this.#table = table;
    this.#name = textBox(words.askName, 16);
    this.#name.value = recall("name");
    this.#name.autocapitalize = "words";
    this.#name.enterKeyHint = "go";
    this.#name.required = true;
    const question = element("label", "stack", element("h2", "", words.askName), this.#name);
    const sitDown = element("button", "primary", words.sitDown);
    const asking = form("panel stack", () => table.sit(this.#name.value), question, sitDown);
    this.root = element("div", "screen entrance", logo(), this.#about, asking, this.#more);
  }

  update() {
    const table = this.#table;
    const { entrance, words, refusal } = table;
    if (!entrance) return;
    const { title, name, people, vacant, problem, otherLink } = entrance;
    redraw(this.#about, [entrance, refusal], () => [
      element("p", "", element("strong", "", title), ` · ${name}`),
      element("div", "avatars", ...people.map(avatar)),
      refusal && element("p", "warning", refusal.error),
      problem && element("p", "warning", problem),
    ]);
    redraw(this.#more, [vacant, otherLink], () => [
      vacant.length > 0 && element("p", "", words.wasHere),
      ...vacant.map((seat) => button("secondary", () => table.sit(seat.name), seat.label)),
      otherLink && button("secondary", () => location.assign(otherLink), words.otherLaptop),
      button("quiet", () => table.watch(true), words.watch),
    ]);
    if (this.#isNew) this.#name.select();
    this.#isNew = false;
  }
}

/** Asks for a private table's code, which then becomes part of the address. */
export class CodeScreen {
  #table;
  #why = element("p");

  /** @param {Table} table */
  constructor(table) {
    const words = table.words;
    const code = textBox(words.code, 5);
    code.autocapitalize = "characters";
    code.required = true;
    code.pattern = "[A-Za-z]{5}";
    const enter = () => table.enterCode(code.value.toUpperCase());
    const question = element("label", "stack", element("h2", "", words.code), this.#why, code);
    const asking = form("panel stack", enter, question, element("button", "primary", words.ok));
    this.#table = table;
    this.root = element("div", "screen entrance", logo(), asking);
  }

  update() {
    this.#why.textContent = this.#table.refusal?.error ?? "";
  }
}

/** One sentence, and what can be done about it. */
export class MessageScreen {
  /**
   * @param {string} text
   * @param {Child[]} children
   */
  constructor(text, ...children) {
    const panel = element("div", "panel stack", element("h2", "", text), ...children);
    this.root = element("div", "screen entrance", logo(), panel);
  }

  update() {}
}
