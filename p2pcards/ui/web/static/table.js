/** The table as this page knows it, and all that the page can do at it. */

import { RaceClock } from "./clock.js";
import { Connection } from "./connection.js";
import { Outbox } from "./outbox.js";
import { recall, remember } from "./saved.js";
import { randomHex } from "./sealing.js";

/** @import {Order} from "./outbox.js" */
/** @import {Choice, Door, Entrance, Game, Invitation, Lesson, Line, Parts, Refusal, Room, Words} from "./types.js" */

const BEAT_MS = 500;
const RETRY_AFTER_REFUSAL_MS = 3000;
const TELEVISION = "?tv";
const MAX_LINES = 200;
/** A background tab draws no frames, but must still follow. */
const NO_FRAME_MS = 250;

/**
 * @typedef {object} Observer
 * @property {() => void} onChange
 * @property {(line: Line) => void} onLine Something has just happened.
 */

/** Follows the laptop: as a guest once the browser has given a name, or as a TV. */
export class Table {
  /** @type {Words} */
  words = {};
  /** @type {Choice[]} */
  languages = [];
  /** What the name screen shows. @type {Entrance | null} */
  entrance = null;
  /** @type {Door} */
  door = { knock: null, removable: [] };
  /** @type {Room | null} */
  room = null;
  /** @type {Game | null} */
  game = null;
  /** @type {Lesson} */
  lesson = { title: "", paragraphs: [] };
  /** @type {Invitation} */
  invitation = { link: "", address: "", rows: [] };
  /** @type {Line[]} */
  lines = [];
  /** @type {Refusal | null} */
  refusal = null;
  /** Since when the laptop has not been heard, as `performance.now()`. @type {number | null} */
  lostSince = null;
  /** Where this browser is. It stays where it was while it looks for the laptop. */
  /** @type {"nowhere" | "entrance" | "knocking" | "inside"} */
  place = "nowhere";
  isOpenElsewhere = false;
  isGuest = false;
  clock = new RaceClock();
  #observer;
  #connection;
  #outbox;
  #page = randomHex(8);
  /** @type {Parts[]} */
  #unshown = [];
  #owedTimer = 0;

  /** @param {Observer} observer */
  constructor(observer) {
    this.#observer = observer;
    this.#connection = new Connection({
      introduce: (table) => this.#introduce(table),
      onParts: (parts) => (parts.refusal ? this.#refused(parts.refusal) : this.#showSoon(parts)),
      onLost: () => this.#lost(),
    });
    this.#outbox = new Outbox(
      (report) => this.#connection.send(report),
      () => this.clock.read(),
    );
    setInterval(() => this.#beat(), BEAT_MS);
  }

  get isTelevision() {
    return location.search === TELEVISION;
  }

  connect() {
    this.isOpenElsewhere = false;
    this.#connection.start();
  }

  /** @param {string} name Empty, to stop knocking. */
  sit(name) {
    if (name) remember("name", name);
    remember("sitsAs", name);
    this.watch(false);
  }

  /** @param {boolean} isOn */
  watch(isOn) {
    this.#setAddress(location.pathname, isOn ? TELEVISION : "");
    this.refusal = null;
    this.connect();
  }

  /** @param {string} code */
  enterCode(code) {
    this.#setAddress(`/${encodeURIComponent(code)}`, location.search);
    this.connect();
  }

  /**
   * Send a move or a command. Resolves to whether the laptop took it.
   * @param {Order} order
   * @param {number} [tappedAt] The tap's `timeStamp`.
   */
  async send(order, tappedAt) {
    const error = await this.#outbox.add(order, this.clock.read(tappedAt));
    if (error !== "" && this.place === "inside") this.notify(error ?? this.words.notSent);
    return error === "";
  }

  /** @param {string} text */
  notify(text) {
    this.#observer.onLine({ kind: "notice", text });
  }

  /**
   * @param {string} path
   * @param {string} search
   */
  #setAddress(path, search) {
    history.replaceState(null, "", path + search + location.hash);
  }

  /** @param {string} table */
  #introduce(table) {
    if (recall("table") !== table) {
      remember("table", table);
      this.#forgetWhoWeAre();
    }
    const watches = this.isTelevision;
    const name = (!watches && recall("sitsAs")) || null;
    const code = location.pathname.slice(1);
    const follow = { page: this.#page, name, watches, code, language: recall("language") };
    return { key: recall(watches ? "watchingKey" : "key"), follow };
  }

  #forgetWhoWeAre() {
    remember("key", randomHex(32));
    remember("watchingKey", randomHex(32));
    remember("sitsAs", "");
  }

  #beat() {
    if (this.isGuest && this.lostSince === null && !this.isOpenElsewhere) this.#outbox.report();
  }

  /** @param {Parts} parts */
  #showSoon(parts) {
    if (parts.replaced) {
      this.#connection.stop();
      this.isOpenElsewhere = true;
    }
    if (this.#unshown.push(parts) === 1) {
      const timer = setTimeout(() => this.#show(), document.hidden ? 0 : NO_FRAME_MS);
      requestAnimationFrame(() => {
        clearTimeout(timer);
        this.#show();
      });
    }
  }

  /** Take in all that has come since the last frame, and draw it in this one. */
  #show() {
    const unshown = this.#unshown.splice(0);
    if (unshown.length === 0) return;
    const hasNews = unshown.some((parts) => Object.keys(parts).some((key) => key !== "clock"));
    for (const parts of unshown) this.#take(parts);
    if (hasNews) this.#observer.onChange();
    // Drawing takes a slow phone a while, and the player's time starts only after it.
    for (const { clock, isFirst = false } of unshown) {
      if (clock) this.clock.follow(clock, performance.now(), isFirst);
    }
    this.#oweStamp(unshown[unshown.length - 1].clock?.owed ?? null);
  }

  /** @param {Parts} parts */
  #take(parts) {
    const { clock: _clock, replaced: _replaced, isFirst, isKnocking, lines = [], ...state } = parts;
    Object.assign(this, state);
    if (isFirst || isKnocking || parts.entrance) {
      this.place = isFirst ? "inside" : isKnocking ? "knocking" : "entrance";
      this.isGuest = this.place === "inside" && !this.isTelevision;
      this.lostSince = null;
      // Why the name is asked for again stays on that screen.
      const isAboutName = this.refusal?.remedy === "name" || this.refusal?.remedy === "anew";
      if (!(parts.entrance && isAboutName)) this.refusal = null;
    }
    if (isFirst) this.lines = [];
    for (const line of lines) {
      if (line.kind === "start") this.lines = this.lines.filter((old) => old.kind === "chat");
      if (line.kind !== "notice") this.lines = [...this.lines.slice(-MAX_LINES), line];
      if (!isFirst) this.#observer.onLine(line);
    }
  }

  /**
   * Someone else's move waits until this screen has shown the ask for as long as theirs had.
   * @param {number | null} ms
   */
  #oweStamp(ms) {
    clearTimeout(this.#owedTimer);
    if (ms !== null)
      this.#owedTimer = setTimeout(() => this.#beat(), ms + 2 - this.clock.read().ms);
  }

  /** @param {Refusal} refusal */
  #refused(refusal) {
    this.#show();
    this.refusal = refusal;
    this.lostSince = null;
    if (refusal.remedy === "anew") this.#forgetWhoWeAre();
    if (refusal.remedy === "wait") {
      this.#connection.start(RETRY_AFTER_REFUSAL_MS);
    } else if (refusal.remedy === "name" || refusal.remedy === "anew") {
      this.sit("");
      this.refusal = refusal;
    } else {
      this.#connection.stop();
    }
    this.#observer.onChange();
  }

  #lost() {
    this.lostSince ??= performance.now();
    this.#observer.onChange();
  }
}
