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

/** What was remembered as JSON, or `null` if it is absent or damaged. @param {string} key */
export function recallJson(key) {
  try {
    return JSON.parse(recall(key) ?? "null");
  } catch {
    return null;
  }
}

/** An id for a change, by which the house knows one that it is sent twice. */
export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** Calls `listener` when another tab sets or forgets `key`. @param {string} key @param {() => void} listener */
export function onChangeElsewhere(key, listener) {
  addEventListener("storage", (change) => {
    // A key of `null` means that the whole storage was cleared.
    if (change.key === null || change.key === `charlie.v1.${key}`) listener();
  });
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
