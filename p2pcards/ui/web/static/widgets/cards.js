/** Cards, drawn from a pack's faces. A colour is always named or has a symbol. */

import { node } from "./nodes.js";

/** @import {CardView, WordedColour, WordedFace, Words} from "../types.js" */
/** @import {Node} from "./nodes.js" */

/**
 * The style that gives an element a colour, as `--tint`, and black or white to go on it, as
 * `--ink`.
 * @param {WordedColour | null | undefined} colour
 */
export function tint(colour) {
  return colour ? { "--tint": colour.tint, "--ink": colour.is_bright ? "#1c1c1c" : "#fff" } : {};
}

/**
 * @param {CardView} card
 * @param {Words} words
 */
function cardName(card, words) {
  return (card.face ?? card.back)?.name ?? words.faceDown;
}

/**
 * @param {CardView} card
 * @param {Words} words
 * @param {WordedColour | null} highlight The part to draw large, or the colour that a wild stands for.
 * @returns {Node}
 */
export function cardPicture(card, words, highlight = null) {
  const face = card.face ?? card.back;
  const named = highlight && face && !face.colour ? `, ${highlight.name}` : "";
  return {
    ...(face ? facePicture(face, highlight) : node("span.card.face-down")),
    key: card.id,
    is: { "reverse-side": card.face === null && card.back !== null },
    attributes: { "data-card": card.id, role: "img", "aria-label": cardName(card, words) + named },
  };
}

/**
 * @param {WordedFace} face
 * @param {WordedColour | null} highlight
 */
function facePicture(face, highlight) {
  if (face.parts.length > 0) return partsPicture(face, highlight);
  const colour = face.colour ?? highlight;
  const isShort = [...face.label].length <= 3;
  if (colour?.symbol && isShort) return suitPicture(face, colour);
  const sign = face.symbol || (isShort ? face.label : "");
  const label = sign && sign !== face.label && face.label;
  const caption = [
    colour && captionPart(".colour", colour.name),
    label && captionPart(".kind", label),
  ];
  return node(
    colour ? "span.card" : "span.card.colourless",
    { style: tint(colour) },
    node("span.corner", {}, sign),
    sign ? emblem(sign) : wording(face.label),
    node("span.caption", {}, ...caption),
  );
}

/**
 * @param {WordedFace} face
 * @param {WordedColour} suit
 */
function suitPicture(face, suit) {
  const symbol = `${suit.symbol}\ufe0e`; // as a letter in the suit's colour, and not as an emoji
  const corner = node("span.corner", {}, face.label, node("span", {}, symbol));
  return node("span.card.suit", { style: tint(suit) }, corner, node("span.pip", {}, symbol));
}

/**
 * A face of several parts, such as three letters.
 * @param {WordedFace} face
 * @param {WordedColour | null} highlight
 */
function partsPicture(face, highlight) {
  const main = face.parts.find((part) => part.colour?.name === highlight?.name);
  const chips = face.parts.map((part) =>
    node("span.part", { is: { chosen: part === main }, style: tint(part.colour) }, part.label),
  );
  const parts = node("span.parts", {}, ...chips);
  return node("span.card", { style: tint(main?.colour) }, main && emblem(main.label), parts);
}

/**
 * Words in the middle of a card, as large as the longest of them and their number allow.
 * @param {string} label
 */
function wording(label) {
  const letters = Math.max(5, longestWord(label), 1.3 * Math.sqrt(label.length));
  return node("span.wording", { style: { "--letters": letters } }, label);
}

/**
 * @param {string} classes
 * @param {string} text
 */
function captionPart(classes, text) {
  return node(`span${classes}`, { style: { "--letters": longestWord(text) } }, text);
}

/** @param {string} text */
function longestWord(text) {
  return Math.max(...text.split(" ").map((word) => word.length));
}

/** @param {string} sign */
function emblem(sign) {
  return node("span.emblem", {}, node("span", { is: { wide: [...sign].length > 1 } }, sign));
}
