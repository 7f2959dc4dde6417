/** What is wrong with the layout of the page as it stands. The browser tests run this in it. */

const FINGER = 44;
const LEAST_TOP_CARD = 48;

const all = (selector) => [...document.querySelectorAll(selector)].filter(isShown);
const nameOf = (element) => element.ariaLabel ?? (element.textContent || element.className);

function isShown(element) {
  return element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen");
}

function isOnScreen(box) {
  return (
    box.left > -1 && box.top > -1 && box.right < innerWidth + 1 && box.bottom < innerHeight + 1
  );
}

function isOnTop(element, box) {
  const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  return element.contains(hit);
}

function* outOfReach() {
  for (const element of all(".playable, .controls :is(button, input), header button, .seat")) {
    const box = element.getBoundingClientRect();
    if (Math.min(box.width, box.height) < FINGER - 0.5) yield `too small: ${nameOf(element)}`;
    else if (!isOnScreen(box)) yield `off the screen: ${nameOf(element)}`;
    else if (!(isOnTop(element, box) || element.matches(".seat")))
      yield `covered: ${nameOf(element)}`;
  }
}

function* withNoButton(moves) {
  const offered = all("[data-offer], [data-chooses]").map(
    ({ dataset }) => dataset.offer ?? dataset.chooses,
  );
  const playable = all(".playable [data-card]").map((card) => Number(card.dataset.card));
  for (const move of moves) {
    const cards = [move.card, ...move.cards].filter(Boolean);
    const isOnCards = cards.length > 0 && cards.every(({ id }) => playable.includes(id));
    const hasBox = move.takes_text && all(".answer.open input").length > 0;
    const hasCall = move.is_call && all(`.call.${move.role}`).length > 0;
    if (!(offered.includes(move.id) || isOnCards || hasBox || hasCall))
      yield `no button: ${move.id}`;
  }
}

function* smallTopCards(piles) {
  const cards = all(".middle .pile.open .card:not(.gap)");
  const isDue = piles.some((pile) => pile.owner === null && pile.top?.face && !pile.large);
  if (isDue && cards.length === 0) yield "no top card";
  for (const card of cards) {
    const box = card.getBoundingClientRect();
    if (card.offsetWidth < LEAST_TOP_CARD) yield `a top card of ${card.offsetWidth} px`;
    else if (!(isOnScreen(box) && isOnTop(card, box))) yield `hidden: ${nameOf(card)}`;
  }
}

function* lyingOnEachOther() {
  const things = all(".seat, .tableau, .pile:not(.trick *), .trick .place, .hand");
  for (const [place, one] of things.entries()) {
    for (const other of things.slice(place + 1)) {
      const [a, b] = [one, other].map((each) => each.getBoundingClientRect());
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      const isTrick = one.matches(".place") && other.matches(".place");
      if (Math.min(across, down) > 2 && !isTrick) yield `${nameOf(one)} lies on ${nameOf(other)}`;
    }
  }
}

/** Each box that a word has to stay within: those that clip it, and those that frame it. */
function* framesOf(element) {
  for (let each = element; each; each = each.parentElement) {
    const clips = getComputedStyle(each).overflowX !== "visible";
    if (clips || each.matches(".tag, .fit, .move, .call, .seat .points, td, .tile, .panel"))
      yield each;
  }
}

function* cutWords() {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (!isShown(text.parentElement) || text.parentElement.closest("option, .cropped")) continue;
    for (const { 0: word, index } of text.data.matchAll(/[\p{L}\p{N}]+/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const tops = [...range.getClientRects()].map((box) => Math.round(box.top));
      if (Math.max(...tops) - Math.min(...tops) > 3) yield `broken: ${word}`;
      else if (isCut(range.getBoundingClientRect(), text.parentElement)) yield `cut: ${word}`;
    }
  }
}

function isCut(word, element) {
  // The buttons for a card that is held may take a row from a long hand.
  const scrolling = ".log, .columns, .shelves, .sheet-body, .open-hands, .hand:has(.held)";
  const mayScroll = element.closest(scrolling);
  for (const frame of framesOf(element)) {
    const box = frame.getBoundingClientRect();
    if (frame.matches(".news") && word.left >= box.right - 1) return false; // it is left out whole
    const slack = word.height / 3;
    if (word.left < box.left - 1 || word.right > box.right + 1) return true;
    if (!mayScroll && (word.top < box.top - slack || word.bottom > box.bottom + slack)) return true;
  }
  return false;
}

window.layoutFaults = (view) => [
  ...(view ? [...outOfReach(), ...withNoButton(view.moves), ...smallTopCards(view.piles)] : []),
  ...lyingOnEachOther(),
  ...cutWords(),
];
