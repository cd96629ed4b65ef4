// All that this browser keeps of who it is: a secret, and a name to offer at the door. The host
// knows the rest. A private tab or a scanner's own web view may refuse to store even these, and
// then they last as long as the page.

const STORAGE_KEY = "fifteen.seat";
const SECRET_BYTES = 24;

/** @typedef {{secret: string, name: string}} Identity */

/** @type {Identity} */
let current = { secret: newSecret(), name: "" };
let isStored = true;

export function newSecret() {
  const random = crypto.getRandomValues(new Uint8Array(SECRET_BYTES));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The identity as it is now, which another tab may have changed. */
export function identity() {
  if (!isStored) return current;
  try {
    const stored = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}");
    current = { secret: stored.secret ?? current.secret, name: stored.name ?? current.name };
  } catch {
    // What is in memory will do.
  }
  return current;
}

/**
 * Store the secret, with the name that is about to be asked for.
 * @param {string} name
 */
export function saveIdentity(name) {
  current = { ...identity(), name };
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(current));
  } catch {
    isStored = false;
  }
}
