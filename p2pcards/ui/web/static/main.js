/**
 * The page is one `state`, and views that are functions of it.
 *
 * A tap or a message from the laptop changes the state, and may add `effects` to it, such as a
 * command to send. This module then carries the effects out, asks `screens/page.js` what the page
 * should look like, and makes it so. Only this module and `connection/` hold anything else.
 */

import { Link } from "./connection/link.js";
import { recall, remember } from "./connection/saved.js";
import { page, pageChangesAt } from "./screens/page.js";
import { canGoBack, goBack, isMuted, newState, showNextToast } from "./state.js";
import { fitWords } from "./widgets/fit.js";
import { Renderer } from "./widgets/renderer.js";
import { play } from "./widgets/sound.js";
import { TapGuard } from "./widgets/steady.js";

/** @import {Effect, State} from "./state.js" */

const TELEVISION = "?tv";
/** The least sizes, in pixels, for seats round a table and for a panel beside that. */
const ROUND = { width: 700, height: 600 };
const WIDTH_FOR_SIDE = 1100;
/** A phone with its keyboard up is wider than it is high too, but not as wide as this. */
const WIDTH_FOR_SIDEWAYS = 540;
/** Under these heights, a keyboard has taken the rest of the screen. */
const SHORT = { upright: 480, sideways: 280, round: 0 };

const state = newState(recall, location.pathname.slice(1), location.search === TELEVISION);
const link = new Link(state, update);
const renderer = new Renderer(document.body, act);
const tapGuard = new TapGuard(document.body);

/**
 * The screens behind the door. They load after the name screen, so that a scan gets there sooner.
 * The laptop's owner gets more of them.
 * @type {import("./screens/page.js").Inside}
 */
let inside = null;
/** @type {"not yet" | "begun" | "failed"} */
let loading = "not yet";
let isDrawing = false;
let timer = 0;

/** @param {(state: State) => void} change */
function act(change) {
  state.now = performance.now();
  change(state);
  // Drawing can take the focus from a box, whose handler then comes here in the middle of it.
  if (isDrawing) queueMicrotask(update);
  else update();
}

/** Carry out what the state asks for, and bring the page into line with it. */
function update() {
  state.now = performance.now();
  state.raceMs = link.raceMs();
  inside?.follow(state);
  showNextToast(state);
  for (const effect of state.effects.splice(0)) carryOut(effect);
  drawDocument();
  const render = () => {
    renderer.render(page(state, inside));
    fitWords(document.body);
  };
  isDrawing = true;
  try {
    if (inside) inside.drawWithMotion(state, render);
    else render();
  } finally {
    isDrawing = false;
  }
  tapGuard.look(state.table?.game?.view.is_race ?? false);
  clearTimeout(timer);
  const next = Math.min(
    ...[...pageChangesAt(state), ...(inside?.changesAt(state) ?? [])].filter(
      (at) => at > state.now,
    ),
  );
  if (Number.isFinite(next)) timer = setTimeout(update, next - performance.now() + 1);
  loadInsideOnce();
}

/** @param {Effect} effect */
function carryOut(effect) {
  switch (effect.kind) {
    case "send":
      return link.send(effect.command, effect.tappedAt);
    case "keep":
      return remember(effect.key, effect.value);
    case "sound":
      return isMuted(state) || play(effect.tune);
    case "upload":
      return link.upload(effect.file);
    case "connect": {
      const address = `/${state.code}${state.isTelevision ? TELEVISION : ""}${location.hash}`;
      history.replaceState(null, "", address);
      return link.connect();
    }
  }
}

/** What lies outside the body's children, and so outside the views. */
function drawDocument() {
  const isMyTurn = !state.isTelevision && state.table?.game?.status.call_to_act;
  const title = isMyTurn ? `● ${state.words.yourTurn}` : "p2pcards";
  const root = document.documentElement;
  if (document.title !== title) document.title = title;
  if (root.lang !== state.language) root.lang = state.language;
  root.classList.toggle("television", state.isTelevision);
  root.classList.toggle("short", state.device.isShort);
  // The owner's ticket is used up, and a later step back must not lead to it.
  if (state.laptop && location.hash) history.replaceState(null, "", "/");
  if (canGoBack(state) && history.state !== "open") history.pushState("open", "");
}

async function loadInsideOnce() {
  if (state.place === "nowhere" || state.lostSince !== null) return;
  // A browser remembers that a module did not come, until the page is loaded anew.
  if (loading === "failed") location.reload();
  if (loading !== "not yet") return;
  loading = "begun";
  await new Promise((afterThisFrame) => setTimeout(afterThisFrame));
  document.head.append(document.querySelector("template")?.content ?? "");
  try {
    inside = await (state.laptop ? import("./laptop/laptop.js") : import("./screens/inside.js"));
  } catch {
    loading = "failed";
    return;
  }
  update();
}

/** Safari lays a page out under the keyboard, so we size ours to the part that shows. */
function fitViewport() {
  const viewport = window.visualViewport;
  if (viewport && viewport.scale < 1.01) {
    document.documentElement.style.setProperty("--height", `${viewport.height}px`);
    state.device.height = viewport.height;
    state.device.layout = layoutFor(viewport);
    state.device.isShort = viewport.height < SHORT[state.device.layout];
    state.device.hasSide = state.device.layout === "round" && viewport.width >= WIDTH_FOR_SIDE;
    window.scrollTo(0, 0);
  }
  state.device.isTouch = matchMedia("(pointer: coarse)").matches;
  update();
}

/**
 * @param {{width: number, height: number}} size
 * @returns {import("./state.js").Layout}
 */
function layoutFor({ width, height }) {
  if (width >= ROUND.width && height >= ROUND.height) return "round";
  return width >= WIDTH_FOR_SIDEWAYS && width > height ? "sideways" : "upright";
}

document.body.replaceChildren();
window.visualViewport?.addEventListener("resize", fitViewport);
window.addEventListener("resize", update);
window.addEventListener("hashchange", () => link.connect());
window.addEventListener("popstate", () => act(goBack));
window.addEventListener("keydown", (key) => {
  state.device.usesKeys = true;
  inside?.onKey(key);
});
window.addEventListener("pointerdown", () => {
  state.device.usesKeys = false;
});
window.addEventListener("online", () => link.connect());
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) link.connect();
});
fitViewport();
link.connect();
