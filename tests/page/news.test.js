import assert from "node:assert/strict";
import { test } from "node:test";
import { receive } from "../../p2pcards/ui/web/static/connection/news.js";
import { follow } from "../../p2pcards/ui/web/static/screens/inside.js";
import { page } from "../../p2pcards/ui/web/static/screens/page.js";
import {
  dropMoments,
  newState,
  opening,
  queueToast,
  showNextToast,
} from "../../p2pcards/ui/web/static/state.js";

function pageAt(table) {
  const state = newState(() => "");
  const changes = [{ path: ["table"], value: table }];
  receive(state, { kind: "news", is_first: true, changes, lines: [] });
  return state;
}

function tell(state, changes, lines = []) {
  receive(state, { kind: "news", is_first: false, changes, lines });
}

/** Every node of a view, and every text in it. */
function partsOf(view) {
  return view.flatMap((child) => [child, ...partsOf(child.children ?? [])]);
}

test("a change replaces its own part, and leaves the last snapshot as it was", () => {
  const before = { room: { name: "Kitchen" }, seats: [{ score: 1 }, { score: 2 }] };
  const state = pageAt(before);
  tell(state, [{ path: ["table", "seats", 1, "score"], value: 5 }]);
  assert.deepEqual(state.table.seats, [{ score: 1 }, { score: 5 }]);
  assert.equal(state.table.room, before.room);
  assert.equal(before.seats[1].score, 2);
});

test("a new game clears the last one's lines, and keeps the chat", () => {
  const state = pageAt({});
  const kinds = ["event", "chat", "start", "event"];
  const lines = kinds.map((kind) => ({ kind, text: "words" }));
  tell(state, [], lines);
  assert.deepEqual(state.lines, lines.slice(1));
});

test("no banner hides a race", () => {
  for (const isRace of [false, true]) {
    const state = pageAt({ game: { view: { is_race: isRace, banner: null } } });
    tell(state, [], [{ kind: "event", text: "Ann wins", mood: "good" }]);
    assert.equal(state.toast.text.includes("Ann wins"), !isRace);
  }
});

test("moments wait their turn, also over a table of scores", () => {
  const state = pageAt({ game: { view: { banner: { rows: [["Ann", "26"]] } } } });
  const names = ["Ann", "Ben", "Cem"];
  tell(
    state,
    [],
    names.map((text) => ({ kind: "event", text, mood: "good" })),
  );
  const shown = names.map(() => {
    const { text, until } = state.toast;
    state.now = until;
    showNextToast(state);
    return text;
  });
  assert.deepEqual(shown, ["✓ Ann", "✓ Ben", "✓ Cem"]);
});

test("chat is unread until it is opened", () => {
  const state = pageAt({});
  tell(state, [], [{ kind: "chat", name: "Ben", text: "Hello" }]);
  follow(state);
  assert.ok(state.hasUnreadChat);
  opening("chat")(state);
  follow(state);
  assert.ok(!state.hasUnreadChat);
});

test("a TV leaves the scores when another game is chosen", () => {
  const info = { id: "hearts" };
  const state = pageAt({
    room: { info },
    game: { id: "1", info, outcome: {}, view: { me: null } },
  });
  Object.assign(state, { isTelevision: true, followedGame: "1" });
  const screens = ["hearts", "spades", "hearts"].map((value) => {
    tell(state, [{ path: ["table", "room", "info", "id"], value }]);
    follow(state);
    return state.screen;
  });
  assert.deepEqual(screens, ["scores 1", "room", "room"]);
});

test("a view changes nothing, and its button sends the command", () => {
  const state = pageAt({ knock: { name: "<b>Ben", sentence: "<b>Ben would like to join" } });
  state.words = { letIn: "Let in", no: "No" };
  const before = structuredClone(state);
  const parts = partsOf(page(state, null));
  assert.deepEqual(state, before);
  assert.ok(parts.includes("<b>Ben would like to join"));

  const letIn = parts.find((part) => part.children?.includes("Let in"));
  letIn.on.click(state, { timeStamp: 0 });
  assert.deepEqual(state.effects[0].command, { do: "admit", text: "<b>Ben" });
});

test("a game's banners are dropped at its end, and chat is not", () => {
  const state = newState(() => "");
  queueToast(state, "Mia: UNO!", "moment good");
  queueToast(state, "Ben is skipped.", "moment bad");
  queueToast(state, "Ben: again?", "chat");
  dropMoments(state);
  showNextToast(state);
  assert.deepEqual([state.toast.text, state.waitingToasts], ["Ben: again?", []]);
});
