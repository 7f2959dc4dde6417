/** What has happened and what was said. A phone has it in a sheet, and a laptop beside the table. */

import { send, takesPart } from "../state.js";
import { banner } from "../table/middle.js";
import { form, node } from "../widgets/nodes.js";
import { avatar, fittedName, rememberingBox } from "../widgets/parts.js";

/** @import {State} from "../state.js" */
/** @import {SeatSnapshot, ViewSnapshot} from "../types.js" */
/** @import {Options} from "../widgets/nodes.js" */

/**
 * The scores, the log and the chat.
 * @param {State} state
 * @param {ViewSnapshot} view
 */
export function side(state, { seats }) {
  const { words } = state;
  const scores = seats.map((seat) =>
    node(
      "li",
      { key: seat.name },
      avatar(seat),
      fittedName(seat.name),
      node("strong", {}, String(seat.score)),
    ),
  );
  return node(
    "aside.side.panel",
    {},
    node("h2", {}, words.scores),
    node("ul.standings", {}, ...scores),
    node("div.log", followingLog(state), lineList(state)),
    takesPart(state) && !state.table?.solo && chatBox(state),
  );
}

/**
 * The lines, and under them the last result.
 * @param {State} state
 * @param {SeatSnapshot[]} seats
 */
export function log(state, seats) {
  return [lineList(state), state.lastResult && banner(state.lastResult, seats)];
}

/**
 * For the element that scrolls. It follows new lines, unless the person has scrolled up to read.
 * @param {State} state
 * @returns {Options}
 */
export function followingLog({ lines, isChatAtEnd, words }) {
  return {
    attributes: { tabindex: 0, role: "group", "aria-label": words.log },
    effect: {
      when: lines,
      run: (box) => isChatAtEnd && requestAnimationFrame(() => box.scrollTo(0, box.scrollHeight)),
    },
    on: {
      scroll(state, { target }) {
        state.isChatAtEnd = target.scrollTop + target.clientHeight >= target.scrollHeight - 60;
      },
    },
  };
}

/** @param {State} state */
export function chatBox({ typed, words }) {
  const box = rememberingBox(
    typed,
    { field: "chat", label: words.say, maxlength: 200 },
    { attributes: { placeholder: words.say, enterkeyhint: "send" } },
  );
  return form(".row.chat-box", say, {}, box, node("button.secondary", {}, words.send));
}

/** @param {State} state */
function lineList({ lines }) {
  const items = lines.map(({ kind, name, text }) =>
    node(`li.${kind}`, {}, name && node("strong", {}, name), text),
  );
  return node("ul.lines", {}, ...items);
}

/** @param {State} state */
function say(state) {
  if (state.typed.chat.trim()) send(state, { do: "say", text: state.typed.chat });
  state.typed.chat = "";
}
