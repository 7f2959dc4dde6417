/** What slides up over a screen: the menu, the lesson, the chat and the like. */

import { cardPicture } from "./cards.js";
import { button, element, fill, form, redraw, textBox } from "./dom.js";
import { iconButton, qrCode } from "./parts.js";
import { recall, remember } from "./saved.js";

/** @import {Child} from "./dom.js" */
/** @import {Table} from "./table.js" */

/**
 * @typedef {object} Sheet
 * @property {string} title
 * @property {unknown} data It is drawn anew when this changes.
 * @property {() => Child[]} draw
 */

/** One sheet at a time. It follows the table while it is open. */
export class Sheets {
  #table;
  #title = element("h2");
  #body = element("div", "sheet-body stack");
  /** @type {(() => Sheet) | null} */
  #current = null;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.root = element("dialog", "sheet");
    this.root.addEventListener("cancel", () => this.close());
    this.root.addEventListener("click", (event) => {
      if (event.target === this.root) this.close();
    });
  }

  /** @param {"menu" | "lesson" | "chat" | "invitation"} name */
  open(name) {
    const sheets = {
      menu: () => this.#menu(),
      lesson: () => this.#lesson(),
      chat: () => this.#chat(),
      invitation: () => this.#invitation(),
    };
    this.#show(sheets[name], name === "chat" && this.#chatBox());
  }

  /** @param {string} name Show all that can be seen of this player's cards. */
  openSeat(name) {
    this.#show(() => {
      const seat = this.#table.game?.seats.find((each) => each.name === name);
      const facts = [seat?.points, seat?.count, seat?.tag, seat?.note].filter(Boolean).join(" · ");
      const cards = (seat?.cards ?? []).map((card) => cardPicture(card, this.#table.words));
      const draw = () => [element("p", "", facts), element("div", "spread", ...cards)];
      return { title: name, data: seat, draw };
    });
  }

  /**
   * @param {string} title
   * @param {string} text
   * @param {string} yes
   * @param {() => void} then
   */
  confirm(title, text, yes, then) {
    const draw = () => [
      text && element("p", "", text),
      this.#entry(this.#table.words.cancel, () => {}),
      this.#entry(yes, then, "danger"),
    ];
    this.#show(() => ({ title, data: title, draw }));
  }

  close() {
    this.#current = null;
    this.root.close();
    fill(this.root);
  }

  update() {
    if (this.#current) {
      const { title, data, draw } = this.#current();
      const body = this.#body;
      const isAtEnd = body.scrollTop + body.clientHeight >= body.scrollHeight - 20;
      this.#title.textContent = title;
      redraw(body, [title, data], draw);
      if (isAtEnd && body.querySelector(".lines")) body.scrollTop = body.scrollHeight;
    }
  }

  /**
   * @param {() => Sheet} sheet
   * @param {Child} footer
   */
  #show(sheet, footer = null) {
    const close = iconButton("close", this.#table.words.close, () => this.close());
    this.#current = sheet;
    this.#body = element("div", "sheet-body stack");
    const head = element("div", "sheet-head", this.#title, close);
    fill(this.root, element("div", "sheet-inside", head, this.#body, footer));
    if (!this.root.open) this.root.showModal();
    this.update();
  }

  /**
   * A button that closes the sheet first.
   * @param {string} label
   * @param {() => void} then
   */
  #entry(label, then, classes = "secondary") {
    const choose = () => {
      this.close();
      then();
    };
    return button(classes, choose, label);
  }

  /** @returns {Sheet} */
  #menu() {
    const table = this.#table;
    const { words, game, languages } = table;
    const actions = game && !game.outcome && table.isGuest ? game.actions : [];
    const isMuted = recall("muted") !== "";
    const removable = table.isGuest ? table.door.removable : [];
    const otherLanguages = languages.filter(({ value }) => value !== words.language);
    const draw = () => [
      ...actions.map((action) =>
        this.#entry(action.label, () => table.send({ do: action.do, text: action.text })),
      ),
      this.#entry(words.lesson, () => this.open("lesson")),
      this.#entry(words.invite, () => this.open("invitation")),
      removable.length > 0 && this.#entry(words.removeSomeone, () => this.#pickWhomToRemove()),
      this.#entry(isMuted ? words.soundOn : words.soundOff, () =>
        remember("muted", isMuted ? "" : "yes"),
      ),
      ...otherLanguages.map(({ value, label }) => this.#entry(label, () => this.#speak(value))),
      table.isGuest
        ? this.#entry(words.leave, () => this.#confirmLeaving(), "danger")
        : this.#entry(words.sitDown, () => table.watch(false)),
    ];
    return { title: words.menu, data: [actions, removable], draw };
  }

  #pickWhomToRemove() {
    const { words, door } = this.#table;
    const draw = () =>
      door.removable.map((name) => this.#entry(name, () => this.confirmRemoving(name)));
    this.#show(() => ({ title: words.removeSomeone, data: null, draw }));
  }

  /** @param {string} name */
  confirmRemoving(name) {
    const { words, game } = this.#table;
    const warning = game && !game.outcome ? words.removeWarning : "";
    const remove = () => this.#table.send({ do: "remove", text: name });
    this.confirm(`${words.remove}: ${name}?`, warning, words.remove, remove);
  }

  /** @param {string} language */
  #speak(language) {
    remember("language", language);
    this.#table.connect();
  }

  #confirmLeaving() {
    const { words, game } = this.#table;
    const leave = () => this.#table.send({ do: "leave" });
    if (game?.me && !game.outcome)
      this.confirm(words.leaveForGood, game.leaveWarning, words.leave, leave);
    else leave();
  }

  /** @returns {Sheet} */
  #lesson() {
    const { title, paragraphs } = this.#table.lesson;
    const draw = () => paragraphs.map((text, n) => element("p", n === 0 ? "lead" : "", text));
    return { title, data: paragraphs, draw };
  }

  /** @returns {Sheet} */
  #invitation() {
    const { words, invitation } = this.#table;
    return { title: words.invite, data: invitation, draw: () => [qrCode(invitation, words)] };
  }

  /** @returns {Sheet} */
  #chat() {
    const { words, lines } = this.#table;
    const draw = () => {
      const items = lines.map(({ kind, name, text }) =>
        element("li", kind, name && element("strong", "", name), text),
      );
      return [element("ul", "lines", ...items)];
    };
    return { title: words.chat, data: lines, draw };
  }

  #chatBox() {
    const words = this.#table.words;
    const box = textBox(words.say, 200);
    box.placeholder = words.say;
    box.enterKeyHint = "send";
    const say = async () => {
      const text = box.value;
      box.value = "";
      if (text.trim() && !(await this.#table.send({ do: "say", text }))) box.value ||= text;
    };
    return form("row", say, box, element("button", "primary", words.send));
  }
}
