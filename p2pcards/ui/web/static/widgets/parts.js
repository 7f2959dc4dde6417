/** Small things that several screens show. */

import { sending } from "../state.js";
import { button, node, textBox } from "./nodes.js";

/** @import {State} from "../state.js" */
/** @import {Action, Choice, WordedColour, WordedInvitation, Words} from "../types.js" */
/** @import {Handler, Options} from "./nodes.js" */

/** @typedef {{name: string, colour: WordedColour | null}} Player */

const QR_MARGIN = 3;
const SHORT_NAME = 4;
export const MOOD_MARKS = { good: "✓", bad: "✕" };
const ICONS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  chat: "M5 5h14v10h-8l-4 4v-4H5z",
  close: "M6 6l12 12M18 6L6 18",
  hint: "M9 18h6M10 21h4M12 3a6 6 0 0 0-3.5 10.9V15h7v-1.1A6 6 0 0 0 12 3z",
  up: "M12 19V5M6 11l6-6 6 6",
  back: "M20 12H5M11 6l-6 6 6 6",
  arrow: "M4 12h15M13 6l6 6-6 6",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return drawing("svg.icon", "0 0 24 24", ICONS[name]);
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {Handler} onClick
 * @param {Options["is"]} is
 */
export function iconButton(name, label, onClick, is = {}) {
  return button(
    `.icon-button.opens-${name}`,
    onClick,
    { is, attributes: { "aria-label": label, title: label } },
    icon(name),
  );
}

/**
 * The next question's button may have the same label in the same place. `data-is` tells the tap
 * guard that it is another, so that a double tap does not answer both.
 * @param {string} classes
 * @param {Action} action
 */
export function answerButton(classes, { label, command }) {
  const key = JSON.stringify(command);
  return button(classes, sending(command), { key, attributes: { "data-is": key } }, label);
}

/**
 * The style that gives an element a player's colour.
 * @param {Player} player
 */
export function inColourOf({ colour }) {
  return { "--player": colour?.tint };
}

/** @param {Player} player */
export function avatar(player) {
  const [initial] = player.name.toUpperCase();
  return node(
    "span.avatar",
    { style: inColourOf(player), attributes: { "aria-hidden": "true" } },
    initial,
  );
}

/**
 * Text on one line, which `fit.js` shrinks to its room. If it would get too small, `brief` stands
 * in for it.
 * @param {string} classes
 * @param {string} text
 */
export function fitted(classes, text, brief = "") {
  const attributes = { "data-brief": brief || null };
  return node(`span.fit${classes}`, { key: text, attributes }, node("span", {}, text));
}

/**
 * A name that is never cut. One that is too long becomes "Oma W.", or else its initials.
 * @param {string} name
 */
export function fittedName(name) {
  const brief = name.split(/[ -]+/).map((part, place) => {
    const letters = [...part];
    const staysWhole = /^\d+$/.test(part) || (place === 0 && letters.length <= SHORT_NAME);
    return staysWhole ? part : `${letters[0] ?? ""}.`;
  });
  return fitted(".name", name, brief.join(" "));
}

/**
 * A list to choose from.
 * @param {string} label
 * @param {Choice[]} choices
 * @param {string} value
 * @param {(state: State, value: string) => void} choose
 */
export function select(label, choices, value, choose) {
  const options = choices.map((each) =>
    node("option", { key: each.value, attributes: { value: each.value } }, each.label),
  );
  /** @type {Handler} */
  const change = (state, event) => choose(state, event.target.value);
  return node("select", { value, attributes: { "aria-label": label }, on: { change } }, ...options);
}

/**
 * A button that is on or off.
 * @param {string} label
 * @param {boolean} isOn
 * @param {Handler} toggle
 */
export function chip(label, isOn, toggle) {
  return button(
    ".chip",
    toggle,
    { key: label, attributes: { "aria-pressed": String(isOn) } },
    label,
  );
}

/**
 * The bots' levels, to choose from.
 * @param {Words} words
 */
export function levels({ easy, normal, hard }) {
  return Object.entries({ easy, normal, hard }).map(([value, label]) => ({ value, label }));
}

export function logo() {
  const cards = [..."P2PCARDS"].map((letter) => node("span", {}, letter));
  return node("h1.logo", { attributes: { "aria-label": "p2pcards" } }, ...cards);
}

/**
 * The QR code and the address, or nothing if there is no link.
 * @param {WordedInvitation | null} invitation
 * @param {Words} words
 */
export function qrCode(invitation, words) {
  if (!invitation) return null;
  const { rows, address } = invitation;
  const squares = rows.flatMap((row, y) =>
    [...row].map((square, x) => (square === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const size = rows.length + 2 * QR_MARGIN;
  const code = drawing("svg", `${-QR_MARGIN} ${-QR_MARGIN} ${size} ${size}`, squares.join(""));
  return node("div.qr", {}, code, node("p", {}, words.scan), node("strong", {}, address));
}

/**
 * @param {string} selector
 * @param {string} viewBox
 * @param {string} path
 */
function drawing(selector, viewBox, path) {
  const attributes = { viewBox, "aria-hidden": "true" };
  return node(selector, { attributes }, node("path", { attributes: { d: path } }));
}

/**
 * A text box whose text is kept in one field of `state.typed`.
 * @param {State["typed"]} typed
 * @param {{field: keyof State["typed"], label: string, maxlength: number}} box
 * @param {Options} options
 */
export function rememberingBox(typed, { field, label, maxlength }, options) {
  /** @type {(state: State, text: string) => void} */
  const set = (state, text) => {
    state.typed[field] = text;
  };
  return textBox({ label, maxlength, value: typed[field], set }, options);
}
