/** What the table asks apart from moves: to go on, to end a pause, or to agree to a motion. */

import { button, element, redraw } from "./dom.js";
import { answerButton } from "./parts.js";

/** @import {Table} from "./table.js" */
/** @import {Question} from "./types.js" */

/** A panel over the table. One that does not block the game can be put off. */
export class QuestionPanel {
  root = element("div", "question");
  #table;
  #putOff = "";

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.root.setAttribute("role", "alert");
  }

  /** @param {Question | null} question */
  update(question) {
    if (question === null) this.#putOff = "";
    const shown = question?.text === this.#putOff ? null : question;
    this.root.classList.toggle("blocks", Boolean(shown?.blocks));
    redraw(this.root, shown, () => [shown && this.#panel(shown)]);
  }

  /** @param {Question} question */
  #panel(question) {
    const table = this.#table;
    const answers = question.actions.map((action) => answerButton(table, "primary", action));
    const putOff = () => {
      if (question.decline) table.send({ do: question.decline.do, text: question.decline.text });
      this.#putOff = question.text;
      this.update(question);
    };
    return element(
      "div",
      "panel stack",
      element("h2", "", question.text),
      question.detail && element("p", "", question.detail),
      element(
        "div",
        "row",
        !question.blocks && button("secondary", putOff, table.words.later),
        ...answers,
      ),
    );
  }
}
