/** Moves that take a number, or a form. */

import { button, element, form, textBox } from "./dom.js";

/** @import {Moves} from "./moves.js" */
/** @import {Table} from "./table.js" */
/** @import {Amount, Move} from "./types.js" */

/** A slider between two buttons, and the button that makes the move. */
export class AmountEntry {
  #value;
  #amount;
  #label;
  #slider = element("input");

  /**
   * @param {Move} move
   * @param {Amount} amount
   * @param {Table} table
   * @param {Moves} moves
   */
  constructor(move, amount, table, moves) {
    this.#amount = amount;
    this.#label = move.label;
    this.#value = amount.min;
    this.confirm = button("move go", (tap) => moves.make(move, tap, { amount: this.#value }));
    const { min, max, step, stride } = amount;
    Object.assign(this.#slider, { type: "range", min, max, step });
    this.#slider.setAttribute("aria-label", move.label);
    this.#slider.addEventListener("input", () => this.#slide());
    const less = this.#stepper("−", table.words.less, -stride);
    const more = this.#stepper("+", table.words.more, stride);
    const hint = move.hint && element("small", "", move.hint);
    this.confirm.append(element("strong"), hint);
    this.confirm.dataset.is = move.id;
    this.root = element("div", "amount", less, this.#slider, more, this.confirm);
    this.#set(min);
  }

  /**
   * @param {string} sign
   * @param {string} label
   * @param {number} change
   */
  #stepper(sign, label, change) {
    const made = button("move step", () => this.#set(this.#value + change), sign);
    made.setAttribute("aria-label", label);
    return made;
  }

  /** The slider stops at round numbers, and at its ends. */
  #slide() {
    const { min, max, stride } = this.#amount;
    const value = this.#slider.valueAsNumber;
    this.#set(value === max ? max : min + Math.round((value - min) / stride) * stride);
  }

  /** @param {number} value */
  #set(value) {
    this.#value = Math.max(this.#amount.min, Math.min(this.#amount.max, value));
    this.#slider.valueAsNumber = this.#value;
    this.confirm.firstElementChild?.replaceChildren(`${this.#label} ${this.#value}`);
  }
}

/** A box for each field. The laptop is told what is typed, and hands that in if time runs out. */
export class FormEntry {
  #boxes;

  /**
   * @param {Move} move
   * @param {Table} table
   * @param {Moves} moves
   */
  constructor(move, table, moves) {
    this.#boxes = new Map(move.fields.map(({ id, label }) => [id, textBox(label, 80)]));
    const rows = move.fields.map(({ id, label, text }) => {
      const box = /** @type {HTMLInputElement} */ (this.#boxes.get(id));
      box.value = text;
      box.enterKeyHint = "next";
      box.addEventListener("keydown", (key) => this.#goOn(key, box));
      return element("label", "", element("span", "", label), box);
    });
    this.confirm = element("button", "primary", move.label);
    const handIn = (/** @type {Event} */ event) => moves.make(move, event, this.#details());
    this.root = form("sheet-of-words", handIn, ...rows, this.confirm);
    this.root.addEventListener("input", () => {
      table.send({ do: "draft", name: move.id, ...this.#details() });
    });
  }

  focus() {
    [...this.#boxes.values()].find((box) => !box.value)?.focus();
  }

  #details() {
    return { fields: Object.fromEntries([...this.#boxes].map(([id, box]) => [id, box.value])) };
  }

  /**
   * Enter goes on to the next box that is empty, and to the button if none follows.
   * @param {KeyboardEvent} key
   * @param {HTMLInputElement} box
   */
  #goOn(key, box) {
    if (key.key !== "Enter") return;
    key.preventDefault();
    const boxes = [...this.#boxes.values()];
    const later = boxes.slice(boxes.indexOf(box) + 1);
    (later.find((each) => !each.value) ?? this.confirm).focus();
  }
}
