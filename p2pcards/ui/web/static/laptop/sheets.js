/** The sheets that only the laptop's owner has, and what the laptop itself asks or reports. */

import { confirmation, entry, speak, toggleSound } from "../screens/sheets.js";
import { opening, send, sending } from "../state.js";
import { button, form, node } from "../widgets/nodes.js";
import {
  answerButton,
  chip,
  iconButton,
  levels,
  rememberingBox,
  select,
} from "../widgets/parts.js";
import { boxArt } from "./lobby.js";

/** @import {Content} from "../screens/sheets.js" */
/** @import {LaptopSheet, State} from "../state.js" */
/** @import {Command, LaptopSnapshot, PlayBots} from "../types.js" */
/** @import {Child} from "../widgets/nodes.js" */

/** @typedef {(state: State, laptop: LaptopSnapshot, about: string) => Content | null} SheetView */

/** @type {Record<LaptopSheet, SheetView>} */
export const SHEETS = {
  game,
  doctor,
  settings,
  words: ownWords,
  address: (state) => ({ title: state.words.typeAddress, body: [addressForm(state)] }),
  giveUp({ words }, { lobby }, id) {
    const label = lobby?.unfinished.find((each) => each.id === id)?.label;
    const body = confirmation(
      `${label}. ${words.noWayBack}`,
      words.giveUp,
      { do: "give-up", text: id },
      words,
    );
    return { title: words.giveUpQuestion, body };
  },
  putAside: (state) => gettingUp(state, state.words.putAside, { do: "stand-up" }),
  quit: (state) => gettingUp(state, state.words.quit, { do: "quit" }),
};

/**
 * @param {State} state
 * @param {LaptopSnapshot} laptop
 * @returns {Content | null}
 */
export function laptopsQuestion(state, { needs_code, busy_with, report, lobby }) {
  const { words } = state;
  const cancel = sending({ do: "cancel" });
  const question = lobby?.pack_question;
  if (needs_code) {
    const asking = textForm(state, "code", words.laptopCode, words.ok, (text) => ({
      do: "code",
      text,
    }));
    return {
      title: words.laptopCode,
      body: [node("p", {}, words.laptopCodeHelp), asking],
      onClose: cancel,
    };
  }
  if (busy_with) {
    const body = [node("div.spinner"), button(".secondary", cancel, {}, words.cancel)];
    return { title: busy_with, body, onClose: cancel };
  }
  if (question) {
    const decline = sending({ do: "decline-pack" });
    const body = [
      question.warning && node("p.warning", {}, question.warning),
      button(".secondary", decline, {}, words.no),
      answerButton(".danger", question.agree),
    ];
    return { title: question.sentence, body, onClose: decline };
  }
  if (report.length === 0) return null;
  const ok = button(".primary", cancel, { attributes: { autofocus: true } }, words.ok);
  return {
    title: "p2pcards",
    body: [...report.map((text) => node("p", {}, text)), ok],
    onClose: cancel,
  };
}

/**
 * The three ways to play a game, each with what can be chosen for it.
 * @type {SheetView}
 */
function game({ words, lobby: chosen }, laptop, id) {
  const tile = laptop.lobby?.games.find(({ info }) => info.id === id);
  if (!tile) return null;
  const plays = chosen.table.plays ?? laptop.plays;
  const policy = chosen.table.policy ?? laptop.policy;
  const { knock, open } = words;
  const policies = Object.entries({ knock, open, private: words.private }).map(
    ([value, label]) => ({ value, label }),
  );
  const { level } = chosen;
  const body = [
    node(
      "div.about-game",
      {},
      boxArt(tile, words),
      node("p", {}, tile.info.lesson[0], node("span.note", {}, tile.info.players)),
    ),
    entry(words.openTable, sending({ do: "open", text: id, plays, policy }), ".primary"),
    node(
      "div.row.choices",
      {},
      chip(words.iPlay, plays, (state) => {
        state.lobby.table.plays = !plays;
      }),
      select(words.whoGetsIn, policies, policy, (state, value) => {
        state.lobby.table.policy = /** @type {LaptopSnapshot["policy"]} */ (value);
      }),
    ),
    node(
      "div.row.with-bots",
      {},
      entry(words.playBots, sending({ do: "solo", text: id, level, at_once: true })),
      select(words.level, levels(words), level ?? "", (state, value) => {
        state.lobby.level = /** @type {PlayBots["level"]} */ (value);
      }),
    ),
    entry(words.learn, sending({ do: "learn", text: id })),
    entry(words.rulesFirst, sending({ do: "solo", text: id, level }), ".quiet"),
    tile.is_own &&
      node(
        "div.row",
        {},
        entry(words.checkPack, sending({ do: "check-pack", text: id })),
        entry(words.removePack, sending({ do: "remove-pack", text: id }), ".danger"),
      ),
  ];
  return { title: tile.info.title, body };
}

/**
 * The doctor starts as the sheet opens. Problems come first.
 * @type {SheetView}
 */
function doctor(state, { findings, is_diagnosing, lobby, log_file }) {
  const { words } = state;
  const sorted = ["bad", "note", "good"].flatMap((kind) =>
    findings.filter((each) => each.kind === kind),
  );
  const items = sorted.map(({ kind, mark, sentence }) =>
    node(`li.${kind}`, { key: sentence }, node("strong", {}, mark), node("span", {}, sentence)),
  );
  const body = [
    lobby && entry(words.typeAddress, opening("address")),
    is_diagnosing
      ? node("p.lead", {}, words.checking)
      : button(".secondary", sending({ do: "doctor" }), {}, words.checkAgain),
    node("ul.findings", {}, ...items),
    node("p.note", {}, `${words.logFile} ${log_file}`),
  ];
  return { title: lobby ? words.noTable : words.noPhone, body };
}

/** @type {SheetView} */
function settings(state, laptop) {
  const { words } = state;
  /** @type {import("../widgets/nodes.js").Handler} */
  const change = (now) => send(now, { do: "name", text: now.typed.name.trim() });
  const name = rememberingBox(
    state.typed,
    { field: "name", label: words.yourName, maxlength: 16 },
    { on: { change } },
  );
  /** @type {(label: string, control: Child) => Child} */
  const setting = (label, control) => node("label.option", {}, node("strong", {}, label), control);
  const body = [
    setting(words.yourName, name),
    setting(words.language, select(words.language, state.languages, state.language, speak)),
    node(
      "div.chips",
      {},
      chip(words.sound, laptop.bell, toggleSound),
      chip(words.sort, laptop.sort, sending({ do: "sort", on: !laptop.sort })),
    ),
    entry(words.ownWords, opening("words")),
    node("p.note", {}, `${words.folder} ${laptop.folder}`),
    node("p.note", {}, `${words.logFile} ${laptop.log_file}`),
  ];
  return { title: words.settings, body };
}

/** @type {SheetView} */
function ownWords({ words }, { lobby }) {
  const items = (lobby?.words ?? []).map(({ word, list_name, forget }) =>
    node(
      "li",
      {},
      node("span.who", {}, node("strong", {}, word), node("span.note", {}, list_name)),
      iconButton("close", `${words.remove}: ${word}`, sending(forget)),
    ),
  );
  return {
    title: words.ownWords,
    body: [items.length > 0 ? node("ul.people", {}, ...items) : node("p", {}, words.noOwnWords)],
  };
}

/**
 * @param {State} state
 * @param {string} title
 * @param {Command} command
 */
function gettingUp({ words, table }, title, command) {
  const hasGuests = (table?.game?.guests.length ?? 0) > 0;
  const warning = hasGuests ? `${words.seatIsKept} ${words.guestsGoToo}` : words.seatIsKept;
  return { title: `${title}?`, body: confirmation(warning, title, command, words) };
}

/** @param {State} state */
function addressForm(state) {
  const { words } = state;
  const asking = textForm(state, "address", words.typeAddress, words.sitDown, (text) => ({
    do: "join-address",
    text,
  }));
  return node("div.stack", {}, node("p", {}, words.addressHelp), asking);
}

/**
 * @param {State} state
 * @param {"code" | "address"} field
 * @param {string} label
 * @param {string} verb
 * @param {(text: string) => Command} commandFor
 */
function textForm({ typed }, field, label, verb, commandFor) {
  const box = rememberingBox(
    typed,
    { field, label, maxlength: 40 },
    { attributes: { required: true, autofocus: true } },
  );
  return form(
    ".row",
    (state) => send(state, commandFor(state.typed[field].trim())),
    {},
    box,
    node("button.primary", {}, verb),
  );
}
