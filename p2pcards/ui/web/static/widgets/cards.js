/** Cards, drawn from a pack's faces. A colour is always named or has a symbol. */

import { node } from "./nodes.js";

/** @import {CardView, WordedColour, WordedFace, Words} from "../types.js" */
/** @import {Node} from "./nodes.js" */

/** @typedef {{words: Words, pictures: Record<string, string>}} Kit What cards are drawn with. */
/** @typedef {Pick<CardView, "id" | "face"> & Partial<CardView>} Drawn */

/** For each label of a die, the places in a grid of three by three that have a pip. */
const PIPS = new Map([
  ["1", [4]],
  ["2", [2, 6]],
  ["3", [2, 4, 6]],
  ["4", [0, 2, 6, 8]],
  ["5", [0, 2, 4, 6, 8]],
  ["6", [0, 2, 3, 5, 6, 8]],
]);

/**
 * The style that gives an element a colour, as `--tint`, and black or white to go on it, as
 * `--ink`.
 * @param {WordedColour | null | undefined} colour
 */
export function tint(colour) {
  return colour ? { "--tint": colour.tint, "--ink": colour.is_bright ? "#1c1c1c" : "#fff" } : {};
}

/**
 * @param {Drawn} card
 * @param {Words} words
 */
function cardName({ face, back, note, marked, is_die }, words) {
  const name = (face ?? back)?.name ?? (is_die ? words.hiddenDie : words.faceDown);
  return [name, note, marked && words.marked].filter(Boolean).join(", ");
}

/**
 * @param {Drawn} card
 * @param {Kit} kit
 * @param {WordedColour | null} highlight The part to draw large, or the colour that a wild stands for.
 * @returns {Node}
 */
export function cardPicture(card, { words, pictures }, highlight = null) {
  const face = card.face ?? card.back;
  const named = highlight && face && !face.colour ? `, ${highlight.name}` : "";
  const hidden = card.is_die ? die("?") : node("span.card.face-down");
  const drawn = face ? facePicture(face, highlight, pictures) : hidden;
  const note = card.note ? [node("span.card-note", {}, ...wordsOf(card.note))] : [];
  return {
    ...drawn,
    children: [...drawn.children, ...note, ...(card.marked ? [node("span.star")] : [])],
    key: card.id,
    is: {
      "reverse-side": !card.face && card.back,
      starred: card.marked,
      noted: card.note,
      unknown: !face,
    },
    attributes: { "data-card": card.id, role: "img", "aria-label": cardName(card, words) + named },
  };
}

/**
 * @param {WordedFace} face
 * @param {WordedColour | null} highlight
 * @param {Kit["pictures"]} pictures
 */
function facePicture(face, highlight, pictures) {
  if (face.parts.length > 0) return partsPicture(face, highlight);
  const colour = face.colour ?? highlight;
  if (face.look === "die") return die(face.label, colour);
  if (Object.hasOwn(pictures, face.picture)) return illustrated(face, pictures[face.picture]);
  if (face.look === "sentence") return sentence(face.label, colour);
  if (face.look || face.picture) return plain(face, colour);
  if (colour?.symbol && isShort(face.label)) return suitPicture(face, colour);
  const sign = face.symbol || (isShort(face.label) ? face.label : "");
  const label = sign && sign !== face.label && face.label;
  const caption = [
    colour && captionPart(".colour", colour.name),
    label && captionPart(".kind", label),
  ];
  const hasThreeLines = Boolean(label) && face.label.includes(" ");
  return node(
    colour ? `span.card${hasThreeLines ? ".wordy" : ""}` : "span.card.colourless",
    { style: tint(colour) },
    node("span.corner", {}, sign),
    sign ? emblem(sign) : wording(face.label),
    node("span.caption", {}, ...caption),
  );
}

/**
 * @param {string} label
 * @param {WordedColour | null} colour
 */
function die(label, colour = null) {
  const pips = PIPS.get(label)?.map((place) => {
    const area = `${1 + Math.floor(place / 3)} / ${1 + (place % 3)}`;
    return node("i", { style: { "grid-area": area } });
  });
  const side = pips ? node("span.pips", {}, ...pips) : wording(label, 2);
  return node("span.card.paper.die", { style: tint(colour) }, side);
}

/**
 * Words stay with the picture, so a browser that cannot draw that still shows the card. A short
 * label with a colour, such as a rank, goes in the corner, where it shows in any hand.
 * @param {WordedFace} face
 * @param {string} address
 */
function illustrated({ label, colour, name }, address) {
  const picture = node("img", { attributes: { src: address, alt: "", draggable: "false" } });
  const hasRank = colour && isShort(label);
  return node(
    "span.card.paper.illustrated",
    { style: tint(colour) },
    picture,
    hasRank && node("span.corner", {}, label),
    captionPart(".title", hasRank ? colour.name : name),
  );
}

/**
 * @param {string} label
 * @param {WordedColour | null} colour
 */
function sentence(label, colour) {
  const letters = Math.max(12, longestWord(label), 2.1 * Math.sqrt(label.length));
  const style = { ...tint(colour), "--letters": letters };
  return node("span.card.paper.sentence", { style }, node("span", {}, label));
}

/**
 * @param {WordedFace} face
 * @param {WordedColour | null} colour
 */
function plain({ label, symbol }, colour) {
  const name = colour && (colour.symbol || colour.name);
  return node(
    "span.card.paper.plain",
    { style: tint(colour) },
    wording(symbol || label, 2),
    name && captionPart(".title", name),
  );
}

/**
 * A note's words each take a line, as large as the card is wide.
 * @param {string} note
 */
function wordsOf(note) {
  return note.split(" ").map((word) => captionPart("", word));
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
 * @param {number} least They are no larger than a word of so many letters would be.
 */
function wording(label, least = 5) {
  // Three short words would take a line each, and the last would run into the caption.
  const squareness = label.split(" ").length > 2 ? 2.1 : 1.3;
  const letters = Math.max(least, longestWord(label), squareness * Math.sqrt(label.length));
  return node("span.wording", { style: { "--letters": letters } }, label);
}

/**
 * @param {string} classes
 * @param {string} text
 */
function captionPart(classes, text) {
  return node(`span${classes}`, { style: { "--letters": longestWord(text) } }, text);
}

/** @param {string} label */
function isShort(label) {
  return [...label].length <= 3;
}

/** @param {string} text */
function longestWord(text) {
  return Math.max(...text.split(" ").map((word) => word.length));
}

/** @param {string} sign */
function emblem(sign) {
  return node("span.emblem", {}, node("span", { is: { wide: [...sign].length > 1 } }, sign));
}
