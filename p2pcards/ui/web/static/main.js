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
import { newState } from "./state.js";
import { Renderer } from "./widgets/renderer.js";
import { play } from "./widgets/sound.js";
import { TapGuard } from "./widgets/steady.js";

/** @import {Effect, State} from "./state.js" */

const TELEVISION = "?tv";

const state = newState(recall, location.pathname.slice(1), location.search === TELEVISION);
const link = new Link(state, update);
const renderer = new Renderer(document.body, act);
const tapGuard = new TapGuard(document.body);

/**
 * The screens behind the door. They load after the name screen, so that a scan gets there sooner.
 * @type {typeof import("./screens/inside.js") | null}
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
  for (const effect of state.effects.splice(0)) carryOut(effect);
  drawDocument();
  const render = () => renderer.render(page(state, inside));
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
      return state.kept.muted || play(effect.tune);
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
  document.body.classList.toggle("at-scores", state.screen.startsWith("scores"));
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
    inside = await import("./screens/inside.js");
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
    state.device.isShort = viewport.height < 480;
    window.scrollTo(0, 0);
  }
  state.device.isTouch = matchMedia("(pointer: coarse)").matches;
  update();
}

document.body.replaceChildren();
window.visualViewport?.addEventListener("resize", fitViewport);
window.addEventListener("resize", update);
window.addEventListener("hashchange", () => link.connect());
window.addEventListener("online", () => link.connect());
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) link.connect();
});
fitViewport();
link.connect();
