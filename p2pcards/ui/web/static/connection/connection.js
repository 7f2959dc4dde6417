/** Talking to the laptop: one sealed stream of events in, and a sealed POST for each report out. */

import { fromBase64, fromHex, NO_SECRET, SealedChannel } from "./sealing.js";

/** @import {Follow, Report, ToPage} from "../types.js" */

/** The laptop speaks twice a second. A locked phone's link dies without a word. */
const SILENCE_MS = 1500;
const RETRY_MS = 300;
const OK = 200;
const UNREADABLE = 403;

/**
 * @typedef {object} Listener
 * @property {(table: string) => {key: string, follow: Follow}} introduce Who we are at that table.
 * @property {(message: ToPage) => void} onMessage
 * @property {() => void} onLost
 */

/** Follows the table. Until it is stopped, it connects anew whenever anything goes wrong. */
export class Connection {
  #listener;
  #attempt = new AbortController();
  #timer = 0;
  #id = "";
  /** @type {SealedChannel | null} */
  #channel = null;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** @param {number} afterMs */
  start(afterMs = 0) {
    this.stop();
    const attempt = new AbortController();
    this.#attempt = attempt;
    this.#timer = setTimeout(async () => {
      await this.#follow(attempt.signal).catch(() => {});
      if (!attempt.signal.aborted) this.#retry(RETRY_MS);
    }, afterMs);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#attempt.abort();
    this.#channel = null;
  }

  /**
   * Resolves to why any of the report's orders were refused, by their numbers. It resolves to null
   * if no reply comes in time, or if the reply is not the laptop's.
   * @param {Report} report
   * @returns {Promise<Record<number, string> | null>}
   */
  async send(report) {
    if (this.#channel === null) return null;
    const { body, openReply } = this.#channel.seal(report);
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), SILENCE_MS);
    try {
      const response = await post("report", body, limit.signal);
      if (response.status !== OK) return null;
      return openReply(new Uint8Array(await response.arrayBuffer()));
    } catch {
      return null;
    } finally {
      clearTimeout(timer);
    }
  }

  /**
   * Hand the owner's laptop a pack. Resolves to why it was refused, or to "", or to null if the file
   * did not get there.
   * @param {File} file
   */
  async upload(file) {
    const address = `/api/pack/${this.#id}?name=${encodeURIComponent(file.name)}`;
    try {
      const response = await fetch(address, { method: "POST", body: await file.arrayBuffer() });
      return response.ok ? await response.text() : null;
    } catch {
      return null;
    }
  }

  /** @param {AbortSignal} signal */
  async #follow(signal) {
    this.#expectWord();
    const hello = await (await post("hello", null, signal)).json();
    this.#id = hello.key;
    const { key, follow } = this.#listener.introduce(hello.table);
    // The secret in the address may be one that has been renewed since.
    for (const secret of [...secretInAddress(), NO_SECRET]) {
      this.#expectWord();
      const channel = new SealedChannel(fromHex(key), fromHex(hello.key), secret);
      const response = await post("follow", channel.seal(follow).body, signal);
      if (response.status === UNREADABLE) continue;
      if (response.ok && response.body) await this.#listen(channel, response.body, signal);
      return;
    }
  }

  /**
   * @param {SealedChannel} channel
   * @param {ReadableStream<Uint8Array>} body
   * @param {AbortSignal} signal
   */
  async #listen(channel, body, signal) {
    for await (const event of events(body)) {
      if (signal.aborted) return;
      /** @type {ToPage} */
      const message = channel.openEvent(event);
      if (message.kind === "news") this.#channel = channel;
      this.#expectWord();
      this.#listener.onMessage(message);
    }
  }

  #expectWord() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(0), SILENCE_MS);
  }

  /** @param {number} afterMs */
  #retry(afterMs) {
    this.start(afterMs);
    this.#listener.onLost();
  }
}

/**
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer> | null} body
 * @param {AbortSignal} signal
 */
function post(path, body, signal) {
  return fetch(`/api/${path}`, { method: "POST", body, signal });
}

function secretInAddress() {
  return /^#[\w-]{16}$/.test(location.hash) ? [fromBase64(location.hash.slice(1))] : [];
}

/**
 * Server-sent events. `EventSource` cannot send a sealed request.
 * @param {ReadableStream<Uint8Array>} body
 */
async function* events(body) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + decoder.decode(chunk.value, { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.filter(Boolean)) yield fromBase64(line.slice("data: ".length));
  }
}
