/** What slides up over a screen, such as the menu or the chat, and the bar that opens it. */

import { isMuted, keep, opening, reconnect, send, sending, takesPart, watch } from "../state.js";
import { asidesTitle, cardsWithPlayers } from "../table/piles.js";
import { cardPicture } from "../widgets/cards.js";
import { button, node } from "../widgets/nodes.js";
import { iconButton, qrCode } from "../widgets/parts.js";
import { chatBox, followingLog, log } from "./log.js";

/** @import {State, TableSheet} from "../state.js" */
/** @import {Command, TableSnapshot, Words} from "../types.js" */
/** @import {Child, Handler, Options} from "../widgets/nodes.js" */

/**
 * @typedef {object} Content
 * @property {string} title
 * @property {Child[]} body
 * @property {Options} [options] For the element that holds the body.
 * @property {Child} [footer]
 * @property {Handler} [onClose] If closing it has to tell the laptop.
 */

/** @typedef {(state: State, table: TableSnapshot, about: string) => Content} SheetView */

/**
 * The bar at the top of every screen at a table.
 * @param {State} state
 * @param {string} title
 * @param {string[]} facts
 * @param {Child} more A button of the game's own.
 */
export function header(state, title, facts, more = null) {
  const { words, hasUnreadChat, table } = state;
  const about = [...facts, table?.room?.watching].filter(Boolean).join(" · ");
  const chat = table?.solo ? words.log : words.chat;
  return node(
    "header",
    {},
    node("div.heading", {}, node("h1", {}, title), node("p", {}, about)),
    more,
    takesPart(state) &&
      iconButton("chat", hasUnreadChat ? `${chat}: ${words.unread}` : chat, opening("chat"), {
        unread: hasUnreadChat,
      }),
    iconButton("menu", words.menu, opening("menu")),
  );
}

/**
 * One sheet at a time. It follows the table while it is open.
 * @param {State} state
 */
export function sheet(state) {
  const { table, sheet: open } = state;
  const view = open && SHEETS[/** @type {TableSheet} */ (open.name)];
  return dialog(state, open, table && view ? view(state, table, open.about) : null);
}

/**
 * @param {State} state
 * @param {unknown} reason It is opened anew whenever this changes.
 * @param {Content | null} content
 */
export function dialog({ words, toast, now }, reason, content) {
  const onClose = content?.onClose ?? close;
  /** @type {Handler} */
  const cancel = (state, event) => {
    event.preventDefault();
    onClose(state, event);
  };
  return node(
    "dialog.sheet",
    {
      attributes: { "aria-label": content?.title },
      on: { cancel, click: (now, tap) => tap.target === tap.currentTarget && onClose(now, tap) },
      effect: {
        when: content && reason,
        run: (element) => {
          element.close();
          if (content) element.showModal();
          element.querySelector("[autofocus]")?.focus();
        },
      },
    },
    content &&
      node(
        "div.sheet-inside",
        { key: content.title },
        node(
          "div.sheet-head",
          {},
          node("h2", {}, content.title),
          iconButton("close", words.close, onClose),
        ),
        node(
          "div.sheet-body.stack",
          { attributes: { tabindex: 0 }, ...content.options },
          ...content.body,
        ),
        toast.classes === "notice" && now < toast.until && node("p.warning", {}, toast.text),
        content.footer,
      ),
  );
}

/** @type {Record<TableSheet, SheetView>} */
const SHEETS = {
  menu,
  chat,
  lesson({ words, device }, { room }) {
    const paragraphs = (room?.info?.lesson ?? []).map((text, n) =>
      node("p", { is: { lead: n === 0 } }, text),
    );
    const special = room?.special_rules.join(" ");
    return {
      title: room?.title ?? "",
      body: [
        ...paragraphs,
        special && node("p", {}, `${words.rulesDiffer} ${special}`),
        !device.isTouch && node("p.note", {}, words.keys),
      ],
    };
  },
  invitation: ({ words }, { invitation }) => ({
    title: words.invite,
    body: [qrCode(invitation, words)],
  }),
  asides(state, { game }) {
    const piles = game?.view.aside_piles ?? [];
    const body = piles
      .filter(({ count }) => count > 0)
      .flatMap((pile) => [
        piles.length > 1 && node("h3", {}, pile.label),
        cardsWithPlayers(state, pile),
      ]);
    return { title: asidesTitle(state, piles), body };
  },
  seat(state, { game }, name) {
    const { words } = state;
    const seat = game?.view.seats.find((each) => each.name === name);
    const presence = seat?.away ? words.away : seat?.bot && words.bot;
    const facts = [seat?.points, seat?.holding, seat?.note, seat?.tag, presence];
    const cards = (seat?.cards ?? []).map((card) => cardPicture(card, state));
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
function menu(state, table) {
  const { words } = state;
  const { game, playing, removable, invitation } = table;
  const actions = playing && game && takesPart(state) ? game.actions : [];
  const otherLanguages = state.languages.filter(({ value }) => value !== state.language);
  const body = [
    ...actions.map(({ label, command }) => entry(label, sending(command))),
    entry(words.lesson, opening("lesson")),
    invitation && entry(words.invite, opening("invitation")),
    removable.length > 0 && entry(words.removeSomeone, opening("removable")),
    entry(isMuted(state) ? words.soundOn : words.soundOff, toggleSound),
    ...otherLanguages.map(({ value, label }) => entry(label, (now) => speak(now, value))),
    ...(state.laptop ? ownersWaysOut(words, table) : [wayOut(state, table)]),
  ];
  return { title: words.menu, body };
}

/**
 * @param {State} state
 * @param {TableSnapshot} table
 */
function wayOut(state, { game, playing }) {
  if (!takesPart(state)) return entry(state.words.sitDown, (now) => watch(now, false));
  const leave = playing && game?.seated ? opening("leave") : sending({ do: "leave" });
  return entry(state.words.leave, leave, ".danger");
}

/**
 * @param {Words} words
 * @param {TableSnapshot} table
 */
function ownersWaysOut(words, { game, playing, solo }) {
  const isAtStake = playing && game && !game.is_practice && (game.seated || game.guests.length > 0);
  return [
    !solo && entry(words.noPhone, opening("doctor")),
    isAtStake
      ? entry(words.putAside, opening("putAside"))
      : entry(words.toLobby, sending({ do: "stand-up" })),
    isAtStake && game.seated && entry(words.leave, opening("leave"), ".danger"),
    entry(words.quit, isAtStake ? opening("quit") : sending({ do: "quit" }), ".danger"),
  ];
}

/** @type {SheetView} */
function chat(state, { solo, game }) {
  const { words } = state;
  return {
    title: solo ? words.log : words.chat,
    body: log(state, game?.view.seats ?? []),
    options: followingLog(state),
    footer: takesPart(state) && !solo && chatBox(state),
  };
}

/**
 * @param {string | false | undefined} warning
 * @param {string} yes
 * @param {Command} command
 * @param {Words} words
 */
export function confirmation(warning, yes, command, words) {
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
export function entry(label, then, classes = ".secondary") {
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
export function toggleSound(state) {
  if (state.laptop) send(state, { do: "bell", on: isMuted(state) });
  else keep(state, "muted", isMuted(state) ? "" : "yes");
}

/**
 * @param {State} state
 * @param {string} language
 */
export function speak(state, language) {
  if (state.laptop) return send(state, { do: "language", text: language });
  keep(state, "language", language);
  reconnect(state);
}
