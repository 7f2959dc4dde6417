/** Making cards travel. It only decorates: every card is in its place from the first frame. */

const TRAVEL_MS = 320;
const STAGGER_MS = 35;
const TURN_MS = 450;

/** @typedef {Map<string, DOMRect>} Places Where each card is, by its id. */

/**
 * @param {HTMLElement} root
 * @returns {Places}
 */
export function placesOfCards(root) {
  return new Map(
    cardsIn(root).map((card) => [card.dataset.card ?? "", card.getBoundingClientRect()]),
  );
}

/**
 * Move each card from where it was. A card that was nowhere comes from the pile that has shrunk.
 * @param {HTMLElement} root
 * @param {Places} before
 * @param {DOMRect | null} source
 */
export function travel(root, before, source) {
  if (isUnwanted()) return;
  const cards = cardsIn(root).filter((card) => card.getAnimations().length === 0);
  const journeys = cards.map((card) => ({ card, to: card.getBoundingClientRect() }));
  let drawn = 0;
  for (const { card, to } of journeys) {
    const known = before.get(card.dataset.card ?? "");
    const from = known ?? source;
    if (!from || to.width === 0) continue;
    const x = from.x + from.width / 2 - (to.x + to.width / 2);
    const y = from.y + from.height / 2 - (to.y + to.height / 2);
    if (Math.hypot(x, y) < 16) continue;
    const scale = Math.min(3, Math.max(0.3, from.width / to.width));
    const delay = known ? 0 : Math.min(8, drawn++) * STAGGER_MS;
    const frames = { transform: [`translate(${x}px, ${y}px) scale(${scale})`, "none"] };
    card.animate(frames, { duration: TRAVEL_MS, delay, easing: "ease-out", fill: "backwards" });
  }
}

/** @param {HTMLElement} root */
export function turnAllOver(root) {
  if (isUnwanted()) return;
  const frames = {
    transform: ["perspective(40em) rotateY(90deg)", "perspective(40em) rotateY(0)"],
  };
  for (const card of cardsIn(root)) card.animate(frames, { duration: TURN_MS, easing: "ease-out" });
}

/** @param {HTMLElement} target */
export function shake(target) {
  if (isUnwanted()) return;
  target.animate({ transform: [0, -0.3, 0.3, -0.2, 0].map((x) => `translateX(${x}em)`) }, 250);
}

/** @param {HTMLElement} root */
function cardsIn(root) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-card]")]);
}

function isUnwanted() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
