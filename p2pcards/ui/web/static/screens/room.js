/** The waiting room. Where nobody plays at the laptop, its first guest sets it up. */

import { opening, send, sending } from "../state.js";
import { button, node } from "../widgets/nodes.js";
import { avatar, chip, fittedName, iconButton, levels, qrCode, select } from "../widgets/parts.js";
import { header } from "./sheets.js";

/** @import {State} from "../state.js" */
/** @import {OptionRow, RoomMember, RoomSnapshot, SetLevel, TableSnapshot, Words} from "../types.js" */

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
      { attributes: { tabindex: 0 } },
      players(room, words),
      node("div.stack", {}, game, options),
      !table.solo && waysIn(state, table),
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
 * The QR code. The laptop's owner is also told what other laptops need.
 * @param {State} state
 * @param {TableSnapshot} table
 */
function waysIn({ words, laptop }, { invitation, way_in }) {
  /** @type {(label: string, value: string) => import("../widgets/nodes.js").Child} */
  const fact = (label, value) =>
    value && node("p.note", {}, `${label}: `, node("strong", {}, value));
  return node(
    "section.panel.stack.ways-in",
    { is: { first: laptop } },
    qrCode(invitation, words),
    fact(words.laptopAddress, way_in.address),
    fact(words.laptopCode, way_in.code),
    laptop && button(".quiet", opening("doctor"), {}, words.noPhone),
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
    "section.panel.stack",
    {},
    node(
      "div.panel-head",
      {},
      node("h2", {}, words.players),
      // It stands over the list, so that it stays under the finger as the list grows.
      room.is_mine && button(".secondary", sending({ do: "bot" }), {}, words.addBot),
    ),
    node("ol.people", { is: { many: seated.length > FEW_PEOPLE } }, ...rows),
    seated.length > 2 && node("p.note", {}, words.seatOrder),
    room.too_many && node("p.warning", {}, room.too_many),
    room.tally && node("p.tally", {}, room.tally),
  );
}

/**
 * A bot is removed at once, and a person only after a second tap.
 * @param {RoomMember} member
 * @param {Words} words
 */
function player(member, words) {
  const { name, level } = member;
  const remove = level ? sending({ do: "remove", text: name }) : opening("remove", name);
  /** @type {(state: State, value: string) => void} */
  const setLevel = (state, value) =>
    send(state, { do: "level", name, level: /** @type {SetLevel["level"]} */ (value) });
  const isMyBot = level && member.is_removable;
  const notes = [member.is_me && words.you, !isMyBot && member.note, member.partners].filter(
    Boolean,
  );
  return node(
    "li",
    { key: name },
    avatar(member),
    node("span.who", {}, fittedName(name), node("span.note", {}, notes.join(" · "))),
    isMyBot && select(name, levels(words), level, setLevel),
    member.can_move_up &&
      iconButton("up", `${words.moveUp}: ${name}`, sending({ do: "up", text: name })),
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
      ? select(words.game, room.games, room.info?.id ?? "", (now, text) =>
          send(now, { do: "game", text }),
        )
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
  /** @type {(state: State, value: string) => void} */
  const set = (state, value) => send(state, { do: "set", option: name, value });
  if (boxes) {
    const chips = boxes.map((box) =>
      chip(box.label, box.is_ticked, (now) => set(now, box.if_toggled)),
    );
    return node("div.chips", {}, ...chips);
  }
  if (choices.length > 0) return select(label, choices, value, set);
  return node("input", {
    value,
    attributes: { "aria-label": label },
    on: { change: (state, event) => set(state, event.target.value) },
  });
}
