/** The orders that the laptop has yet to answer. */

/** @import {Command, Order, Report} from "../types.js" */

/** An order that has not got through by then would come as a surprise. */
const GIVE_UP_MS = 10_000;
const RETRY_MS = 100;
const MOST_ORDERS = 16;
const MOST_BYTES = 7000;

/** @typedef {{ask: number, ms: number}} Stamp */

/**
 * @typedef {object} Waiting
 * @property {Order} order
 * @property {number} since
 * @property {(error: string | null) => void} resolve
 */

/**
 * Every report to the laptop carries all orders that are waiting, and the laptop obeys each number
 * once. So a lost report loses nothing. And no report can tell the laptop a later time than that of
 * a tap which it leaves out, which would cost that tap its race.
 */
export class Outbox {
  #send;
  #readClock;
  #count = 0;
  #retryTimer = 0;
  /** @type {Waiting[]} */
  #waiting = [];

  /**
   * @param {(report: Report) => Promise<Record<number, string> | null>} send
   * @param {() => Stamp} readClock
   */
  constructor(send, readClock) {
    this.#send = send;
    this.#readClock = readClock;
  }

  /**
   * Resolves to "" if the laptop took the command, to why it did not, or to null if it never heard.
   * @param {Command} command
   * @param {Stamp} stamp
   * @returns {Promise<string | null>}
   */
  add(command, stamp) {
    const order = { command, ...stamp, number: ++this.#count };
    const hasReplaced = isDraft(order) && this.#settle((each) => isDraft(each.order), {});
    return new Promise((resolve) => {
      this.#waiting.push({ order, since: performance.now(), resolve });
      if (hasReplaced) this.#reportSoon();
      else this.report();
    });
  }

  async report() {
    const now = performance.now();
    this.#settle(({ order, since }) => !isDraft(order) && now - since > GIVE_UP_MS, null);
    const sent = this.#thatFit();
    const { ask, ms } = this.#waiting[sent.length]?.order ?? this.#readClock();
    const errors = await this.#send({ ask, ms, orders: sent.map(({ order }) => order) });
    if (errors) this.#settle((each) => sent.includes(each), errors);
    if (sent.length > 0 && this.#waiting.length > 0) this.#reportSoon();
  }

  #reportSoon() {
    this.#retryTimer ||= setTimeout(() => {
      this.#retryTimer = 0;
      if (this.#waiting.length > 0) this.report();
    }, RETRY_MS);
  }

  #thatFit() {
    let bytes = 0;
    return this.#waiting.slice(0, MOST_ORDERS).filter(({ order }, place) => {
      bytes += new TextEncoder().encode(JSON.stringify(order)).length;
      return place === 0 || bytes < MOST_BYTES;
    });
  }

  /**
   * Returns whether there were any to settle.
   * @param {(waiting: Waiting) => boolean} isDone
   * @param {Record<number, string> | null} errors
   */
  #settle(isDone, errors) {
    const done = this.#waiting.filter(isDone);
    this.#waiting = this.#waiting.filter((each) => !done.includes(each));
    for (const { order, resolve } of done) resolve(errors && (errors[order.number] ?? ""));
    return done.length > 0;
  }
}

/**
 * A form as it stands. Only the latest matters.
 * @param {Order} order
 */
function isDraft(order) {
  return order.command.do === "draft";
}
