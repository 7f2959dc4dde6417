/** The waiting room. Where nobody plays at the laptop, its first guest sets it up. */

import { opening, send, sending } from "../state.js";
import { button, node } from "../widgets/nodes.js";
import { avatar, iconButton, qrCode } from "../widgets/parts.js";
import { header } from "./sheets.js";

/** @import {State} from "../state.js" */
/** @import {Choice, Command, OptionRow, RoomMember, RoomSnapshot, TableSnapshot, Words} from "../types.js" */

/** A TV lists more than these in two columns. */
const FEW_PEOPLE = 5;

/**
 * @param {State} state
 * @param {TableSnapshot} table
 * @param {RoomSnapshot} room
 */
export function roomScreen(state, table, room) {
  const { words } = state;
  const options = node(
    "details.panel",
    { attributes: { hidden: room.options.length === 0 || state.isTelevision } },
    node("summary", {}, words.options),
    node("div.options", {}, ...room.options.map((row) => option(row, room.is_mine))),
  );
  const game = node("section.panel.stack", {}, ...aboutGame(state, table, room));
  return node(
    "div.screen.room",
    {},
    header(state, room.title, [room.heading]),
    node(
      "div.columns",
      {},
      node("div.stack", {}, players(room, words), game, options),
      node("section.panel", {}, qrCode(table.invitation, words)),
    ),
    node(
      "footer",
      {},
      room.is_mine
        ? button(".primary", sending({ do: "start" }), {}, words.start)
        : node("p.waiting", {}, room.waiting_note),
    ),
  );
}

/**
 * @param {RoomSnapshot} room
 * @param {Words} words
 */
function players(room, words) {
  const seated = room.members.filter((member) => member.colour);
  const rows = seated.map((member) => player(member, words));
  return node(
    "section.panel",
    {},
    node("h2", {}, words.players),
    node("ul.people", { is: { many: seated.length > FEW_PEOPLE } }, ...rows),
    room.too_many && node("p.warning", {}, room.too_many),
    room.tally && node("p.tally", {}, room.tally),
    room.is_mine && button(".secondary", sending({ do: "bot" }), {}, words.addBot),
  );
}

/**
 * A bot is removed at once, and a person only after a second tap.
 * @param {RoomMember} member
 * @param {Words} words
 */
function player(member, words) {
  const { name } = member;
  const remove = member.level ? sending({ do: "remove", text: name }) : opening("remove", name);
  return node(
    "li",
    { key: name },
    avatar(member),
    node("strong", {}, member.is_me ? `${name} (${words.you})` : name),
    node("span.note", {}, member.note),
    member.is_removable && iconButton("close", `${words.remove}: ${name}`, remove),
  );
}

/**
 * @param {State} state
 * @param {TableSnapshot} table
 * @param {RoomSnapshot} room
 */
function aboutGame({ words, isTelevision }, { invitation }, room) {
  if (room.problem) {
    const go =
      invitation &&
      button(".primary", () => location.assign(invitation.link), {}, words.otherLaptop);
    return [node("h2", {}, room.problem), go];
  }
  return [
    room.is_mine
      ? select(words.game, room.games, room.info?.id ?? "", (text) => ({ do: "game", text }))
      : node("h2", {}, room.title),
    node("p", {}, room.info?.lesson[0]),
    !isTelevision && button(".secondary", opening("lesson"), {}, words.lesson),
  ];
}

/**
 * @param {OptionRow} row
 * @param {boolean} isMine
 */
function option(row, isMine) {
  const about = node("div", {}, node("strong", {}, row.label), node("p.note", {}, row.help));
  return node(
    "div.option",
    { key: row.name },
    about,
    isMine ? control(row) : node("span", {}, row.shown),
  );
}

/** @param {OptionRow} row */
function control({ name, label, value, choices, boxes }) {
  /** @type {(value: string) => Command} */
  const setTo = (value) => ({ do: "set", option: name, value });
  if (boxes) {
    const chips = boxes.map((box) =>
      button(
        ".chip",
        sending(setTo(box.if_toggled)),
        { attributes: { "aria-pressed": String(box.is_ticked) } },
        box.label,
      ),
    );
    return node("div.chips", {}, ...chips);
  }
  return choices.length > 0
    ? select(label, choices, value, setTo)
    : changeable("input", label, value, setTo);
}

/**
 * @param {string} label
 * @param {Choice[]} choices
 * @param {string} value
 * @param {(value: string) => Command} commandFor
 */
function select(label, choices, value, commandFor) {
  const children = choices.map((each) =>
    node("option", { key: each.value, attributes: { value: each.value } }, each.label),
  );
  return { ...changeable("select", label, value, commandFor), children };
}

/**
 * A box or a list that sends a command when its value has been changed.
 * @param {"input" | "select"} tag
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => Command} commandFor
 */
function changeable(tag, label, value, commandFor) {
  return node(tag, {
    value,
    attributes: { "aria-label": label },
    on: { change: (state, event) => send(state, commandFor(event.target.value)) },
  });
}
