/**
 * What a view returns: a description of some elements, which `renderer.js` makes real.
 *
 * A description is plain data, so a view can be tested with no browser. A string in it is always
 * text, and never markup.
 */

/** @import {State} from "../state.js" */

/** @typedef {(state: State, event: any) => void} Handler It changes the state, which is then drawn. */

/**
 * Something that only a real element can do, such as taking the focus. It is done when the element
 * is made, and again whenever `when` changes.
 * @typedef {{when: unknown, run: (element: any) => void}} ElementEffect
 */

/**
 * @typedef {object} Options
 * @property {string | number} [key] Tells the element from its like, so that it stays the same one.
 * @property {Record<string, unknown>} [is] More classes, each of which it has while that is true.
 * @property {Record<string, string | number | boolean | null | undefined>} [attributes]
 * @property {Record<string, string | number | undefined>} [style]
 * @property {Record<string, Handler>} [on]
 * @property {string} [value] Of a box, a slider or a list to choose from.
 * @property {ElementEffect} [effect]
 */

/** @typedef {Options & {selector: string, children: (Node | string)[]}} Node */
/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @param {string} selector A tag and its classes, such as `div.panel.stack`.
 * @param {Options} options
 * @param {Child[]} children Those that are empty are left out.
 * @returns {Node}
 */
export function node(selector, options = {}, ...children) {
  return { selector, ...options, children: children.flatMap((child) => (child ? [child] : [])) };
}

/**
 * @param {string} classes With a dot before each.
 * @param {Handler} click
 * @param {Options} options
 * @param {Child[]} children
 */
export function button(classes, click, options, ...children) {
  const attributes = { type: "button", ...options.attributes };
  return node(
    `button${classes}`,
    { ...options, attributes, on: { click, ...options.on } },
    ...children,
  );
}

/**
 * @param {string} classes With a dot before each.
 * @param {Handler} onSubmit
 * @param {Options} options
 * @param {Child[]} children
 */
export function form(classes, onSubmit, options, ...children) {
  /** @type {Handler} */
  const submit = (state, event) => {
    event.preventDefault();
    onSubmit(state, event);
  };
  return node(`form${classes}`, { ...options, on: { submit, ...options.on } }, ...children);
}

/**
 * A text box for names and answers, which a phone must not correct.
 * @param {{label: string, maxlength: number, value: string, set: (state: State, text: string) => void}} box
 * @param {Options} options
 */
export function textBox({ label, maxlength, value, set }, options = {}) {
  const plain = { type: "text", autocomplete: "off", autocorrect: "off", spellcheck: "false" };
  return node("input", {
    ...options,
    value,
    attributes: { ...plain, maxlength, "aria-label": label, ...options.attributes },
    on: { input: (state, event) => set(state, event.target.value), ...options.on },
  });
}
