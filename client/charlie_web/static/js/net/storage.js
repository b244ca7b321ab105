/** What this browser remembers. Where storage is blocked, it lasts as long as the page. */

/** @type {Map<string, string | null>} */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`charlie.v1.${key}`);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string | null} value `null` forgets */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`charlie.v1.${key}`);
    else localStorage.setItem(`charlie.v1.${key}`, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}
