/**
 * The coach's settings. They belong to the account, and this browser keeps a visitor's.
 * @import { CoachSettings } from "#protocol"
 */
import { session } from "../net/session.js";
import { onChangeElsewhere, recallJson, remember } from "../net/storage.js";

/** @typedef {Partial<CoachSettings>} Settings The house fills in those that are left out. */

export const VISITOR_SETTINGS = "coach.settings";
const CHANGED = "coach.changed";

/** Fires "change" when the settings turn out to be other than `current` held. */
class SettingsStore extends EventTarget {
  /** @type {Settings} */
  current = {};
  /** Requests go one at a time, so that an old answer cannot undo a change. */
  #queue = Promise.resolve();

  constructor() {
    super();
    onChangeElsewhere(CHANGED, () => this.load().catch(() => {}));
  }

  /** Reads the settings. What was chosen as a visitor goes to the account first. */
  load() {
    return this.#inTurn(async () => {
      const held = recallJson(VISITOR_SETTINGS);
      if (!session.token) return held ?? {};
      if (held) {
        // If the house cannot take them now, they wait here and the account's own apply.
        const adopted = await session.request("PATCH", "/me/coach", held).catch(() => null);
        if (adopted) remember(VISITOR_SETTINGS, null);
      }
      return session.request("GET", "/me/coach");
    });
  }

  /** Only `changes` are sent, so what another tab has changed stays. @param {Settings} changes */
  async change(changes) {
    await this.#inTurn(async () => {
      if (session.token) {
        /** @type {Settings} */
        const saved = await session.request("PATCH", "/me/coach", changes);
        // Older choices that still wait here must not undo this one later.
        remember(VISITOR_SETTINGS, null);
        return saved;
      }
      const settings = { ...recallJson(VISITOR_SETTINGS), ...changes };
      remember(VISITOR_SETTINGS, JSON.stringify(settings));
      return settings;
    });
    remember(CHANGED, String(Date.now()));
  }

  /** @param {() => Promise<Settings>} fetchSettings */
  #inTurn(fetchSettings) {
    const done = this.#queue.then(fetchSettings).then((settings) => {
      if (JSON.stringify(settings) === JSON.stringify(this.current)) return;
      this.current = settings;
      this.dispatchEvent(new Event("change"));
    });
    this.#queue = done.catch(() => {});
    return done;
  }
}

export const coachSettings = new SettingsStore();
