/**
 * A tap on a button that has only just appeared or moved was meant for whatever was there before,
 * so it does nothing. Races are the exception, and so is the keyboard.
 *
 * A button that makes a move has `data-offer`. Only while a tap on it would count does it also have
 * `data-move`, which is for programs that drive the page.
 */

const STEADY_MS = 400;
/** Buttons that are raced for at any time: calls, catches, and cards played out of turn. */
const RACED = "[data-race]";

/**
 * Keeps track of since when each button has been where it is, and stops taps on those that are new.
 */
export class TapGuard {
  #root;
  /** @type {Map<string, number>} */
  #since = new Map();
  #timer = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.addEventListener("pointerdown", intercept, true);
    root.addEventListener("click", intercept, true);
  }

  /**
   * Call this after every drawing.
   * @param {boolean} isRace
   */
  look(isRace) {
    const now = performance.now();
    const buttons = [...this.#root.querySelectorAll("button")];
    const places = buttons.map(placeOf);
    this.#since = new Map(places.map((place) => [place, this.#since.get(place) ?? now]));
    let soonest = Number.POSITIVE_INFINITY;
    buttons.forEach((button, n) => {
      const wait = (this.#since.get(places[n]) ?? now) + STEADY_MS - now;
      const isFresh = wait > 0 && !(isRace || button.matches(RACED));
      if (isFresh) soonest = Math.min(soonest, wait);
      button.toggleAttribute("data-fresh", isFresh);
      if (button.dataset.offer && !isFresh) button.dataset.move = button.dataset.offer;
      else delete button.dataset.move;
    });
    clearTimeout(this.#timer);
    if (Number.isFinite(soonest)) this.#timer = setTimeout(() => this.look(isRace), soonest + 1);
  }
}

/** @param {MouseEvent} tap */
function intercept(tap) {
  const isByKeyboard = tap.type === "click" && tap.detail === 0;
  if (!isByKeyboard && tap.target instanceof Element && tap.target.closest("[data-fresh]")) {
    tap.stopPropagation();
    tap.preventDefault();
  }
}

/**
 * What a button is and where it is laid out. Scrolling and animations change neither, and nor does
 * drawing the same button anew.
 * @param {HTMLElement} button
 */
function placeOf(button) {
  let [x, y] = [0, 0];
  /** @type {Element | null} */
  let box = button;
  for (; box instanceof HTMLElement; box = box.offsetParent) {
    x += box.offsetLeft;
    y += box.offsetTop;
  }
  return [
    button.dataset.is ?? button.getAttribute("aria-label") ?? button.textContent,
    x,
    y,
  ].join();
}
