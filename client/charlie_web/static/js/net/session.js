/** @import { Player, Session } from "#protocol" */
import { ApiError, request } from "./api.js";
import { onChangeElsewhere, recall, remember } from "./storage.js";

export const SESSION_ENDED = "Your session has ended. Log in, or carry on as a new guest.";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 8000;
const ANSWER_MS = 10_000;

/**
 * This browser's account, which all of its tabs share. It fires `change` for any news, `switched`
 * for a log-in or log-out in this tab, and `followed` when the account turns out to be another than
 * the tab showed. That event's `detail` is the player shown before, or `null`.
 */
class AccountSession extends EventTarget {
  /** @type {Player | null} */
  player = null;
  /** The house has refused the token, and the player has yet to act on that. */
  ended = false;
  #retry = 0;
  #retryMs = FIRST_RETRY_MS;

  constructor() {
    super();
    onChangeElsewhere("token", () => this.resume());
    // A tab in the background misses rounds played in others, and a frozen one misses everything.
    document.addEventListener("visibilitychange", () => document.hidden || this.resume());
  }

  get token() {
    return recall("token");
  }

  /** @param {Player | null} player */
  update(player) {
    this.player = player;
    this.dispatchEvent(new Event("change"));
  }

  /** Drops a refused token, unless another tab has replaced it. @param {string | null} token */
  expire(token) {
    if (token !== this.token) return;
    this.ended = true;
    this.#forget();
  }

  acknowledgeEnd() {
    this.ended = false;
    this.update(this.player);
  }

  /**
   * Calls the house as this account.
   * @template Reply
   * @param {(token: string | null) => Promise<Reply>} call
   */
  async withToken(call) {
    const { token } = this;
    try {
      return await call(token);
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "bad_token")) throw error;
      this.expire(token);
      throw new ApiError(error.code, SESSION_ENDED);
    }
  }

  /**
   * @template Reply
   * @param {string} method @param {string} path @param {object} [body]
   * @returns {Promise<Reply>}
   */
  request(method, path, body) {
    return this.withToken((token) => request(method, path, { token, body }));
  }

  /** Loads the stored account. Only the house's refusal drops it; after an outage it asks again. */
  async resume() {
    const { token } = this;
    if (!token) return this.#follow(null);
    const signal = AbortSignal.timeout(ANSWER_MS);
    /** @type {Player | null} */
    const player = await this.withToken(() => request("GET", "/me", { token, signal })).catch(
      () => null,
    );
    // The answer is about an account that this browser has since left.
    if (token !== this.token) return;
    clearTimeout(this.#retry);
    if (player) {
      this.#retryMs = FIRST_RETRY_MS;
      this.#follow(player);
    } else {
      this.#retry = setTimeout(() => this.resume(), this.#retryMs);
      this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    }
  }

  /** Makes a guest, unless there is an account already. */
  async ensurePlayer(name = "") {
    if (this.token) return;
    this.#adopt(await request("POST", "/guests", { body: { name: name.trim() || null } }));
  }

  /** @param {string} name @param {string} password */
  async register(name, password) {
    // For a registered caller the house would make a second, empty account.
    /** @type {Player | null} */
    const current = this.token ? await this.request("GET", "/me") : null;
    if (current?.registered) {
      this.#follow(current);
      throw new Error(`this browser is already logged in as ${current.name}`);
    }
    this.#adopt(await this.request("POST", "/accounts", { name, password }));
    this.dispatchEvent(new Event("switched"));
  }

  /** @param {string} name @param {string} password */
  async logIn(name, password) {
    this.#adopt(await request("POST", "/sessions", { body: { name, password } }));
    this.dispatchEvent(new Event("switched"));
  }

  async logOut() {
    const { token } = this;
    // The token leaves this browser first, even when the house cannot be told.
    this.#forget();
    this.dispatchEvent(new Event("switched"));
    await request("DELETE", "/sessions/current", { token }).catch(() => {});
  }

  /** Fails, and stays logged in, unless the house has ended every session. */
  async logOutEverywhere() {
    await this.request("DELETE", "/sessions");
    // This tab's own socket may have reported the end first, but it is no surprise.
    this.ended = false;
    this.#forget();
    this.dispatchEvent(new Event("switched"));
  }

  async restake() {
    this.update(await this.request("POST", "/me/restake"));
  }

  /** @param {Player | null} player */
  #follow(player) {
    const before = this.player;
    if (player) this.ended = false;
    this.update(player);
    if (before?.player_id !== player?.player_id) {
      this.dispatchEvent(new CustomEvent("followed", { detail: before }));
    }
  }

  #forget() {
    remember("token", null);
    this.update(null);
  }

  /** @param {Session} granted */
  #adopt({ token, ...player }) {
    remember("token", token);
    this.ended = false;
    this.update(player);
  }
}

export const session = new AccountSession();
