/** What each message from the laptop does to the state. */

import { queueToast } from "../state.js";
import { MOOD_MARKS } from "../widgets/parts.js";

/** @import {State} from "../state.js" */
/** @import {Change, Line, News, Snapshot, ToPage} from "../types.js" */

const MAX_LINES = 200;
const MOMENT_MS = 1300;

/**
 * @param {State} state
 * @param {ToPage} message
 */
export function receive(state, message) {
  switch (message.kind) {
    case "greeting":
      state.language = message.language;
      state.languages = message.languages;
      state.words = message.words;
      return;
    case "entrance":
      state.entrance = message.entrance;
      return arrive(state, "entrance");
    case "knocking":
      return arrive(state, "knocking");
    case "turned-away":
      state.turnedAway = message;
      state.lostSince = null;
      return;
    case "replaced":
      state.isOpenElsewhere = true;
      return;
    case "news":
      return takeNews(state, message);
    default:
      return /** @satisfies {never} */ (message);
  }
}

/**
 * @param {State} state
 * @param {State["place"]} place
 */
function arrive(state, place) {
  const remedy = state.turnedAway?.remedy;
  const explainsTheNameScreen = place === "entrance" && (remedy === "name" || remedy === "anew");
  if (!explainsTheNameScreen) state.turnedAway = null;
  state.place = place;
  state.lostSince = null;
}

/**
 * @param {State} state
 * @param {News} news
 */
function takeNews(state, { is_first, changes, lines }) {
  /** @type {Snapshot} */
  const before = { laptop: state.laptop, table: state.table };
  Object.assign(state, changes.reduce(withChange, before));
  if (is_first) arrive(state, "inside");
  if (is_first || !before.table) state.lines = [];
  for (const line of lines) {
    note(state, line);
    if (!is_first) announce(state, line);
  }
}

/**
 * @param {State} state
 * @param {Line} line
 */
function note(state, line) {
  if (line.kind === "start") {
    state.lines = state.lines.filter((old) => old.kind === "chat");
    state.tip = "";
    state.lastResult = null;
  }
  if (line.kind === "tip") state.tip = line.text;
  else if (line.kind !== "notice") state.lines = [...state.lines.slice(-MAX_LINES), line];
}

/**
 * A copy with one part replaced. Whatever has not changed stays the same object.
 * @template Whole
 * @param {Whole} whole
 * @param {Change} change
 * @returns {Whole}
 */
function withChange(whole, { path: [step, ...rest], value }) {
  if (step === undefined) return /** @type {Whole} */ (value);
  const copy = /** @type {any} */ (Array.isArray(whole) ? [...whole] : { ...whole });
  copy[step] = withChange(copy[step], { path: rest, value });
  return copy;
}

/**
 * A moment gets a sound and a banner, and a notice or a line of chat shows for a few seconds.
 * @param {State} state
 * @param {Line} line
 */
function announce(state, { kind, text, name, mood }) {
  const view = state.table?.game?.view;
  if (mood) {
    if (view?.is_race && !view.banner) return; // nothing may hide a race
    state.effects.push({ kind: "sound", tune: mood });
    if (view?.banner?.mood) return; // the table says it already
    queueToast(state, `${MOOD_MARKS[mood]} ${text}`, `moment ${mood}`, MOMENT_MS);
  } else if (kind === "chat") {
    state.hasUnreadChat = true;
    queueToast(state, `${name}: ${text}`, kind);
  } else if (kind === "notice" || kind === "alarm") {
    queueToast(state, text, kind);
  }
}
