/**
 * How the cards of a hand overlap.
 *
 * Of each card, enough shows for a finger to land on. If that needs more rows than there is room
 * for, the cards that cannot be played move closer together. Only then does the hand scroll.
 */

/** @import {State} from "../state.js" */
/** @import {ViewSnapshot} from "../types.js" */

/** All sizes are in pixels. `hand.css` has the same for a row's step and for the padding. */
const FINGER = 44;
const LEAST_STEP = 13;
const PADDING = { across: 16, down: 18 };
const CARD_HEIGHT = 1.45;
const MOST_ROWS = 4;
/** Of a hand that has to make room for buttons, so much still shows. */
const CORNERS = 36;
/** What the middle needs: for a top card with its label, a banner, and each of the banner's rows. */
const MIDDLE = { cards: 112, banner: 56, row: 20 };

/**
 * `steps` says how far each card's right-hand neighbour lies from it.
 * @param {boolean[]} isOffered For each card, whether some move takes it.
 * @param {State["handRoom"]} room
 */
export function fanOut(isOffered, { width, height, card }) {
  const oneRow = CARD_HEIGHT * card + PADDING.down;
  const mostRows = Math.max(1, Math.min(MOST_ROWS, 1 + Math.floor((height - oneRow) / FINGER)));
  const span = Math.max(FINGER, width - PADDING.across - (card - FINGER));
  const even = evenFan(isOffered.length, span, card);
  const fan = even.rows <= mostRows ? even : squeezedFan(isOffered, span, mostRows);
  const isCropped = height < oneRow && !isOffered.includes(true);
  const whole = oneRow + FINGER * (Math.min(fan.rows, mostRows) - 1);
  return { ...fan, isCropped, height: isCropped ? Math.max(CORNERS, height) : whole };
}

/**
 * @param {number} count
 * @param {number} span The width of a row, if a finger's worth of its last card is counted.
 * @param {number} card
 */
function evenFan(count, span, card) {
  const rows = Math.max(1, Math.ceil(count / Math.floor(span / FINGER)));
  const columns = Math.ceil(count / rows);
  const step = Math.floor(Math.min(1.08 * card, (span - FINGER) / Math.max(1, columns - 1)));
  return { rows, steps: Array(count).fill(step), width: columns * step, lastStep: step };
}

/**
 * @param {boolean[]} isOffered
 * @param {number} span
 * @param {number} mostRows
 */
function squeezedFan(isOffered, span, mostRows) {
  for (let tight = FINGER; ; tight--) {
    const steps = isOffered.map((offered) => (offered ? FINGER : tight));
    const width = span - (FINGER - tight);
    const rows = rowsFor(steps, width);
    if (rows <= mostRows || tight === LEAST_STEP) return { rows, steps, width, lastStep: tight };
  }
}

/**
 * @param {number[]} steps
 * @param {number} width
 */
function rowsFor(steps, width) {
  let rows = 1;
  let used = 0;
  for (const step of steps) {
    used += step;
    if (used <= width) continue;
    rows += 1;
    used = step;
  }
  return rows;
}

/**
 * Note the room that the hand could take without squeezing the middle. Returns whether it has changed.
 * @param {State} state
 * @param {ViewSnapshot} view
 */
export function measureHand(state, { banner, piles }) {
  const boxOf = (/** @type {string} */ selector) =>
    document.querySelector(selector)?.getBoundingClientRect();
  const [hand, ownPiles, ownCards, middle] = [
    ".hand",
    ".tableaus.own",
    ".own-cards",
    ".middle",
  ].map(boxOf);
  const [game, mine] = [".game", ".mine"].map(boxOf);
  const element = document.querySelector(".hand");
  if (!(element && hand && ownPiles && ownCards && middle && game && mine)) return false;
  const isBannerOnTop = banner && state.device.layout === "upright";
  const needed =
    (piles.length > 0 ? MIDDLE.cards : 0) +
    (isBannerOnTop ? MIDDLE.banner + MIDDLE.row * banner.rows.length : 0);
  const overflow = Math.max(0, mine.bottom - game.bottom);
  const isBesidePiles = hand.left >= ownPiles.right;
  const own = ownCards.height - (isBesidePiles ? 0 : ownPiles.height);
  const height = state.device.layout === "sideways" ? own : own + middle.height - needed - overflow;
  const before = state.handRoom;
  state.handRoom = {
    width: Math.floor(hand.width),
    height: Math.floor(height + 0.1),
    card: Number.parseFloat(getComputedStyle(element).fontSize),
  };
  return JSON.stringify(state.handRoom) !== JSON.stringify(before);
}
