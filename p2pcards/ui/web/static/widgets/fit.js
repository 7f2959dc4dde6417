/** Shrinking a line of text until it fits, so that no word is cut. `parts.fitted` makes such lines. */

/** A line that has a brief form is not shrunk to fewer pixels than these. */
const LEAST_SIZE = 8;

/**
 * Call this after every drawing. All lines are measured before any is changed, which is quicker.
 * @param {HTMLElement} root
 */
export function fitWords(root) {
  const lines = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(".fit")]);
  const scales = lines.map(scaleFor);
  lines.forEach((line, n) => {
    if (scales[n] === scaleOf(line)) return;
    line.style.setProperty("--fit", String(scales[n]));
    const size = scales[n] * Number.parseFloat(getComputedStyle(line).fontSize);
    line.toggleAttribute("data-too-long", "brief" in line.dataset && size < LEAST_SIZE);
  });
}

/** @param {HTMLElement} line */
function scaleFor(line) {
  const text = /** @type {HTMLElement} */ (line.firstElementChild);
  const room = line.clientWidth - 2 * Number.parseFloat(getComputedStyle(line).paddingLeft);
  const spare = room - text.offsetWidth;
  const isSettled = text.offsetWidth === 0 || (spare > -1 && (scaleOf(line) === 1 || spare < 4));
  return isSettled ? scaleOf(line) : Math.min(1, (scaleOf(line) * (room - 1)) / text.offsetWidth);
}

/** @param {HTMLElement} line */
function scaleOf(line) {
  return Number(line.style.getPropertyValue("--fit") || 1);
}
