/** The whole page: whichever screen the state calls for, with notices over it. */

import { reconnect, sit, takesPart } from "../state.js";
import { button, node } from "../widgets/nodes.js";
import { answerButton } from "../widgets/parts.js";
import { codeScreen, messageScreen, nameScreen } from "./entrance.js";

/** @import {State} from "../state.js" */
/** @import {OpenKnock, Words} from "../types.js" */

/**
 * It is null until it has loaded.
 * @typedef {typeof import("./inside.js") | typeof import("../laptop/laptop.js") | null} Inside
 */

/** After so long without the laptop, the page says what to do if it is gone. */
const ADVICE_AFTER_MS = 8000;
/** The owner's link is on the laptop itself, so a short silence is only some slow work. */
const OWNERS_ADVICE_AFTER_MS = 2000;

/**
 * @param {State} state
 * @param {Inside} inside
 */
export function page(state, inside) {
  const outside = screenOutside(state);
  const main = node("main", {}, outside ?? inside?.screen(state) ?? node("div.spinner"));
  const sheet = inside && !outside ? [inside.sheet(state)] : [];
  return [main, ...sheet, notices(state)];
}

/**
 * The times at which the page looks different although nothing has happened.
 * @param {State} state
 */
export function pageChangesAt({ toast, lostSince }) {
  if (lostSince === null) return [toast.until];
  return [toast.until, lostSince + ADVICE_AFTER_MS, lostSince + OWNERS_ADVICE_AFTER_MS];
}

/**
 * The screen for a browser that is not at the table.
 * @param {State} state
 */
function screenOutside(state) {
  const { turnedAway, words, place, entrance } = state;
  if (turnedAway?.remedy === "code") return codeScreen(state, turnedAway.why);
  if (turnedAway?.remedy === "none") return messageScreen(turnedAway.why);
  if (state.isOpenElsewhere) {
    return messageScreen(words.elsewhere, button(".primary", reconnect, {}, words.playHere));
  }
  if (place === "knocking") {
    return messageScreen(
      words.knocking,
      button(".secondary", (now) => sit(now, ""), {}, words.cancel),
    );
  }
  return place === "entrance" && entrance ? nameScreen(state, entrance) : null;
}

/**
 * What shows over any screen: a lost link, a knock, and a passing sentence.
 * @param {State} state
 */
function notices(state) {
  const { toast, words } = state;
  const knock = takesPart(state) && state.table?.knock;
  return node(
    "div.notices",
    { attributes: { role: "status" } },
    node("div.lost", {}, ...aboutTheLink(state).map((text) => text && node("p", {}, text))),
    node("div.knock", {}, ...(knock ? knockAnswers(knock, words) : [])),
    node(
      "div.toast",
      { is: { [toast.classes]: toast.classes } },
      state.now < toast.until && toast.text,
    ),
  );
}

/** @param {State} state */
function aboutTheLink({ turnedAway, lostSince, words, now, laptop }) {
  if (turnedAway?.remedy === "wait") return [turnedAway.why];
  if (lostSince === null || turnedAway?.remedy === "none") return [];
  if (laptop) {
    const isLong = now - lostSince >= OWNERS_ADVICE_AFTER_MS;
    return isLong ? [words.notAnswering, `${words.logFile} ${laptop.log_file}`] : [];
  }
  return [words.reconnecting, now - lostSince >= ADVICE_AFTER_MS ? words.laptopGone : ""];
}

/**
 * @param {OpenKnock} knock
 * @param {Words} words
 */
function knockAnswers({ name, sentence }, words) {
  return [
    node("p", {}, sentence),
    answerButton(".secondary", { label: words.no, command: { do: "refuse", text: name } }),
    answerButton(".primary", { label: words.letIn, command: { do: "admit", text: name } }),
  ];
}
