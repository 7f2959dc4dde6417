/**
 * The screens of the laptop's owner. At a table they are a guest's, and this module stands in for
 * `screens/inside.js`. No phone loads this folder.
 */

import { entranceScreen, messageScreen } from "../screens/entrance.js";
import * as inside from "../screens/inside.js";
import { dialog } from "../screens/sheets.js";
import { send, sending } from "../state.js";
import { button, form, node } from "../widgets/nodes.js";
import { rememberingBox } from "../widgets/parts.js";
import { lobbyScreen } from "./lobby.js";
import { pastScreen, replayScreen } from "./past.js";
import { laptopsQuestion, SHEETS } from "./sheets.js";

export { changesAt, drawWithMotion, onKey } from "../screens/inside.js";

/** @import {LaptopSheet, State} from "../state.js" */
/** @import {LaptopSnapshot} from "../types.js" */

/** @param {State} state */
export function screen(state) {
  const { laptop, table, words } = state;
  if (!laptop) return null;
  if (laptop.needs_name) return welcomeScreen(state, laptop);
  if (table?.room) return inside.screen(state);
  if (table) {
    const cancel = button(".secondary", sending({ do: "stand-up" }), {}, words.cancel);
    return messageScreen(table.is_knocking ? words.knocking : words.sittingDown, cancel);
  }
  const { lobby } = laptop;
  if (lobby?.replay) return replayScreen(state, lobby.replay);
  if (lobby?.history && state.lobby.showsPast) return pastScreen(state, lobby.history);
  return lobby && lobbyScreen(state, laptop, lobby);
}

/**
 * What the laptop asks or reports comes before any sheet that the person has opened.
 * @param {State} state
 */
export function sheet(state) {
  const { laptop, sheet: open } = state;
  const asked = laptop && laptopsQuestion(state, laptop);
  if (asked) return dialog(state, asked.title, asked);
  const view = open && SHEETS[/** @type {LaptopSheet} */ (open.name)];
  return laptop && view
    ? dialog(state, open, view(state, laptop, open.about))
    : inside.sheet(state);
}

/** @param {State} state */
export function follow(state) {
  inside.follow(state);
  if (state.laptop?.lobby?.replay) state.lobby.showsPast = true;
  if (state.table) state.lobby.showsPast = false;
}

/**
 * Asks for a name, on the first start.
 * @param {State} state
 * @param {LaptopSnapshot} laptop
 */
function welcomeScreen({ words, typed }, { firewall_note }) {
  const box = rememberingBox(
    typed,
    { field: "name", label: words.askName, maxlength: 16 },
    {
      attributes: { required: true, pattern: ".*\\S.*" },
      effect: { when: "made", run: (element) => element.focus() },
    },
  );
  return entranceScreen(
    "welcome",
    node("p", {}, words.tagline),
    form(
      ".panel.stack",
      (state) => send(state, { do: "name", text: state.typed.name }),
      {},
      node("label.stack", {}, node("h2", {}, words.askName), box),
      node("button.primary", {}, words.go),
    ),
    node("p", {}, firewall_note),
  );
}
