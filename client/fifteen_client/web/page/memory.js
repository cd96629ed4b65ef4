// What this browser remembers. Storage may throw, as in a private tab: then it lasts until a reload.

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`fifteen.${key}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    if (recall(key) !== value) localStorage.setItem(`fifteen.${key}`, value);
  } catch {
    unsaved.set(key, value);
  }
}
