/** What shows over any screen: a passing sentence, a knock, and a lost link. */

import { element, redraw } from "./dom.js";
import { answerButton, MOOD_MARKS } from "./parts.js";
import { play } from "./sound.js";

/** @import {Table} from "./table.js" */
/** @import {Line} from "./types.js" */

const ADVICE_AFTER_MS = 8000;
const MOMENT_MS = 1500;

/** The latest moment, notice or chat line, for a few seconds; and a bar while the laptop is not heard. */
export class Notices {
  #table;
  #bar = element("div", "lost");
  #knock = element("div", "knock");
  #toast = element("div", "toast");
  #timer = 0;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.root = element("div", "notices", this.#bar, this.#knock, this.#toast);
    this.root.setAttribute("role", "status");
  }

  /** @param {Line} line */
  tell(line) {
    if (line.mood) {
      const game = this.#table.game;
      if (game?.isRace && !game.banner) return; // nothing may hide a race
      play(line.mood);
      if (game?.banner?.mood || game?.banner?.rows.length) return; // the table says it already
      this.#show(`${MOOD_MARKS[line.mood]} ${line.text}`, `moment ${line.mood}`, MOMENT_MS);
    } else if (line.kind !== "event" && line.kind !== "start") {
      const text = line.name ? `${line.name}: ${line.text}` : line.text;
      this.#show(text, line.kind, 2000 + 50 * text.length);
    }
  }

  /**
   * @param {string} text
   * @param {string} classes
   * @param {number} ms
   */
  #show(text, classes, ms) {
    this.#toast.textContent = text;
    this.#toast.className = `toast ${classes}`;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#toast.replaceChildren(), ms);
  }

  update() {
    const { lostSince, words, refusal } = this.#table;
    const sentences = refusal?.remedy === "wait" ? [refusal.error] : [];
    if (lostSince !== null && sentences.length === 0) {
      sentences.push(words.reconnecting);
      if (performance.now() - lostSince > ADVICE_AFTER_MS) sentences.push(words.laptopGone);
    }
    redraw(this.#bar, sentences, () => sentences.map((text) => text && element("p", "", text)));
    const knock = this.#table.isGuest ? this.#table.door.knock : null;
    redraw(this.#knock, knock, () => (knock ? this.#answers(knock.name, knock.text) : []));
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  #answers(name, text) {
    const table = this.#table;
    return [
      element("p", "", text),
      answerButton(table, "secondary", { label: table.words.no, do: "refuse", text: name }),
      answerButton(table, "primary", { label: table.words.letIn, do: "admit", text: name }),
    ];
  }
}
