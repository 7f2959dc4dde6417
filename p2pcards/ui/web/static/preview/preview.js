/** The page of `pack try`: a phone for each seat, under any errors of the pack. */

import { node } from "../widgets/nodes.js";
import { Renderer } from "../widgets/renderer.js";

/** @import {Progress, Trouble} from "../types.js" */

const ASK_EVERY_MS = 250;

const renderer = new Renderer(document.body, () => {});

/** @param {Progress} progress */
function page({ heading, run, seats, troubles }) {
  const phones = seats.map(([name, src]) =>
    node(
      "section",
      { key: `${run} ${name}` },
      node("h2", {}, name),
      node("iframe", { attributes: { src, title: name } }),
    ),
  );
  return [
    node("h1", {}, heading),
    node("div", { attributes: { role: "alert" } }, ...troubles.map(trouble)),
    node("div.phones", {}, ...phones),
  ];
}

/** @param {Trouble} trouble */
function trouble({ sentence, where, lines, line }) {
  const source = lines.map(([number, text]) =>
    node("pre", { is: { culprit: number === line } }, `${String(number).padStart(4)}  ${text}`),
  );
  return node("div.trouble", {}, node("h2", {}, sentence), node("p", {}, where), ...source);
}

async function follow() {
  try {
    renderer.render(page(await (await fetch("/progress")).json()));
    setTimeout(follow, ASK_EVERY_MS);
  } catch {
    renderer.render([node("h1", {}, "p2pcards ✕")]); // the command has ended
  }
}

follow();
