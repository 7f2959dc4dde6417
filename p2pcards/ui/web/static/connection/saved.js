/**
 * What the browser keeps between visits. If it refuses to keep something, that lasts until a
 * reload.
 */

/**
 * A browser has one key to play with and one to watch with, and both are for one `table`.
 * @typedef {"table" | "key" | "watchingKey" | "sitsAs" | "name" | "language" | "muted" | "scoresSeen"} Key
 */

/** @type {Map<Key, string>} */
const unsaved = new Map();

/** @param {Key} key */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {Key} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}
