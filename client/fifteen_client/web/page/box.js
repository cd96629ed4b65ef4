// NaCl's box: X25519 (RFC 7748), XSalsa20 and Poly1305 (RFC 8439). A page on plain http has no
// `crypto.subtle`, so it is written out here. Numbers are little-endian throughout.
//
// BigInt does not take constant time. Each key lasts for one load of the page, and the only
// adversary that this is meant for listens to the network.

const TAG_BYTES = 16;
const PRIME = 2n ** 255n - 19n;
const POLY_PRIME = 2n ** 130n - 5n;
const SIGMA = new TextEncoder().encode("expand 32-byte k");
// The words that each quarter round mixes: first down the columns, and then along the rows.
const QUARTERS = [
  [0, 4, 8, 12], [5, 9, 13, 1], [10, 14, 2, 6], [15, 3, 7, 11],
  [0, 1, 2, 3], [5, 6, 7, 4], [10, 11, 8, 9], [15, 12, 13, 14],
];

/** A new secret key, and its public key. */
export function keyPair() {
  const secretKey = crypto.getRandomValues(new Uint8Array(32));
  return { secretKey, publicKey: x25519(secretKey, toBytes(9n, 32)) };
}

/**
 * The key that both sides arrive at, for `seal` and `open`.
 * @param {Uint8Array} secretKey
 * @param {Uint8Array} theirPublicKey
 */
export function sharedKey(secretKey, theirPublicKey) {
  return hsalsa20(x25519(secretKey, theirPublicKey), new Uint8Array(16));
}

/**
 * Encrypts and authenticates a message. Never use a nonce twice with one key.
 * @param {Uint8Array} message
 * @param {Uint8Array} nonce 24 bytes
 * @param {Uint8Array} key
 */
export function seal(message, nonce, key) {
  const stream = xsalsa20(32 + message.length, nonce, key);
  const encrypted = message.map((byte, i) => byte ^ stream[32 + i]);
  return concat(poly1305(encrypted, stream), encrypted);
}

/**
 * The message in a box. Throws if the box was altered, or made with another key or nonce.
 * @param {Uint8Array} box
 * @param {Uint8Array} nonce
 * @param {Uint8Array} key
 */
export function open(box, nonce, key) {
  const encrypted = box.subarray(TAG_BYTES);
  const stream = xsalsa20(32 + encrypted.length, nonce, key);
  const difference = poly1305(encrypted, stream).reduce((sum, byte, i) => sum | (byte ^ box[i]), 0);
  if (box.length < TAG_BYTES || difference) throw new Error("The box does not open.");
  return encrypted.map((byte, i) => byte ^ stream[32 + i]);
}

/** @param {Uint8Array[]} parts */
export function concat(...parts) {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let start = 0;
  for (const part of parts) {
    whole.set(part, start);
    start += part.length;
  }
  return whole;
}

/**
 * Multiplies a point of Curve25519 by a scalar, with the Montgomery ladder.
 * @param {Uint8Array} scalar
 * @param {Uint8Array} point
 */
export function x25519(scalar, point) {
  const k = (toNumber(scalar) & (2n ** 254n - 8n)) | (2n ** 254n);
  const u = toNumber(point) & (2n ** 255n - 1n);
  let [x2, z2, x3, z3] = [1n, 0n, u, 1n];
  for (let bit = 254n; bit >= 0n; bit--) {
    const swaps = (k >> bit) & 1n;
    if (swaps) [x2, z2, x3, z3] = [x3, z3, x2, z2];
    const [aa, bb] = [(x2 + z2) ** 2n % PRIME, (x2 - z2) ** 2n % PRIME];
    const [da, cb] = [((x3 - z3) * (x2 + z2)) % PRIME, ((x3 + z3) * (x2 - z2)) % PRIME];
    [x3, z3] = [(da + cb) ** 2n % PRIME, (u * (da - cb) ** 2n) % PRIME];
    [x2, z2] = [(aa * bb) % PRIME, ((aa - bb) * (aa + 121665n * (aa - bb))) % PRIME];
    if (swaps) [x2, z2, x3, z3] = [x3, z3, x2, z2];
  }
  // Dividing by z2 is multiplying by z2 to the power of PRIME - 2. `%` can leave a minus sign.
  for (let exponent = PRIME - 2n; exponent; exponent >>= 1n) {
    if (exponent & 1n) x2 = (x2 * z2) % PRIME;
    z2 = (z2 * z2) % PRIME;
  }
  return toBytes((x2 + PRIME) % PRIME, 32);
}

/**
 * A message's tag, under the one-time key in the first 32 bytes of `key`.
 * @param {Uint8Array} message
 * @param {Uint8Array} key
 */
export function poly1305(message, key) {
  const r = toNumber(key.subarray(0, 16)) & 0x0ffffffc0ffffffc0ffffffc0fffffffn;
  let sum = 0n;
  for (let start = 0; start < message.length; start += 16) {
    const block = message.subarray(start, start + 16);
    sum = ((sum + toNumber(block) + (1n << BigInt(8 * block.length))) * r) % POLY_PRIME;
  }
  return toBytes(sum + toNumber(key.subarray(16, 32)), TAG_BYTES);
}

/**
 * At least `length` bytes of key stream.
 * @param {number} length
 * @param {Uint8Array} nonce
 * @param {Uint8Array} key
 */
function xsalsa20(length, nonce, key) {
  const subkey = hsalsa20(key, nonce.subarray(0, 16));
  const state = salsaState(subkey, concat(nonce.subarray(16), new Uint8Array(8)));
  const stream = new DataView(new ArrayBuffer(Math.ceil(length / 64) * 64));
  for (let start = 0; start < length; start += 64, state[8]++) {
    mix(state).forEach((word, i) => stream.setUint32(start + 4 * i, word + state[i], true));
  }
  return new Uint8Array(stream.buffer);
}

/**
 * Derives a key from a key and 16 bytes.
 * @param {Uint8Array} key
 * @param {Uint8Array} input
 */
function hsalsa20(key, input) {
  const words = mix(salsaState(key, input));
  return concat(...[0, 5, 10, 15, 6, 7, 8, 9].map((i) => toBytes(BigInt(words[i]), 4)));
}

/**
 * Salsa20's sixteen words: the constants on the diagonal, and the key around the input.
 * @param {Uint8Array} key
 * @param {Uint8Array} input
 */
function salsaState(key, input) {
  const [a, b, c, d] = [0, 4, 8, 12].map((start) => SIGMA.subarray(start, start + 4));
  const bytes = new DataView(concat(a, key.subarray(0, 16), b, input, c, key.subarray(16), d).buffer);
  return new Uint32Array(16).map((_, i) => bytes.getUint32(4 * i, true));
}

/**
 * Salsa20's twenty rounds.
 * @param {Uint32Array} state
 */
function mix(state) {
  const x = state.slice();
  for (let round = 0; round < 20; round += 2) {
    for (const [a, b, c, d] of QUARTERS) {
      x[b] ^= rotate(x[a] + x[d], 7);
      x[c] ^= rotate(x[b] + x[a], 9);
      x[d] ^= rotate(x[c] + x[b], 13);
      x[a] ^= rotate(x[d] + x[c], 18);
    }
  }
  return x;
}

/**
 * @param {number} word
 * @param {number} bits
 */
function rotate(word, bits) {
  return (word << bits) | (word >>> (32 - bits));
}

/** @param {Uint8Array} bytes */
function toNumber(bytes) {
  return bytes.reduceRight((number, byte) => (number << 8n) | BigInt(byte), 0n);
}

/**
 * The lowest `length` bytes of a number.
 * @param {bigint} number
 * @param {number} length
 */
function toBytes(number, length) {
  return new Uint8Array(length).map((_, i) => Number((number >> BigInt(8 * i)) & 255n));
}
