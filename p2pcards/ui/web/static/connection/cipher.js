/**
 * X25519 (RFC 7748) and ChaCha20-Poly1305 (RFC 8439), which browsers keep from a page that is
 * served by plain http. BigInt does not take constant time.
 */

const CURVE_PRIME = 2n ** 255n - 19n;
const A24 = 121665n;
const POLY_PRIME = 2n ** 130n - 5n;
const POLY_CLAMP = 0x0ffffffc0ffffffc0ffffffc0fffffffn;
const CHACHA_CONSTANTS = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];
const BLOCK_BYTES = 64;
const TAG_BYTES = 16;

export const BASE_POINT = toBytes(9n, 32);

/**
 * @param {Uint8Array} scalar
 * @param {Uint8Array} point
 */
export function x25519(scalar, point) {
  const k = (toNumber(scalar) & (2n ** 254n - 8n)) | (2n ** 254n);
  const x1 = toNumber(point) % 2n ** 255n;
  let [x2, z2, x3, z3] = [1n, 0n, x1, 1n];
  for (let place = 254n; place >= 0n; place--) {
    const bit = (k >> place) & 1n;
    if (bit) [x2, z2, x3, z3] = [x3, z3, x2, z2];
    const aa = (x2 + z2) ** 2n % CURVE_PRIME;
    const bb = (x2 - z2) ** 2n % CURVE_PRIME;
    const da = ((x3 - z3) * (x2 + z2)) % CURVE_PRIME;
    const cb = ((x3 + z3) * (x2 - z2)) % CURVE_PRIME;
    x3 = (da + cb) ** 2n % CURVE_PRIME;
    z3 = (x1 * (da - cb) ** 2n) % CURVE_PRIME;
    x2 = (aa * bb) % CURVE_PRIME;
    z2 = ((aa - bb) * (aa + A24 * (aa - bb))) % CURVE_PRIME;
    if (bit) [x2, z2, x3, z3] = [x3, z3, x2, z2];
  }
  const signed = (x2 * inverse(z2)) % CURVE_PRIME;
  return toBytes((signed + CURVE_PRIME) % CURVE_PRIME, 32);
}

/**
 * Encrypts or decrypts.
 * @param {Uint8Array} key 32 bytes.
 * @param {number} counter That of the first block.
 * @param {Uint8Array} nonce 12 bytes.
 * @param {Uint8Array} data
 */
export function chacha20(key, counter, nonce, data) {
  const start = Uint32Array.of(...CHACHA_CONSTANTS, ...toWords(key), counter, ...toWords(nonce));
  const state = new Uint32Array(16);
  const result = new Uint8Array(data.length);
  for (let offset = 0; offset < data.length; offset += BLOCK_BYTES) {
    state.set(start);
    for (let round = 0; round < 10; round++) doubleRound(state);
    for (let n = 0; n < BLOCK_BYTES && offset + n < data.length; n++) {
      const word = state[n >> 2] + start[n >> 2];
      result[offset + n] = data[offset + n] ^ (word >>> (8 * (n & 3)));
    }
    start[12]++;
  }
  return result;
}

/**
 * @param {Uint8Array} key 32 bytes, for one message only.
 * @param {Uint8Array} message
 */
export function poly1305(key, message) {
  const r = toNumber(key.subarray(0, 16)) & POLY_CLAMP;
  const view = new DataView(message.buffer, message.byteOffset, message.length);
  let sum = 0n;
  let offset = 0;
  for (; offset + 16 <= message.length; offset += 16) {
    const block = view.getBigUint64(offset, true) | (view.getBigUint64(offset + 8, true) << 64n);
    sum = ((sum + (block | (1n << 128n))) * r) % POLY_PRIME;
  }
  if (offset < message.length) {
    sum = ((sum + toNumber(join(message.subarray(offset), Uint8Array.of(1)))) * r) % POLY_PRIME;
  }
  return toBytes(sum + toNumber(key.subarray(16)), TAG_BYTES);
}

/**
 * @param {Uint8Array} key
 * @param {Uint8Array} nonce
 * @param {Uint8Array} plain
 * @param {Uint8Array} associated It is authenticated, but not encrypted.
 */
export function encrypt(key, nonce, plain, associated = new Uint8Array()) {
  const cipher = chacha20(key, 1, nonce, plain);
  return join(cipher, tagOf(key, nonce, cipher, associated));
}

/**
 * Returns null unless `encrypt` made this very message.
 * @param {Uint8Array} key
 * @param {Uint8Array} nonce
 * @param {Uint8Array} sealed
 * @param {Uint8Array} associated
 */
export function decrypt(key, nonce, sealed, associated = new Uint8Array()) {
  if (sealed.length < TAG_BYTES) return null;
  const cipher = sealed.subarray(0, -TAG_BYTES);
  const tag = tagOf(key, nonce, cipher, associated);
  const difference = tag.reduce((bits, byte, n) => bits | (byte ^ sealed[cipher.length + n]), 0);
  return difference === 0 ? chacha20(key, 1, nonce, cipher) : null;
}

/** @param {Uint8Array[]} parts */
export function join(...parts) {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/**
 * @param {Uint8Array} key
 * @param {Uint8Array} nonce
 * @param {Uint8Array} cipher
 * @param {Uint8Array} associated
 */
function tagOf(key, nonce, cipher, associated) {
  const texts = [associated, cipher];
  const padded = texts.flatMap((text) => [text, new Uint8Array(-text.length & 15)]);
  const lengths = texts.map((text) => toBytes(BigInt(text.length), 8));
  return poly1305(chacha20(key, 0, nonce, new Uint8Array(32)), join(...padded, ...lengths));
}

/** @param {Uint32Array} state */
function doubleRound(state) {
  for (let n = 0; n < 4; n++) quarterRound(state, n, 4 + n, 8 + n, 12 + n);
  for (let n = 0; n < 4; n++) {
    quarterRound(state, n, 4 + ((n + 1) & 3), 8 + ((n + 2) & 3), 12 + ((n + 3) & 3));
  }
}

/**
 * @param {Uint32Array} state
 * @param {number} a
 * @param {number} b
 * @param {number} c
 * @param {number} d
 */
function quarterRound(state, a, b, c, d) {
  state[a] += state[b];
  state[d] = rotate(state[d] ^ state[a], 16);
  state[c] += state[d];
  state[b] = rotate(state[b] ^ state[c], 12);
  state[a] += state[b];
  state[d] = rotate(state[d] ^ state[a], 8);
  state[c] += state[d];
  state[b] = rotate(state[b] ^ state[c], 7);
}

/**
 * @param {number} word
 * @param {number} bits
 */
function rotate(word, bits) {
  return (word << bits) | (word >>> (32 - bits));
}

/**
 * The inverse modulo the prime, by Fermat's little theorem.
 * @param {bigint} number
 */
function inverse(number) {
  let result = 1n;
  for (const bit of (CURVE_PRIME - 2n).toString(2)) {
    result = (result * result * (bit === "1" ? number : 1n)) % CURVE_PRIME;
  }
  return result;
}

/**
 * All numbers here are little-endian.
 * @param {Uint8Array} bytes
 */
function toNumber(bytes) {
  return bytes.reduceRight((number, byte) => (number << 8n) | BigInt(byte), 0n);
}

/**
 * @param {bigint} number
 * @param {number} length
 */
function toBytes(number, length) {
  return Uint8Array.from({ length }, (_, n) => Number((number >> BigInt(8 * n)) & 255n));
}

/** @param {Uint8Array} bytes */
function toWords(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return Array.from({ length: bytes.length / 4 }, (_, n) => view.getUint32(4 * n, true));
}
