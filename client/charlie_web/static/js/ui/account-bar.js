import { formatChips } from "../game/words.js";
import { session } from "../net/session.js";
import { button, el, field } from "./dom.js";
import { openFormDialog } from "./form-dialog.js";

/** Who is playing, their bankroll, and the ways in and out of an account. */
export class AccountBar extends HTMLElement {
  #name = el("bdi", { class: "account-name" });
  #bankroll = el("span", { class: "bankroll" });
  #register = button("Register", () => askForAccount(true), { class: "quiet" });
  #logIn = button("Log in", () => askForAccount(false), { class: "quiet" });
  #logOut = button("Log out", () => session.logOut(), { class: "quiet" });

  connectedCallback() {
    this.append(this.#name, this.#bankroll, this.#register, this.#logIn, this.#logOut);
    session.addEventListener("change", () => this.#render());
    this.#render();
  }

  #render() {
    const { player } = session;
    this.#name.textContent = player?.name ?? "";
    const unit = el("span", { class: "wide-only" }, " chips");
    this.#bankroll.replaceChildren(...(player ? [formatChips(player.balance_cents), unit] : []));
    this.#register.hidden = this.#logIn.hidden = Boolean(player?.registered);
    this.#logOut.hidden = !player?.registered;
  }
}
customElements.define("charlie-account", AccountBar);

/** @param {boolean} isNew */
function askForAccount(isNew) {
  const name = el("input", { required: true, autocomplete: "username" });
  const password = el("input", {
    type: "password",
    required: true,
    minlength: isNew && 8,
    autocomplete: isNew ? "new-password" : "current-password",
  });
  const guestNote = isNew
    ? "You keep your bankroll."
    : "Your guest bankroll is left behind. Register instead to keep it.";
  openFormDialog({
    title: isNew ? "Register" : "Log in",
    action: isNew ? "Create account" : "Log in",
    fields: [
      el("p", { class: "muted" }, session.player ? guestNote : ""),
      field("Name", name),
      field(isNew ? "Password (8 characters or more)" : "Password", password),
    ],
    submit: () => session[isNew ? "register" : "logIn"](name.value, password.value),
  });
}
