/** The laptop's first screen: the games to go back to, the tables nearby, and the games to play. */

import { speak } from "../screens/sheets.js";
import { opening, send, sending, toast } from "../state.js";
import { cardPicture } from "../widgets/cards.js";
import { button, node } from "../widgets/nodes.js";
import { iconButton, logo, select } from "../widgets/parts.js";

/** @import {State} from "../state.js" */
/** @import {GameTile, LaptopSnapshot, LobbySnapshot, NearbyTable, UnfinishedRow, Words} from "../types.js" */

const MOST_PEOPLE = 10;
const LETTER_TINTS = ["#d62828", "#1d6fd8", "#6a34b5"];

/**
 * @param {State} state
 * @param {LaptopSnapshot} laptop
 * @param {LobbySnapshot} lobby
 */
export function lobbyScreen(state, laptop, lobby) {
  const { words } = state;
  const otherLanguages = state.languages.filter(({ value }) => value !== state.language);
  const on = {
    /** @type {import("../widgets/nodes.js").Handler} */
    dragover: (_now, drag) => drag.preventDefault(),
    /** @type {import("../widgets/nodes.js").Handler} */
    drop(now, drop) {
      drop.preventDefault();
      offerPack(now, drop.dataTransfer.files[0]);
    },
  };
  return node(
    "div.screen.lobby",
    { on },
    node(
      "header",
      {},
      logo(),
      button(
        ".plain",
        showSettings,
        { attributes: { "aria-label": `${words.settings}: ${laptop.name}` } },
        `${laptop.name} ▾`,
      ),
      ...otherLanguages.map(({ value, label }) =>
        button(".plain", (now) => speak(now, value), { key: value }, label),
      ),
    ),
    node(
      "div.shelves",
      {},
      node("div.tables", {}, unfinished(lobby.unfinished, words), nearby(lobby, words)),
      games(state, lobby),
      ...lobby.pack_problems.map((problem) => node("p.warning", {}, problem)),
    ),
    node(
      "footer.links",
      {},
      button(".plain", showPast, {}, words.pastGames),
      button(".plain", opening("doctor"), {}, words.noTable),
      button(".plain", showSettings, {}, words.settings),
      button(".plain", sending({ do: "quit" }), {}, words.quit),
    ),
  );
}

/**
 * A few of a game's cards. A game with none gets cards with its initials.
 * @param {GameTile} tile
 * @param {Words} words
 */
export function boxArt({ info, faces, pictures }, words) {
  const initials = info.title.split(" ").slice(0, LETTER_TINTS.length);
  const letters = initials.map((word, n) => {
    const colour = { name: "", symbol: "", tint: LETTER_TINTS[n], is_bright: false };
    const label = [...word][0] ?? "";
    return { name: word, label, symbol: "", colour, parts: [], look: null, picture: "" };
  });
  const cards = (faces.length > 0 ? faces : letters).map((face, id) =>
    cardPicture({ id, face }, { words, pictures }),
  );
  return node("span.box-art", { attributes: { "aria-hidden": "true" } }, ...cards);
}

/**
 * @param {UnfinishedRow[]} rows
 * @param {Words} words
 */
function unfinished(rows, words) {
  const items = rows.map(({ id, label }) =>
    node(
      "li.table-card",
      { key: id },
      button(".go-there", sending({ do: "resume", text: id }), {}, node("strong", {}, label)),
      iconButton("close", `${words.giveUp}: ${label}`, opening("giveUp", id)),
    ),
  );
  return (
    items.length > 0 &&
    node("section", { key: "unfinished" }, node("h2", {}, words.goBackTo), node("ul", {}, ...items))
  );
}

/**
 * @param {LobbySnapshot} lobby
 * @param {Words} words
 */
function nearby({ tables, why_no_table }, words) {
  return node(
    "section",
    { key: "nearby", attributes: { "aria-live": "polite" } },
    node("h2", {}, words.nearby),
    tables.length > 0
      ? node("ul", {}, ...tables.map(nearbyTable))
      : node("p.no-table", {}, why_no_table.join(" ")),
  );
}

/** @param {NearbyTable} table */
function nearbyTable({ id, name, title, players, state, verb }) {
  const about = node(
    "span",
    {},
    node("strong", {}, `${name} · ${title}`),
    node("span.note", {}, `${players} · ${state}`),
  );
  const join = button(
    ".go-there",
    sending({ do: "join", text: id }),
    {},
    about,
    node("span.invite", {}, verb),
  );
  return node("li.table-card", { key: id }, join);
}

/**
 * Bots fill a game up, so a number of people rules out only the games that are too small.
 * @param {State} state
 * @param {LobbySnapshot} lobby
 */
function games({ words, lobby: chosen }, lobby) {
  const numbers = Array.from({ length: MOST_PEOPLE }, (_, n) => ({
    value: String(n + 1),
    label: String(n + 1),
  }));
  const howMany = select(
    words.howMany,
    [{ value: "0", label: words.anyNumber }, ...numbers],
    String(chosen.people),
    (state, value) => {
      state.lobby.people = Number(value);
    },
  );
  const fitting = lobby.games.filter(({ info }) => info.most_players >= chosen.people);
  return node(
    "section",
    {},
    node(
      "div.shelf-head",
      {},
      node("h2", {}, words.whatToPlay),
      node("label", {}, words.howMany, howMany),
    ),
    node("div.tiles", {}, ...fitting.map((each) => tile(each, words)), addTile(words)),
  );
}

/**
 * @param {GameTile} game
 * @param {Words} words
 */
function tile(game, words) {
  const { id, title, lesson, players } = game.info;
  return button(
    ".tile",
    opening("game", id),
    { key: id },
    boxArt(game, words),
    node("strong", {}, title),
    node("span.tagline", {}, lesson[0]),
    node("span.note", {}, players),
  );
}

/** @param {Words} words */
function addTile(words) {
  const chooser = node("input", {
    attributes: { type: "file", accept: ".py,.zip", "aria-label": words.addGame },
    on: {
      change(state, { target }) {
        offerPack(state, target.files[0]);
        target.value = ""; // so that the same file can be chosen again
      },
    },
  });
  const plus = node(
    "span.box-art",
    { attributes: { "aria-hidden": "true" } },
    node("span.card.gap", {}, "+"),
  );
  return node(
    "label.tile.add",
    {},
    plus,
    node("strong", {}, words.addGame),
    node("span.tagline", {}, words.addGameHow),
    chooser,
  );
}

/**
 * @param {State} state
 * @param {File | undefined} file
 */
function offerPack(state, file) {
  if (!(file && state.laptop)) return;
  if (file.size > state.laptop.largest_pack) toast(state, state.words.tooLarge);
  else state.effects.push({ kind: "upload", file });
}

/** @param {State} state */
function showPast(state) {
  state.lobby.showsPast = true;
  send(state, { do: "past-games" });
}

/** @param {State} state */
function showSettings(state) {
  state.typed.name = state.laptop?.name ?? "";
  opening("settings")(state);
}
