/** @import { TournamentStatus } from "#protocol" */
import { ApiError, messageOf, request } from "../net/api.js";
import { session } from "../net/session.js";

const ANSWER_MS = 10_000;
/** Once the results are in, only a removal can change them. */
const AT_REST_MS = 10_000;

/** A tournament's status, asked for again and again. It outlasts a restart of the house. */
export class Feed {
  /** The last one heard, which stays through an outage. @type {TournamentStatus | null} */
  status = null;
  /** Why the last request failed, or "". */
  outage = "";
  /** The house has no such tournament. */
  unknown = false;
  #options;
  #timer = 0;
  #asking = new AbortController();
  #listening = new AbortController();

  /**
   * @param {string} id
   * @param {object} options
   * @param {number} options.everyMs
   * @param {() => void} options.changed
   * @param {boolean} [options.race] whether the standings have each entrant's chips over time
   * @param {() => boolean} [options.waits] while this holds, only `refresh` asks
   */
  constructor(id, options) {
    /** The tournament's route in the API. */
    this.path = `/tournaments/${encodeURIComponent(id)}`;
    this.#options = options;
  }

  /** The standing of this browser's entry, unless it has none or was removed. */
  get own() {
    const { standings = [], entry } = this.status ?? {};
    return standings.find((each) => each.number === entry?.number);
  }

  start() {
    const { signal } = this.#listening;
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh(), {
      signal,
    });
    this.refresh();
  }

  stop() {
    this.#listening.abort();
    this.#asking.abort();
    clearTimeout(this.#timer);
  }

  /** Asks now. An earlier request is dropped, so that old news never follows new. */
  async refresh() {
    if (this.#listening.signal.aborted) return;
    clearTimeout(this.#timer);
    this.#asking.abort();
    const asking = new AbortController();
    this.#asking = asking;
    const isWanted = () => this.#asking === asking && !this.#listening.signal.aborted;
    this.#timer = setTimeout(() => asking.abort(), ANSWER_MS);
    const path = this.path + (this.#options.race ? "?race=true" : "");
    try {
      /** @type {TournamentStatus} */
      const status = await session.withToken((token) =>
        request("GET", path, { token, signal: asking.signal }),
      );
      if (!isWanted()) return;
      Object.assign(this, { status, outage: "", unknown: false });
    } catch (error) {
      if (!isWanted()) return;
      const code = error instanceof ApiError && error.code;
      // The session has dropped the token, and anyone may look without one.
      if (code === "bad_token") return void this.refresh();
      this.unknown = code === "no_such_tournament";
      this.outage = this.unknown ? "" : `${messageOf(error)} Trying again…`;
    }
    clearTimeout(this.#timer);
    if (!this.unknown) this.#askLater();
    this.#options.changed();
  }

  #askLater() {
    const { everyMs, waits } = this.#options;
    this.#timer = setTimeout(
      () => (document.hidden || waits?.() ? this.#askLater() : this.refresh()),
      this.status?.graded && !this.outage ? AT_REST_MS : everyMs,
    );
  }
}
