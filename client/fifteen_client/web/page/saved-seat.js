// What this browser remembers of its seat. A private tab or a scanner's own web view may refuse to
// store it, and then it lasts as long as the page.

const STORAGE_KEY = "fifteen.seat";

/**
 * @typedef {object} SavedSeat
 * @property {string} secret Proves to the host that this is the same browser.
 * @property {string} name
 * @property {boolean} watch
 * @property {boolean} isPlaying Whether to join again with no question.
 */

const random = crypto.getRandomValues(new Uint8Array(24));
/** @type {SavedSeat} */
let seat = {
  secret: Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join(""),
  name: "",
  watch: false,
  isPlaying: false,
};
let isStored = true;

/** The seat as it is now, which another tab may have changed. */
export function savedSeat() {
  try {
    if (isStored) seat = { ...seat, ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}") };
  } catch {
    // What is in memory will do.
  }
  return seat;
}

/** @param {Partial<SavedSeat>} changes */
export function saveSeat(changes) {
  seat = { ...savedSeat(), ...changes };
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(seat));
  } catch {
    isStored = false;
  }
}
