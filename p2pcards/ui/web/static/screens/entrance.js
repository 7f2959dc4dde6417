/** The screens before a seat: the code, the name, and a sentence such as that one is knocking. */

import { reconnect, sit, watch } from "../state.js";
import { button, form, node } from "../widgets/nodes.js";
import { avatar, logo, rememberingBox } from "../widgets/parts.js";

/** @import {State} from "../state.js" */
/** @import {Entrance} from "../types.js" */
/** @import {Child} from "../widgets/nodes.js" */

/**
 * Asks for a name. It also offers the seats of those who are away, and the view for a TV.
 * @param {State} state
 * @param {Entrance} entrance
 */
export function nameScreen({ words, typed, turnedAway }, entrance) {
  const { title, heading, players, vacant, problem, other_link } = entrance;
  const box = rememberingBox(
    typed,
    { field: "name", label: words.askName, maxlength: 16 },
    {
      attributes: { autocapitalize: "words", enterkeyhint: "go", required: true },
      effect: { when: "made", run: (element) => element.select() },
    },
  );
  return entranceScreen(
    "name",
    node(
      "div.about",
      {},
      node("p", {}, node("strong", {}, title), heading && ` · ${heading}`),
      node("div.avatars", {}, ...players.map(avatar)),
      ...[turnedAway?.why, problem].map((text) => text && node("p.warning", {}, text)),
    ),
    form(
      ".panel.stack",
      (state) => sit(state, state.typed.name),
      {},
      node("label.stack", {}, node("h2", {}, words.askName), box),
      node("button.primary", {}, words.sitDown),
    ),
    node(
      "div.stack",
      {},
      vacant.length > 0 && node("p", {}, words.wasHere),
      ...vacant.map(({ value, label }) =>
        button(".secondary", (state) => sit(state, value), { key: value }, label),
      ),
      other_link && button(".secondary", () => location.assign(other_link), {}, words.otherLaptop),
      button(".quiet", (state) => watch(state, true), {}, words.watch),
    ),
  );
}

/**
 * Asks for a private table's code, which then becomes part of the address.
 * @param {State} state
 * @param {string} why
 */
export function codeScreen({ words, typed }, why) {
  const box = rememberingBox(
    typed,
    { field: "code", label: words.code, maxlength: 5 },
    { attributes: { autocapitalize: "characters", required: true, pattern: "[A-Za-z]{5}" } },
  );
  const question = node("label.stack", {}, node("h2", {}, words.code), node("p", {}, why), box);
  const asking = form(
    ".panel.stack",
    enterCode,
    {},
    question,
    node("button.primary", {}, words.ok),
  );
  return entranceScreen("code", asking);
}

/**
 * One sentence, and what can be done about it.
 * @param {string} text
 * @param {Child[]} children
 */
export function messageScreen(text, ...children) {
  return entranceScreen(text, node("div.panel.stack", {}, node("h2", {}, text), ...children));
}

/** @param {State} state */
function enterCode(state) {
  state.code = encodeURIComponent(state.typed.code.toUpperCase());
  reconnect(state);
}

/**
 * @param {string} key
 * @param {Child[]} children
 */
export function entranceScreen(key, ...children) {
  return node("div.screen.entrance", { key }, logo(), ...children);
}
