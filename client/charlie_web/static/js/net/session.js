/** @import { Player, Session } from "#protocol" */
import { ApiError, request } from "./api.js";
import { recall, remember } from "./storage.js";

export const SESSION_ENDED = "Your session has ended. Log in, or carry on as a new guest.";

/** This browser's account. Fires `change` for any news, and `switched` for a log-in or log-out. */
class AccountSession extends EventTarget {
  /** @type {Player | null} */
  player = null;
  /** The house has refused the token, and the player has yet to act on that. */
  ended = false;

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

  /** Loads the stored account. Only the house's refusal drops it: an outage must not. */
  async resume() {
    if (!this.token) return this.update(null);
    /** @type {Player | null} */
    const player = await this.request("GET", "/me").catch(() => null);
    if (player) this.update(player);
  }

  /** Makes a guest, unless there is an account already. */
  async ensurePlayer(name = "") {
    if (this.token) return;
    this.#adopt(await request("POST", "/guests", { body: { name: name.trim() || null } }));
  }

  /** @param {string} name @param {string} password */
  async register(name, password) {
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

  async restake() {
    this.update(await this.request("POST", "/me/restake"));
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
