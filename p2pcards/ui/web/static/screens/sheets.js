/** What slides up over a screen, such as the menu or the chat, and the bar that opens it. */

import { isGuest, keep, opening, reconnect, send, sending, watch } from "../state.js";
import { cardPicture } from "../widgets/cards.js";
import { button, form, node } from "../widgets/nodes.js";
import { iconButton, qrCode, rememberingBox } from "../widgets/parts.js";

/** @import {Sheet, State} from "../state.js" */
/** @import {Command, TableSnapshot, Words} from "../types.js" */
/** @import {Child, Handler, Options} from "../widgets/nodes.js" */

/**
 * @typedef {object} Content
 * @property {string} title
 * @property {Child[]} body
 * @property {Options} [options] For the element that holds the body.
 * @property {Child} [footer]
 */

/** @typedef {(state: State, table: TableSnapshot, about: string) => Content} SheetView */

/**
 * The bar at the top of every screen at a table.
 * @param {State} state
 * @param {string} title
 * @param {string[]} facts
 */
export function header(state, title, facts) {
  const watching = state.table?.room?.watching;
  const heading = node("h1", {}, title, watching && node("small.watchers", {}, watching));
  return node(
    "header",
    {},
    node("div.heading", {}, heading, node("p", {}, facts.join(" · "))),
    isGuest(state) && iconButton("chat", state.words.chat, opening("chat")),
    iconButton("menu", state.words.menu, opening("menu")),
  );
}

/**
 * One sheet at a time. It follows the table while it is open.
 * @param {State} state
 */
export function sheet(state) {
  const { table, sheet: open } = state;
  const content = table && open && SHEETS[open.name](state, table, open.about);
  return node(
    "dialog.sheet",
    {
      on: { cancel: close, click: (now, tap) => tap.target === tap.currentTarget && close(now) },
      effect: {
        when: open,
        run: (dialog) => {
          dialog.close();
          if (content) dialog.showModal();
        },
      },
    },
    content &&
      node(
        "div.sheet-inside",
        {},
        node(
          "div.sheet-head",
          {},
          node("h2", {}, content.title),
          iconButton("close", state.words.close, close),
        ),
        node("div.sheet-body.stack", { key: open.name, ...content.options }, ...content.body),
        content.footer,
      ),
  );
}

/** @type {Record<Sheet["name"], SheetView>} */
const SHEETS = {
  menu,
  chat,
  lesson({ words }, { room }) {
    const paragraphs = (room?.info?.lesson ?? []).map((text, n) =>
      node("p", { is: { lead: n === 0 } }, text),
    );
    const special = room?.special_rules.join(" ");
    return {
      title: room?.title ?? "",
      body: [...paragraphs, special && node("p", {}, `${words.rulesDiffer} ${special}`)],
    };
  },
  invitation: ({ words }, { invitation }) => ({
    title: words.invite,
    body: [qrCode(invitation, words)],
  }),
  seat({ words }, { game }, name) {
    const seat = game?.view.seats.find((each) => each.name === name);
    const facts = seat
      ? [seat.points, seat.holding, seat.tag, seat.away ? words.away : seat.bot && words.bot]
      : [];
    const cards = (seat?.cards ?? []).map((card) => cardPicture(card, words));
    return {
      title: name,
      body: [node("p", {}, facts.filter(Boolean).join(" · ")), node("div.spread", {}, ...cards)],
    };
  },
  removable: ({ words }, { removable }) => ({
    title: words.removeSomeone,
    body: removable.map((name) => entry(name, opening("remove", name))),
  }),
  remove: ({ words }, { playing }, name) => ({
    title: `${words.remove}: ${name}?`,
    body: confirmation(
      playing && words.removeWarning,
      words.remove,
      { do: "remove", text: name },
      words,
    ),
  }),
  leave: ({ words }, { game }) => ({
    title: words.leaveForGood,
    body: confirmation(game?.leave_warning, words.leave, { do: "leave" }, words),
  }),
};

/** @type {SheetView} */
function menu(state, { game, playing, removable }) {
  const { words, kept } = state;
  const actions = playing && game && isGuest(state) ? game.actions : [];
  const otherLanguages = state.languages.filter(({ value }) => value !== state.language);
  const leave = playing && game?.seated ? opening("leave") : sending({ do: "leave" });
  const body = [
    ...actions.map(({ label, command }) => entry(label, sending(command))),
    entry(words.lesson, opening("lesson")),
    entry(words.invite, opening("invitation")),
    removable.length > 0 && entry(words.removeSomeone, opening("removable")),
    entry(kept.muted ? words.soundOn : words.soundOff, (now) =>
      keep(now, "muted", kept.muted ? "" : "yes"),
    ),
    ...otherLanguages.map(({ value, label }) => entry(label, (now) => speak(now, value))),
    isGuest(state)
      ? entry(words.leave, leave, ".danger")
      : entry(words.sitDown, (now) => watch(now, false)),
  ];
  return { title: words.menu, body };
}

/** @type {SheetView} */
function chat({ words, lines, typed, isChatAtEnd }) {
  const items = lines.map(({ kind, name, text }) =>
    node(`li.${kind}`, {}, name && node("strong", {}, name), text),
  );
  const box = rememberingBox(
    typed,
    { field: "chat", label: words.say, maxlength: 200 },
    { attributes: { placeholder: words.say, enterkeyhint: "send" } },
  );
  return {
    title: words.chat,
    body: [node("ul.lines", {}, ...items)],
    options: {
      // The chat follows new lines, unless the person has scrolled up to read.
      effect: { when: lines, run: (body) => isChatAtEnd && body.scrollTo(0, body.scrollHeight) },
      on: {
        scroll(state, { target }) {
          state.isChatAtEnd = target.scrollTop + target.clientHeight >= target.scrollHeight - 20;
        },
      },
    },
    footer: form(".row", say, {}, box, node("button.primary", {}, words.send)),
  };
}

/**
 * @param {string | false | undefined} warning
 * @param {string} yes
 * @param {Command} command
 * @param {Words} words
 */
function confirmation(warning, yes, command, words) {
  return [
    warning && node("p", {}, warning),
    entry(words.cancel, close),
    entry(yes, sending(command), ".danger"),
  ];
}

/**
 * A button that closes the sheet first.
 * @param {string} label
 * @param {Handler} then
 */
function entry(label, then, classes = ".secondary") {
  /** @type {Handler} */
  const choose = (state, tap) => {
    close(state);
    then(state, tap);
  };
  return button(classes, choose, { key: label }, label);
}

/** @param {State} state */
function close(state) {
  state.sheet = null;
}

/** @param {State} state */
function say(state) {
  if (state.typed.chat.trim()) send(state, { do: "say", text: state.typed.chat });
  state.typed.chat = "";
}

/**
 * @param {State} state
 * @param {string} language
 */
function speak(state, language) {
  keep(state, "language", language);
  reconnect(state);
}
