/** @import { Player, Session } from "#protocol" */
import { ApiError, request } from "./api.js";
import { recall, remember } from "./storage.js";

/** This browser's account. Fires `change` for any news, and `switched` for a log-in or log-out. */
class AccountSession extends EventTarget {
  /** @type {Player | null} */
  player = null;

  get token() {
    return recall("token");
  }

  /** @param {Player | null} player */
  update(player) {
    this.player = player;
    this.dispatchEvent(new Event("change"));
  }

  forget() {
    remember("token", null);
    this.update(null);
  }

  /** Loads the stored account. Only the house's refusal drops it: an outage must not. */
  async resume() {
    try {
      this.update(this.token ? await request("GET", "/me", { token: this.token }) : null);
    } catch (error) {
      if (error instanceof ApiError && error.code === "bad_token") this.forget();
    }
  }

  /** Makes a guest, unless there is an account already. */
  async ensurePlayer(name = "") {
    if (this.token) return;
    this.#adopt(await request("POST", "/guests", { body: { name: name.trim() || null } }));
  }

  /** @param {string} name @param {string} password */
  async register(name, password) {
    const body = { name, password };
    this.#adopt(await request("POST", "/accounts", { token: this.token, body }));
    this.dispatchEvent(new Event("switched"));
  }

  /** @param {string} name @param {string} password */
  async logIn(name, password) {
    this.#adopt(await request("POST", "/sessions", { body: { name, password } }));
    this.dispatchEvent(new Event("switched"));
  }

  async logOut() {
    // The token leaves this browser even when the house cannot be told.
    await request("DELETE", "/sessions/current", { token: this.token }).catch(() => {});
    this.forget();
    this.dispatchEvent(new Event("switched"));
  }

  async restake() {
    this.update(await request("POST", "/me/restake", { token: this.token }));
  }

  /** @param {Session} granted */
  #adopt({ token, ...player }) {
    remember("token", token);
    this.update(player);
  }
}

export const session = new AccountSession();
