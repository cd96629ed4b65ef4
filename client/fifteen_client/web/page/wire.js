// Boxed requests to the host, and their replies. `fifteen/guests/web/box.py` has the format.

import { concat, keyPair, open, seal, sharedKey } from "./box.js";

const REQUEST_BYTES = 2048; // so that a request's size tells neither a password's nor a tap's
const TIMEOUT_MS = 5000; // the host answers a poll within three seconds
const SPACE = 32;
const COUNTER_BYTES = 8;
const NONCE_BYTES = 24;
const TO_HOST = 0;
const TO_PAGE = 1;

/** The host has answered with an error. */
export class HTTPError extends Error {
  /** @param {number} status */
  constructor(status) {
    super(`The host answered ${status}.`);
    this.isUnknownPage = status === 410; // as after a restart, so a new wire is needed
    this.isTooLarge = status === 413;
  }
}

/**
 * @typedef {(message: {type: string} & Record<string, unknown>, signal?: AbortSignal)
 *   => Promise<any>} Wire Sends a message, and gives the reply. Rejects if none comes.
 */

/**
 * Agrees on a new key with the host.
 * @param {AbortSignal} signal
 * @returns {Promise<Wire>}
 */
export async function openWire(signal) {
  const { secretKey, publicKey } = keyPair();
  const hostKey = await post("/hello", publicKey, signal);
  const key = sharedKey(secretKey, hostKey);
  let sent = 0n;

  return async (message, signal) => {
    sent += 1n;
    const counter = new Uint8Array(COUNTER_BYTES);
    new DataView(counter.buffer).setBigUint64(0, sent);
    const box = seal(padded(JSON.stringify(message)), nonce(TO_HOST, counter), key);
    const replyBox = await post("/box", concat(hostKey, counter, box), signal);
    const reply = open(replyBox, nonce(TO_PAGE, counter), key);
    return JSON.parse(new TextDecoder().decode(reply));
  };
}

/**
 * The direction, zeros, and the counter. A request and its reply share a counter, but no nonce.
 * @param {number} direction
 * @param {Uint8Array} counter
 */
function nonce(direction, counter) {
  const bytes = new Uint8Array(NONCE_BYTES);
  bytes[0] = direction;
  bytes.set(counter, NONCE_BYTES - COUNTER_BYTES);
  return bytes;
}

/**
 * The text in UTF-8, with spaces up to a multiple of REQUEST_BYTES.
 * @param {string} text
 */
function padded(text) {
  const bytes = new TextEncoder().encode(text);
  const spaces = new Uint8Array(REQUEST_BYTES - (bytes.length % REQUEST_BYTES)).fill(SPACE);
  return concat(bytes, spaces);
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes
 * @param {AbortSignal} [signal]
 */
async function post(path, bytes, signal) {
  const request = new AbortController();
  const abort = () => request.abort();
  const timer = setTimeout(abort, TIMEOUT_MS); // after a screen lock, a connection may be dead
  signal?.addEventListener("abort", abort);
  try {
    const body = new Uint8Array(bytes);
    const response = await fetch(path, { method: "POST", body, signal: request.signal });
    if (!response.ok) throw new HTTPError(response.status);
    return new Uint8Array(await response.arrayBuffer());
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}
