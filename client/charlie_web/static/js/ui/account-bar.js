import { formatChips } from "../game/words.js";
import { session } from "../net/session.js";
import { button, el, field } from "./dom.js";
import { openFormDialog } from "./form-dialog.js";
import { tablePath } from "./router.js";

const REFRESH_MS = 2000;

/** Who is playing, their bankroll, and the ways in and out of an account. */
export class AccountBar extends HTMLElement {
  #name = el("bdi", { class: "account-name" });
  #bankroll = el("span", { class: "bankroll" });
  #register = button("Register", () => askForAccount(true), { class: "quiet" });
  #logIn = button("Log in", () => askForAccount(false), { class: "quiet" });
  #logOut = button("Log out", () => session.logOut(), { class: "quiet" });
  #logOutEverywhere = button(
    el("span", { class: "wide-only" }, "Log out everywhere"),
    confirmLogOutEverywhere,
    { class: "quiet more", "aria-label": "Log out everywhere" },
  );

  connectedCallback() {
    this.append(this.#name, this.#bankroll, this.#register, this.#logIn);
    this.append(this.#logOut, this.#logOutEverywhere);
    setInterval(refreshBankroll, REFRESH_MS);
    session.addEventListener("change", () => this.#render());
    this.#render();
  }

  #render() {
    const { player } = session;
    this.#name.textContent = player?.name ?? "";
    const unit = el("span", { class: "wide-only" }, " chips");
    this.#bankroll.replaceChildren(...(player ? [formatChips(player.balance_cents), unit] : []));
    const loading = !player && Boolean(session.token);
    if (loading) this.#bankroll.append("Loading your account…");
    this.#register.hidden = this.#logIn.hidden = loading || Boolean(player?.registered);
    this.#logOut.hidden = this.#logOutEverywhere.hidden = !player?.registered;
  }
}
customElements.define("charlie-account", AccountBar);

/** A round that was left behind is settled later, and only its table's page would hear of that. */
function refreshBankroll() {
  const tableId = session.player?.table_id;
  if (tableId && !document.hidden && location.pathname !== tablePath(tableId)) session.resume();
}

function confirmLogOutEverywhere() {
  const note = "This logs your account out of every browser and program, this one included.";
  openAccountDialog({
    title: "Log out everywhere",
    action: "Log out everywhere",
    fields: [el("p", {}, note)],
    submit: () => session.logOutEverywhere(),
  });
}

/**
 * Opens a form about the present account, which closes if another tab logs in or out.
 * @param {Parameters<typeof openFormDialog>[0]} options
 */
function openAccountDialog(options) {
  const registered = () => Boolean(session.player?.registered);
  const before = registered();
  const dialog = openFormDialog(options);
  const closeIfOutdated = () => registered() === before || dialog.close();
  session.addEventListener("change", closeIfOutdated);
  dialog.addEventListener("close", () => session.removeEventListener("change", closeIfOutdated));
}

/** @param {boolean} isNew */
function askForAccount(isNew) {
  const name = el("input", { name: "name", required: true, autocomplete: "username" });
  const password = el("input", {
    name: "password",
    type: "password",
    required: true,
    minlength: isNew && 8,
    autocomplete: isNew ? "new-password" : "current-password",
  });
  const guestNote = isNew
    ? "You keep your bankroll."
    : "Your guest bankroll is left behind. Register instead to keep it.";
  openAccountDialog({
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
