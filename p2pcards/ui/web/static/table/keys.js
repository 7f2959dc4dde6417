/** The terminal's keys, on the page. Each presses a button, or moves the focus among the moves. */

/** @import {State} from "../state.js" */

const BUTTONS_BY_KEY = new Map([
  ["escape", ".slot.held:not(.marked), .opens-menu"],
  [" ", ".call.shout, .move.shout"],
  ["x", ".call.catch"],
  ["h", ".opens-hint"],
  ["y", ".knock .primary:not([data-fresh])"],
  ["j", ".knock .primary:not([data-fresh])"],
  ["n", ".knock .secondary:not([data-fresh])"],
  ["arrowleft", ".replay .move.back"],
  ["arrowright", ".replay .move.forward"],
  ["arrowup", ".move.yes"],
  ["arrowdown", ".move.no"],
]);
const STEPS = new Map([
  ["arrowleft", -1],
  ["arrowup", -1],
  ["arrowright", 1],
  ["arrowdown", 1],
]);
/** The focus never goes to a call by itself, since that would give a catch away. */
const OFFERED = ":is(.slot, .place, .move)[data-offer]";
const PICKABLE = `${OFFERED}, .playable.marked, .slot.held`;
/** A letter that comes so soon after one that was typed into a box belongs to the same word. */
const TYPING_MS = 2000;

let lastTypedAt = Number.NEGATIVE_INFINITY;
let focusedFor = "";

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const key = event.key.toLowerCase();
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if (hasModifier || event.defaultPrevented || document.querySelector("dialog[open]")) return;
  if (isForABox(event, key)) return;
  const pressed = buttonFor(key);
  const step = STEPS.get(key);
  if (pressed) {
    event.preventDefault();
    if (!event.repeat || pressed.closest(".replay")) pressed.click();
  } else if (step) {
    moveFocus(event, step);
  }
}

/**
 * After a move, the focus goes to the next thing to pick, and meanwhile waits in the hand.
 * @param {State["picking"]} picking
 */
export function keepFocus({ meaning, held, marked }) {
  const focused = document.activeElement ?? document.body;
  const isLost = focused === document.body;
  const isOurs = focused.matches(".hand, .slot, .place, .move:not(.step, .most)");
  const situation = JSON.stringify([meaning, held, marked]);
  if (!(isLost || (isOurs && situation !== focusedFor))) return;
  const offered = all(OFFERED);
  const isNewAsk = JSON.parse(focusedFor || "[]")[0] !== meaning;
  const next = offered.find(
    (each) => focused.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  const target = (!isNewAsk && next) || offered[0];
  if (target) focusedFor = situation;
  (target ?? (isLost ? all(".hand")[0] : null))?.focus({ preventScroll: !target });
}

/**
 * @param {KeyboardEvent} event
 * @param {string} key
 */
function isForABox({ target, timeStamp }, key) {
  const isLetter = key.length === 1;
  if (target instanceof Element && target.matches("input, select")) {
    if (isLetter) lastTypedAt = timeStamp;
    const isVote = target.matches(".answer input") && (key === "arrowup" || key === "arrowdown");
    return !(isVote || key === "escape");
  }
  return isLetter && timeStamp - lastTypedAt < TYPING_MS;
}

/** @param {string} key */
function buttonFor(key) {
  if (/^[1-9]$/.test(key)) return all(".buttons > .move")[Number(key) - 1];
  const spaceIsTaken =
    key === " " &&
    document.activeElement?.matches(
      "[aria-pressed], summary, :is(header, .side, .question, .notices) button",
    );
  const selectors = (!spaceIsTaken && BUTTONS_BY_KEY.get(key)?.split(", ")) || [];
  return selectors.flatMap(all)[0];
}

/**
 * @param {KeyboardEvent} event
 * @param {number} step
 */
function moveFocus(event, step) {
  const pickable = all(PICKABLE);
  if (pickable.length === 0) return;
  event.preventDefault();
  const place = pickable.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  pickable.at(place < 0 ? 0 : (place + step) % pickable.length)?.focus();
}

/** @param {string} selector */
function all(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}
