/** Shows whichever screen the table calls for, with notices over it. */

import { button, element, fill } from "./dom.js";
import { CodeScreen, JoinScreen, MessageScreen } from "./join.js";
import { Notices } from "./notices.js";
import { guardTaps } from "./steady.js";
import { Table } from "./table.js";

/** @import {Inside} from "./inside.js" */
/** @import {Screen} from "./types.js" */

const table = new Table({ onChange: draw, onLine: (line) => notices.tell(line) });
const notices = new Notices(table);
const stage = element("main", "", element("div", "spinner"));

/** @type {Screen | null} */
let screen = null;
let screenKey = "";
/** @type {Inside | null} */
let inside = null;
/** @type {"not yet" | "begun" | "failed"} */
let loading = "not yet";

/** @returns {[string, () => Screen] | null} A name for the screen, and a way to make it. */
function wantedScreen() {
  const { refusal, words, place } = table;
  if (refusal?.remedy === "code") return ["code", () => new CodeScreen(table)];
  if (refusal?.remedy === "none") return ["out", () => new MessageScreen(refusal.error)];
  if (table.isOpenElsewhere) {
    const takeBack = button("primary", () => table.connect(), words.playHere);
    return ["elsewhere", () => new MessageScreen(words.elsewhere, takeBack)];
  }
  if (place === "knocking") {
    const giveUp = button("secondary", () => table.sit(""), words.cancel);
    return ["knocking", () => new MessageScreen(words.knocking, giveUp)];
  }
  if (place === "entrance") return ["join", () => new JoinScreen(table)];
  return inside && place === "inside" && table.room ? inside.wantedScreen() : null;
}

async function loadInside() {
  loading = "begun";
  const links = document.querySelector("template")?.content ?? "";
  await new Promise((afterThisFrame) => setTimeout(afterThisFrame));
  document.head.append(links);
  try {
    const { Inside } = await import("./inside.js");
    inside = new Inside(table, draw);
  } catch {
    loading = "failed";
    return;
  }
  notices.root.before(inside.sheets.root);
  draw();
}

function draw() {
  const wanted = wantedScreen();
  document.documentElement.lang = table.words.language ?? "en";
  document.documentElement.classList.toggle("television", table.isTelevision);
  document.title =
    table.isGuest && table.game?.status.call ? `● ${table.words.yourTurn}` : "p2pcards";
  if (wanted) {
    const [name, make] = wanted;
    const key = [name, table.words.language, table.isTelevision].join();
    if (key !== screenKey) {
      screenKey = key;
      inside?.sheets.close();
      screen = make();
      fill(stage, screen.root);
      document.body.classList.toggle("at-scores", name.startsWith("scores"));
    }
  }
  screen?.update();
  inside?.sheets.update();
  notices.update();
  const isConnected = table.place !== "nowhere" && table.lostSince === null;
  if (isConnected && loading === "not yet") loadInside();
  // A browser remembers that a module did not come, until the page is loaded anew.
  if (isConnected && loading === "failed") location.reload();
}

/** Safari lays a page out under the keyboard, so we size ours to the part that shows. */
function fitViewport() {
  const viewport = window.visualViewport;
  if (viewport && viewport.scale < 1.01) {
    document.documentElement.style.setProperty("--height", `${viewport.height}px`);
    document.documentElement.classList.toggle("short", viewport.height < 480);
    window.scrollTo(0, 0);
  }
  draw();
}

fill(document.body, stage, notices.root);
guardTaps(document.body, () => table.game?.isRace ?? false);
window.visualViewport?.addEventListener("resize", fitViewport);
window.addEventListener("hashchange", () => table.connect());
window.addEventListener("online", () => table.connect());
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) table.connect();
});
fitViewport();
table.connect();
