/** The page's one state, and the changes to it that every screen needs. It uses no DOM. */

/** @import {Key} from "./connection/saved.js" */
/** @import {Choice, Command, Entrance, LaptopSnapshot, Line, OpenTable, PlayBots, TableSnapshot, TurnedAway, WordedBanner, Words} from "./types.js" */
/** @import {Tune} from "./widgets/sound.js" */

/**
 * Something for `main.js` to do outside the page. `tappedAt` is the `timeStamp` of the tap.
 * @typedef {{kind: "send", command: Command, tappedAt: number}
 *   | {kind: "keep", key: Key, value: string}
 *   | {kind: "sound", tune: Tune}
 *   | {kind: "upload", file: File}
 *   | {kind: "connect"}} Effect
 */

/**
 * What slides up over a screen. `about` names a player, a pile or a game, for the sheets that need one.
 * @typedef {{name: TableSheet | LaptopSheet, about: string}} Sheet
 * @typedef {"menu" | "lesson" | "chat" | "invitation" | "seat" | "asides" | "removable" | "remove" | "leave"} TableSheet
 * @typedef {"game" | "giveUp" | "address" | "doctor" | "settings" | "words" | "putAside" | "quit"} LaptopSheet
 */

/**
 * How a game is laid out: in one column, in two, or with the seats round a table.
 * @typedef {"upright" | "sideways" | "round"} Layout
 */

/** @typedef {{text: string, classes: string, ms: number}} Toast */

/** With more than these waiting, the oldest is left to the log. */
const MOST_WAITING_TOASTS = 4;

/** @typedef {ReturnType<typeof newState>} State */

/**
 * All times are as `performance.now()` gives them.
 * @param {(key: Key) => string} recall
 * @param {string} code A private table's, from the address.
 * @param {boolean} isTelevision
 */
export function newState(recall, code = "", isTelevision = false) {
  return {
    now: 0,
    /** For how long this screen has shown the current ask. */
    raceMs: 0,
    effects: /** @type {Effect[]} */ ([]),

    // What the laptop has said
    language: "en",
    languages: /** @type {Choice[]} */ ([]),
    words: /** @type {Words} */ ({}),
    /** Where this browser is. It stays there while it looks for the laptop. */
    place: /** @type {"nowhere" | "entrance" | "knocking" | "inside"} */ ("nowhere"),
    entrance: /** @type {Entrance | null} */ (null),
    turnedAway: /** @type {TurnedAway | null} */ (null),
    /** Only the owner's page has this. */
    laptop: /** @type {LaptopSnapshot | null} */ (null),
    table: /** @type {TableSnapshot | null} */ (null),
    lines: /** @type {Line[]} */ ([]),
    /** Those of the game or the replay that is on the screen, by the names that faces give them. */
    pictures: /** @type {Record<string, string>} */ ({}),
    tip: "",
    lostSince: /** @type {number | null} */ (null),
    isOpenElsewhere: false,

    // This browser
    code,
    isTelevision,
    kept: { muted: recall("muted"), scoresSeen: recall("scoresSeen") },
    device: {
      layout: /** @type {Layout} */ ("upright"),
      /** There is room beside the table for the scores, the log and the chat. */
      hasSide: false,
      height: 0,
      isShort: false,
      isTouch: false,
      usesKeys: false,
    },
    /** The pixels that the hand may take, and the width of one of its cards. */
    handRoom: { width: 0, height: 0, card: 0 },

    // What is on the screen
    /** The name of the screen behind the door, which has the game's id in it. */
    screen: "",
    screenSince: 0,
    /** The id of the last game that this page has seen being played. */
    followedGame: "",
    sheet: /** @type {Sheet | null} */ (null),
    toast: { text: "", classes: "", until: 0 },
    waitingToasts: /** @type {Toast[]} */ ([]),
    typed: { name: recall("name"), code: "", chat: "", address: "" },
    hasUnreadChat: false,
    /** The game's last table of scores or showdown, which stays within a tap. */
    lastResult: /** @type {WordedBanner | null} */ (null),
    /** What the owner has chosen on the first screen. `people` is 0 for any number. */
    lobby: {
      showsPast: false,
      people: 0,
      table: /** @type {Pick<OpenTable, "plays" | "policy">} */ ({}),
      level: /** @type {PlayBots["level"]} */ ("normal"),
    },
    isChatAtEnd: true,
    /** The sentence of a question to which the person has said "not now". */
    putOff: "",
    /** Since when the person has been called on to move. */
    myTurnSince: /** @type {number | null} */ (null),
    picking: newPicking(),
    entries: newEntries(""),
    /** Whether a tap gave the answer box its focus. Nothing else brings an iPhone's keyboard up. */
    wasBoxTapped: false,
    /** A race's button has counted as the finger landed, and must not count again as it lifts. */
    hasTapCounted: false,
  };
}

/** The cards that are picked, and when moves can be tapped. `table/picking.js` keeps it. */
function newPicking() {
  return {
    /** It changes whenever a tap would come to mean something else. */
    meaning: "",
    ask: -1,
    /** A card that was tapped, and can be played in several ways. */
    held: /** @type {number | null} */ (null),
    marked: /** @type {number[]} */ ([]),
    hasMoves: false,
    hadMovesAt: Number.NEGATIVE_INFINITY,
    guardedUntil: 0,
    sendingUntil: 0,
    /** What the move that is on its way to the table takes: some cards, or from a pile. */
    underway: nothingUnderway(),
  };
}

/** @returns {{cards: number[], pile: number | undefined}} */
export function nothingUnderway() {
  return { cards: [], pile: undefined };
}

/**
 * What has been typed or set for the moves of one ask. `table/forms.js` keeps it.
 * @param {string} ask
 */
export function newEntries(ask) {
  return {
    ask,
    answer: "",
    /** The label of the last move that took an answer. */
    answerLabel: "",
    /** The id of the move whose amount is being set, if several differ only in their choice. */
    chosen: "",
    /** As they were typed, which may be outside their range. */
    amounts: /** @type {Map<string, string>} */ (new Map()),
    forms: /** @type {Map<string, Record<string, string>>} */ (new Map()),
  };
}

/**
 * @param {State} state
 * @param {Command} command
 * @param {number} tappedAt
 */
export function send(state, command, tappedAt = state.now) {
  state.effects.push({ kind: "send", command, tappedAt });
}

/**
 * A handler that sends a command.
 * @param {Command} command
 * @returns {(state: State) => void}
 */
export function sending(command) {
  return (state) => send(state, command);
}

/**
 * A handler that opens a sheet.
 * @param {Sheet["name"]} name
 * @returns {(state: State) => void}
 */
export function opening(name, about = "") {
  return (state) => {
    state.sheet = { name, about };
    state.isChatAtEnd = true;
    if (name === "doctor" || name === "words") send(state, { do: name }); // the laptop fills them
  };
}

/**
 * The laptop has refused a command, or never got it.
 * @param {State} state
 * @param {Command} command
 * @param {string} why
 */
export function refused(state, command, why) {
  if (command.do === "make-move") state.picking.sendingUntil = 0;
  if (command.do === "say") state.typed.chat ||= command.text ?? "";
  if (command.do !== "draft" && state.place === "inside") toast(state, why);
}

/**
 * Answer a tap with a sentence, at once.
 * @param {State} state
 * @param {string} text
 */
export function toast(state, text) {
  state.toast = { text, classes: "notice", until: state.now + timeToRead(text) };
}

/**
 * Show some news for a while, once what came before it has been shown.
 * @param {State} state
 * @param {string} text
 * @param {string} classes
 */
export function queueToast(state, text, classes, ms = timeToRead(text)) {
  state.waitingToasts = [...state.waitingToasts, { text, classes, ms }].slice(-MOST_WAITING_TOASTS);
  showNextToast(state);
}

/** @param {State} state */
export function showNextToast(state) {
  const next = state.now >= state.toast.until && state.waitingToasts.shift();
  if (next) state.toast = { text: next.text, classes: next.classes, until: state.now + next.ms };
}

/**
 * A game's banners make no sense once it is over. Chat and notices stay.
 * @param {State} state
 */
export function dropMoments(state) {
  const isMoment = (/** @type {{classes: string}} */ { classes }) => classes.startsWith("moment");
  state.waitingToasts = state.waitingToasts.filter((each) => !isMoment(each));
  if (isMoment(state.toast)) state.toast.until = 0;
}

/** @param {string} text */
function timeToRead(text) {
  return 2000 + 50 * text.length;
}

/**
 * Have the browser remember something until its next visit.
 * @param {State} state
 * @param {Key} key
 * @param {string} value
 */
export function keep(state, key, value) {
  if (key === "muted" || key === "scoresSeen") state.kept[key] = value;
  state.effects.push({ kind: "keep", key, value });
}

/**
 * Whether there is something that the browser's Back can close.
 * @param {State} state
 */
export function canGoBack({ sheet, lobby }) {
  return sheet !== null || lobby.showsPast;
}

/** @param {State} state */
export function goBack(state) {
  if (state.sheet) state.sheet = null;
  else if (state.laptop?.lobby?.replay) send(state, { do: "close-replay" });
  else state.lobby.showsPast = false;
}

/**
 * The owner's page makes sounds if their terminal would ring.
 * @param {State} state
 */
export function isMuted({ laptop, kept }) {
  return laptop ? !laptop.bell : Boolean(kept.muted);
}

/** @param {State} state */
export function reconnect(state) {
  state.effects.push({ kind: "connect" });
}

/**
 * @param {State} state
 * @param {string} name If it is empty, the browser stops knocking and is asked for a name.
 */
export function sit(state, name) {
  if (name) keep(state, "name", name);
  keep(state, "sitsAs", name);
  watch(state, false);
}

/**
 * @param {State} state
 * @param {boolean} isTelevision
 */
export function watch(state, isTelevision) {
  state.isTelevision = isTelevision;
  state.turnedAway = null;
  reconnect(state);
}

/**
 * Whether this browser plays, and does not only look on.
 * @param {State} state
 */
export function takesPart(state) {
  return state.place === "inside" && !state.isTelevision;
}
