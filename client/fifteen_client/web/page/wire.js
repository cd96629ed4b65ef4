// Boxed requests to the host, and their replies. `fifteen/guests/web/box.py` has the format.

import { concat, keyPair, open, seal, sharedKey } from "./box.js";

const REQUEST_BYTES = 2048; // so that a request's size tells neither a password's nor a tap's
const TIMEOUT_MS = 5000; // the host answers a poll within three seconds
const [TO_HOST, TO_PAGE] = [0, 1];

/** The host has answered with an error. */
export class Refused extends Error {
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
    const counter = new Uint8Array(8);
    new DataView(counter.buffer).setBigUint64(0, ++sent);
    /** @param {number} direction */
    const nonce = (direction) => concat(Uint8Array.of(direction), new Uint8Array(15), counter);
    const box = seal(padded(JSON.stringify(message)), nonce(TO_HOST), key);
    const reply = await post("/box", concat(hostKey, counter, box), signal);
    return JSON.parse(new TextDecoder().decode(open(reply, nonce(TO_PAGE), key)));
  };
}

/** @param {string} text */
function padded(text) {
  const bytes = new TextEncoder().encode(text);
  const spaces = new Uint8Array(REQUEST_BYTES - (bytes.length % REQUEST_BYTES)).fill(32);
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
    if (!response.ok) throw new Refused(response.status);
    return new Uint8Array(await response.arrayBuffer());
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}
