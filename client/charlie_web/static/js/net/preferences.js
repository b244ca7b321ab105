/** The player's settings, remembered by the browser. Fires "change" whenever one is set. */

const PREFIX = "charlie.preference.v1.";

class Preferences extends EventTarget {
  /** What was set on this page, which holds even where storage is blocked. @type {Map<string, unknown>} */
  #chosen = new Map();

  /**
   * A stored value of another type than `fallback` counts as corrupt, and is ignored.
   * @template T
   * @param {string} key
   * @param {T} fallback
   * @returns {T}
   */
  get(key, fallback) {
    const value = this.#chosen.has(key) ? this.#chosen.get(key) : stored(key);
    const fits = value !== null && (fallback === null || typeof value === typeof fallback);
    return fits ? /** @type {T} */ (value) : fallback;
  }

  /**
   * @param {string} key
   * @param {unknown} value anything that JSON can hold
   */
  set(key, value) {
    this.#chosen.set(key, value);
    try {
      localStorage.setItem(PREFIX + key, JSON.stringify(value));
    } catch {
      // Blocked or full: the setting lasts as long as the page.
    }
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} key */
  forget(key) {
    this.#chosen.delete(key);
    try {
      localStorage.removeItem(PREFIX + key);
    } catch {
      // Where storage is blocked, it holds nothing.
    }
  }
}

/**
 * @param {string} key
 * @returns {unknown}
 */
function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

export const preferences = new Preferences();
