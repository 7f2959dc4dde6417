/** The page's side of a sealed connection. `sealing.py` is the laptop's, and says how it works. */

import { BASE_POINT, chacha20, decrypt, encrypt, join, x25519 } from "./cipher.js";

export const NO_SECRET = new Uint8Array(12);
const BLOCK = 256;

/** One connection's keys and counters. */
export class SealedChannel {
  #laptopKey;
  #messageKey;
  #replyKey;
  #eventKey;
  #messages = 0;
  #events = 0;

  /**
   * @param {Uint8Array} ownKey This browser's private key.
   * @param {Uint8Array} laptopKey
   * @param {Uint8Array} secret The QR code's, or `NO_SECRET`.
   */
  constructor(ownKey, laptopKey, secret) {
    const stream = chacha20(x25519(ownKey, laptopKey), 1, secret, new Uint8Array(96));
    this.#laptopKey = laptopKey;
    this.#messageKey = stream.subarray(0, 32);
    this.#replyKey = stream.subarray(32, 64);
    this.#eventKey = stream.subarray(64);
    this.publicKey = x25519(ownKey, BASE_POINT);
  }

  /**
   * The body of a request, and the way to read its reply. The first one says who this browser is.
   * @param {object} content
   */
  seal(content) {
    const counter = this.#messages++;
    const nonce = nonceOf(counter);
    const json = new TextEncoder().encode(JSON.stringify(content));
    const padded = join(json, new Uint8Array(-json.length & (BLOCK - 1)).fill(32));
    const keys = counter === 0 ? [this.#laptopKey, this.publicKey] : [this.#laptopKey];
    return {
      body: join(...keys, nonce.subarray(4), encrypt(this.#messageKey, nonce, padded)),
      openReply: (/** @type {Uint8Array} */ reply) => open(this.#replyKey, nonce, reply),
    };
  }

  /**
   * Throws unless this is the very next event.
   * @param {Uint8Array} sealed
   */
  openEvent(sealed) {
    return open(this.#eventKey, nonceOf(this.#events++), sealed);
  }
}

/** @param {string} text In either of the two alphabets. */
export function fromBase64(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let n = 0; n < bytes.length; n++) bytes[n] = binary.charCodeAt(n);
  return bytes;
}

/** @param {string} hex */
export function fromHex(hex) {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/** @param {number} length In bytes. */
export function randomHex(length) {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {Uint8Array} key
 * @param {Uint8Array} nonce
 * @param {Uint8Array} sealed
 */
function open(key, nonce, sealed) {
  const json = decrypt(key, nonce, sealed);
  if (json === null) throw new Error("a message that is not the laptop's");
  return JSON.parse(new TextDecoder().decode(json));
}

/** @param {number} counter */
function nonceOf(counter) {
  const nonce = new Uint8Array(12);
  new DataView(nonce.buffer).setUint32(8, counter);
  return nonce;
}
