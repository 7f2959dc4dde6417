/** The link to the laptop: who this browser is, when a message is shown, and the race clock. */

import { refused, sit, takesPart, toast } from "../state.js";
import { RaceClock } from "./clock.js";
import { Connection } from "./connection.js";
import { receive } from "./news.js";
import { Outbox } from "./outbox.js";
import { recall, remember } from "./saved.js";
import { randomHex } from "./sealing.js";

/** @import {State} from "../state.js" */
/** @import {Command, Follow, ToPage, TurnedAway} from "../types.js" */

const REPORT_EVERY_MS = 500;
const RETRY_AFTER_REFUSAL_MS = 3000;
/** A background tab draws no frames, but must still follow. */
const NO_FRAME_MS = 250;

/** Feeds the laptop's messages into the state, one frame's worth at a time, and sends commands. */
export class Link {
  #state;
  #update;
  #clock = new RaceClock();
  #page = randomHex(8);
  /** @type {ToPage[]} */
  #unshown = [];
  #owedTimer = 0;
  #connection = new Connection({
    introduce: (table) => this.#introduce(table),
    onMessage: (message) => this.#showSoon(message),
    onLost: () => this.#lost(),
  });
  #outbox = new Outbox(
    (report) => this.#connection.send(report),
    () => this.#clock.read(),
  );

  /**
   * @param {State} state
   * @param {() => void} update Draws the page, after the state has changed.
   */
  constructor(state, update) {
    this.#state = state;
    this.#update = update;
    setInterval(() => this.#report(), REPORT_EVERY_MS);
  }

  connect() {
    this.#state.isOpenElsewhere = false;
    this.#connection.start();
  }

  /**
   * @param {Command} command
   * @param {number} tappedAt
   */
  async send(command, tappedAt) {
    const error = await this.#outbox.add(command, this.#clock.read(tappedAt));
    if (error === "") return;
    this.#state.now = performance.now();
    refused(this.#state, command, error ?? this.#state.words.notSent);
    this.#update();
  }

  /** @param {File} file */
  async upload(file) {
    const error = await this.#connection.upload(file);
    if (error === "") return;
    this.#state.now = performance.now();
    toast(this.#state, error ?? this.#state.words.unreadable);
    this.#update();
  }

  /** For how long the current ask has been shown. That is 0 in the frame that first shows it. */
  raceMs() {
    const { ask, ms } = this.#clock.read();
    return ask === this.#state.table?.game?.view.ask ? ms : 0;
  }

  /** @param {string} table */
  #introduce(table) {
    if (recall("table") !== table) {
      remember("table", table);
      forgetWhoWeAre();
    }
    const { code, isTelevision: watches } = this.#state;
    const name = (!watches && recall("sitsAs")) || null;
    /** @type {Follow} */
    const follow = { page: this.#page, name, watches, code, language: recall("language") };
    return { key: recall(watches ? "watchingKey" : "key"), follow };
  }

  #report() {
    const state = this.#state;
    const isGuest = takesPart(state) && !state.laptop; // an owner is there while the link is open
    if (isGuest && state.lostSince === null && !state.isOpenElsewhere) this.#outbox.report();
  }

  /** @param {ToPage} message */
  #showSoon(message) {
    const isFirstInFrame = this.#unshown.push(message) === 1;
    if (message.kind === "turned-away" || message.kind === "replaced") {
      this.#connection.stop();
      this.#show();
      if (message.kind === "turned-away") this.#tryAgain(message);
    } else if (isFirstInFrame) {
      const timer = setTimeout(() => this.#show(), document.hidden ? 0 : NO_FRAME_MS);
      requestAnimationFrame(() => {
        clearTimeout(timer);
        this.#show();
      });
    }
  }

  /** Take in all that has come since the last frame, and draw it in this one. */
  #show() {
    const state = this.#state;
    const messages = this.#unshown.splice(0);
    state.now = performance.now();
    for (const message of messages) receive(state, message);
    if (messages.some(isWorthDrawing)) this.#update();
    const news = messages.filter((message) => message.kind === "news");
    const game = state.table?.game;
    if (!game || news.length === 0) return;
    // Drawing takes a slow phone a while, so the player's time starts only after it.
    const laptop = {
      ask: game.view.ask,
      ms: news[news.length - 1].race_ms,
      isRunning: game.is_clock_running,
    };
    const hasGap = news.some((each) => each.is_first);
    this.#clock.follow(laptop, performance.now(), hasGap);
    // Someone else's move may be waiting until this screen has shown the ask as long as theirs had.
    clearTimeout(this.#owedTimer);
    if (game.owed_ms !== null) {
      this.#owedTimer = setTimeout(() => this.#report(), game.owed_ms + 2 - this.#clock.read().ms);
    }
  }

  /** @param {TurnedAway} refusal */
  #tryAgain(refusal) {
    if (refusal.remedy === "wait") this.#connection.start(RETRY_AFTER_REFUSAL_MS);
    if (refusal.remedy === "anew") forgetWhoWeAre();
    if (refusal.remedy === "anew" || refusal.remedy === "name") {
      sit(this.#state, "");
      this.#state.turnedAway = refusal;
      this.#update();
    }
  }

  #lost() {
    this.#state.lostSince ??= performance.now();
    this.#update();
  }
}

/**
 * Twice a second, the laptop sends news with nothing in it, only to say that it is there.
 * @param {ToPage} message
 */
function isWorthDrawing(message) {
  return message.kind !== "news" || message.changes.length + message.lines.length > 0;
}

function forgetWhoWeAre() {
  remember("key", randomHex(32));
  remember("watchingKey", randomHex(32));
  remember("sitsAs", "");
}
