/** Small snapshots for the page's unit tests, with only the fields that those read. */

import { newState } from "../../p2pcards/ui/web/static/state.js";
import { followEntries } from "../../p2pcards/ui/web/static/table/forms.js";
import { followMoves } from "../../p2pcards/ui/web/static/table/picking.js";

export function move(id, more = {}) {
  return { id, label: id, card: null, selections: [], fields: [], stride: 1, ...more };
}

export function cardMove(id, card, more = {}) {
  return move(id, { card: { id: card }, is_on_card: true, ...more });
}

/** A page at a table, which shows an ask with these moves. */
export function pageWith(moves, view = {}) {
  const state = newState(() => "");
  state.place = "inside";
  show(state, 1, moves, view);
  return state;
}

/** Let a snapshot arrive, as `screens/inside.js` does. */
export function show(state, ask, moves, view = {}, sending = false) {
  const game = { id: "game", draft: {}, view: { ask, moves, is_race: false, piles: [], ...view } };
  game.sending = sending;
  state.table = { game };
  followMoves(state, game);
  followEntries(state, game);
}

export function viewOf(state) {
  return state.table.game.view;
}

/** The commands that the page has sent since this was last asked. */
export function sent(state) {
  return state.effects.splice(0).flatMap((effect) => effect.command ?? []);
}
