/** Small things that several screens show. */

import { button, element, svg } from "./dom.js";

/** @import {Table} from "./table.js" */
/** @import {Action, Invitation, Words} from "./types.js" */

const QR_MARGIN = 3;
export const MOOD_MARKS = { good: "✓", bad: "✕" };
const ICONS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  chat: "M5 5h14v10h-8l-4 4v-4H5z",
  close: "M6 6l12 12M18 6L6 18",
  hint: "M9 18h6M10 21h4M12 3a6 6 0 0 0-3.5 10.9V15h7v-1.1A6 6 0 0 0 12 3z",
  arrow: "M4 12h15M13 6l6 6-6 6",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const attributes = { viewBox: "0 0 24 24", class: "icon", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => void} onClick
 */
export function iconButton(name, label, onClick) {
  const made = button("icon-button", onClick, icon(name));
  made.setAttribute("aria-label", label);
  return made;
}

/**
 * The next question's button may have the same label in the same place. `data-is` tells the tap
 * guard that it is another, so that a double tap does not answer both.
 * @param {Table} table
 * @param {string} classes
 * @param {Action} action
 */
export function answerButton(table, classes, action) {
  const made = button(
    classes,
    () => table.send({ do: action.do, text: action.text }),
    action.label,
  );
  made.dataset.is = `${action.do} ${action.text}`;
  return made;
}

/**
 * Give an element a player's colour, as `--player`.
 * @template {HTMLElement} Made
 * @param {Made} made
 * @param {{colour: string}} player
 */
export function inColourOf(made, player) {
  made.style.setProperty("--player", player.colour);
  return made;
}

/** @param {{name: string, colour: string}} player */
export function avatar(player) {
  const [initial] = player.name.toUpperCase();
  const made = inColourOf(element("span", "avatar", initial), player);
  made.setAttribute("aria-hidden", "true");
  return made;
}

export function logo() {
  const cards = [..."P2PCARDS"].map((letter) => element("span", "", letter));
  const made = element("h1", "logo", ...cards);
  made.setAttribute("aria-label", "p2pcards");
  return made;
}

/**
 * The QR code and the address, or nothing if there is no link.
 * @param {Invitation} invitation
 * @param {Words} words
 */
export function qrCode({ rows, address }, words) {
  if (rows.length === 0) return null;
  const squares = rows.flatMap((row, y) =>
    [...row].map((square, x) => (square === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const size = rows.length + 2 * QR_MARGIN;
  const viewBox = `${-QR_MARGIN} ${-QR_MARGIN} ${size} ${size}`;
  const code = svg("svg", { viewBox, "aria-hidden": "true" }, svg("path", { d: squares.join("") }));
  return element("div", "qr", code, element("p", "", words.scan), element("strong", "", address));
}
