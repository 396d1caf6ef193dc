/** What this browser remembers. Where it refuses to, things last until the page is closed. */

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @template Value @param {string} key @param {Value} otherwise @returns {Value} */
export function recall(key, otherwise) {
  if (unsaved.has(key)) return /** @type {Value} */ (unsaved.get(key));
  try {
    return JSON.parse(localStorage.getItem(`allfours.${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`allfours.${key}`, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
}
