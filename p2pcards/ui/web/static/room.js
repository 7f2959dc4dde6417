/** The waiting room. */

import { button, element, redraw } from "./dom.js";
import { Header } from "./header.js";
import { avatar, iconButton, qrCode } from "./parts.js";

/** @import {Sheets} from "./sheets.js" */
/** @import {Table} from "./table.js" */
/** @import {Choice, Option, Person, Room, TickBox} from "./types.js" */

/** A TV lists more than these in two columns. */
const FEW_PEOPLE = 5;

/** Who is here and what they will play. Where no one plays at the laptop, its first guest decides. */
export class RoomScreen {
  #table;
  #sheets;
  #header;
  #people = element("section", "panel");
  #game = element("section", "panel stack");
  #options = element("div", "options");
  #details;
  #invitation = element("section", "panel");
  #footer = element("footer");

  /**
   * @param {Table} table
   * @param {Sheets} sheets
   */
  constructor(table, sheets) {
    this.#table = table;
    this.#sheets = sheets;
    this.#header = new Header(table, sheets);
    const summary = element("summary", "", table.words.options);
    this.#details = element("details", "panel", summary, this.#options);
    const left = element("div", "stack", this.#people, this.#game, this.#details);
    const body = element("div", "columns", left, this.#invitation);
    this.root = element("div", "screen room", this.#header.root, body, this.#footer);
  }

  update() {
    const { room, words, invitation } = this.#table;
    if (!room) return;
    this.#header.update(room.title, [room.name]);
    const listing = room.people.length > FEW_PEOPLE ? "people many" : "people";
    redraw(this.#people, [room.people, room.isMine, room.tally, room.tooMany], () => [
      element("h2", "", words.players),
      element("ul", listing, ...room.people.map((person) => this.#person(person, room))),
      room.tooMany && element("p", "warning", room.tooMany),
      room.tally && element("p", "tally", room.tally),
      room.isMine && button("secondary", () => this.#table.send({ do: "bot" }), words.addBot),
    ]);
    redraw(this.#game, [room.game, room.games, room.problem], () => this.#aboutGame(room));
    this.#details.hidden = room.options.length === 0 || this.#table.isTelevision;
    redraw(this.#options, [room.options, room.isMine], () =>
      room.options.map((option) => this.#option(option, room)),
    );
    redraw(this.#invitation, invitation, () => [qrCode(invitation, words)]);
    redraw(this.#footer, [room.isMine, room.note], () => [
      room.isMine
        ? button("primary", () => this.#table.send({ do: "start" }), words.start)
        : element("p", "waiting", room.note),
    ]);
  }

  /**
   * @param {Person} person
   * @param {Room} room
   */
  #person(person, room) {
    const words = this.#table.words;
    const name = element("strong", "", person.isMe ? `${person.name} (${words.you})` : person.name);
    const remove = () => this.#table.send({ do: "remove", text: person.name });
    const ask = () => this.#sheets.confirmRemoving(person.name);
    const label = `${words.remove}: ${person.name}`;
    const cross =
      room.isMine && !person.isMe && iconButton("close", label, person.isBot ? remove : ask);
    return element("li", "", avatar(person), name, element("span", "note", person.note), cross);
  }

  /** @param {Room} room */
  #aboutGame(room) {
    const { words, invitation, isTelevision } = this.#table;
    if (room.problem) {
      const go = button("primary", () => location.assign(invitation.link), words.otherLaptop);
      return [element("h2", "", room.problem), invitation.link && go];
    }
    /** @param {string} text */
    const choose = (text) => this.#table.send({ do: "game", text });
    return [
      room.isMine
        ? select(words.game, room.games, room.game, choose)
        : element("h2", "", room.title),
      element("p", "", room.tagline),
      !isTelevision && button("secondary", () => this.#sheets.open("lesson"), words.lesson),
    ];
  }

  /**
   * @param {Option} option
   * @param {Room} room
   */
  #option(option, room) {
    const about = element(
      "div",
      "",
      element("strong", "", option.label),
      element("p", "note", option.help),
    );
    const value = room.isMine ? this.#control(option) : element("span", "", option.shown);
    return element("div", "option", about, value);
  }

  /** @param {Option} option */
  #control(option) {
    /** @param {string} text */
    const set = (text) => this.#table.send({ do: "set", name: option.name, text });
    if (option.boxes) return tickBoxes(option.boxes, set);
    if (option.choices.length > 0) return select(option.label, option.choices, option.value, set);
    const box = element("input");
    box.value = option.value;
    box.setAttribute("aria-label", option.label);
    box.addEventListener("change", () => set(box.value));
    return box;
  }
}

/**
 * @param {string} label
 * @param {Choice[]} choices
 * @param {string} value
 * @param {(value: string) => void} onChange
 */
function select(label, choices, value, onChange) {
  const made = element("select", "", ...choices.map((each) => new Option(each.label, each.value)));
  made.value = value;
  made.setAttribute("aria-label", label);
  made.addEventListener("change", () => onChange(made.value));
  return made;
}

/**
 * @param {TickBox[]} boxes
 * @param {(value: string) => void} onChange
 */
function tickBoxes(boxes, onChange) {
  const chips = boxes.map((box) => {
    const chip = button("chip", () => onChange(box.ifToggled), box.label);
    chip.setAttribute("aria-pressed", String(box.isTicked));
    return chip;
  });
  return element("div", "chips", ...chips);
}
