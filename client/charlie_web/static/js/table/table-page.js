/**
 * @import { TableEvent, TableInfo } from "#protocol"
 * @import { Arrival } from "../ui/router.js"
 */
import { otherRules } from "../game/words.js";
import { session } from "../net/session.js";
import { button, el, field, setText } from "../ui/dom.js";
import { navigate, tablePath } from "../ui/router.js";
import { announcement } from "./commentary.js";
import { Dock } from "./dock.js";
import { Felt } from "./felt.js";
import { Paytables } from "./paytables.js";
import { Visit } from "./visit.js";

const LOG_LINES = 12;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** The page at `/tables/{id}`. */
export class TablePage extends HTMLElement {
  #visit;
  #listening = new AbortController();
  #title = el("h1");
  #rules = el("p", { class: "muted house-rules" });
  #leave = button("Lobby", () => this.#visit.leave());
  #noticeText = el("span", { role: "alert" });
  #playHere = button("Play here", () => this.#visit.connect(), { class: "primary" });
  #dismiss = button("Dismiss", () => this.#visit.tell(""), { class: "quiet" });
  #notice = el("div", { class: "notice" }, this.#noticeText, this.#playHere, this.#dismiss);
  #log = el("div", { class: "visually-hidden", role: "log" });
  #felt = new Felt();
  #paytables = new Paytables();
  /** @type {Dock | null} */
  #dock = null;

  /** @param {string} tableId @param {Arrival} arrival */
  constructor(tableId, arrival) {
    super();
    this.#visit = new Visit(tableId, arrival, {
      changed: (event) => this.#render(event),
      moveTo: (id, onArrival) => navigate(id === null ? "/" : tablePath(id), onArrival),
      animates: () => !document.hidden && !calm.matches,
    });
  }

  connectedCallback() {
    const bar = el("div", { class: "table-bar" }, this.#title, this.#leave);
    this.replaceChildren(bar, this.#notice, this.#log);
    const { signal } = this.#listening;
    session.addEventListener("change", () => this.#render(), { signal });
    document.addEventListener("visibilitychange", () => this.#visit.catchUp(), { signal });
    this.#visit.connect();
  }

  disconnectedCallback() {
    this.#listening.abort();
    this.#visit.end();
  }

  /** @param {TableEvent} [event] */
  #render(event) {
    if (!this.isConnected) return;
    const visit = this.#visit;
    const { table, view, mySeat } = visit;
    this.#renderNotice();
    setText(this.#leave, mySeat && visit.canAct ? "Leave" : "Lobby");
    if (!table || !view) return;

    this.#dock ??= this.#layOut(table);
    this.dataset.round = String(view.round);
    this.dataset.phase = view.phase;
    document.title = `${visit.myTurn ? "Your turn · " : ""}${table.name} · Charlie`;
    setText(this.#title, table.name);
    setText(this.#rules, otherRules(table.rules).join(" · "));
    this.#felt.update(visit, table, view);
    this.#dock.update(table, view);
    if (visit.myTurn && event?.type === "turn") {
      this.#felt.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    }
    const { seats } = visit.lastRound ?? view;
    this.#paytables.update(
      table.side_bets,
      seats.find((seat) => seat.player_id === mySeat?.player_id),
    );

    const line = event && announcement(visit, event);
    if (line) this.#log.append(el("p", {}, line));
    if (this.#log.childElementCount > LOG_LINES) this.#log.firstChild?.remove();
  }

  #renderNotice() {
    const { link, superseded, notice } = this.#visit;
    const lost = link === "lost" ? "Connection lost. Reconnecting…" : "";
    const standing = lost || (superseded ? "You are playing in another tab." : "");
    setText(this.#noticeText, standing || notice);
    this.#notice.hidden = !standing && !notice;
    this.#playHere.hidden = !superseded || Boolean(lost);
    this.#dismiss.hidden = Boolean(standing) || link === "gone";
  }

  /** @param {TableInfo} table */
  #layOut(table) {
    const dock = new Dock(this.#visit, table);
    if (table.private) this.append(inviteRow(table));
    this.append(this.#felt, dock, this.#rules, this.#paytables);
    return dock;
  }
}
customElements.define("charlie-table", TablePage);

/** @param {TableInfo} table */
function inviteRow(table) {
  const link = el("input", { readonly: true, value: location.origin + tablePath(table.id) });
  const copy = button("Copy", async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      copy.textContent = "Copied";
    } catch {
      // There is no clipboard over plain HTTP, so the selection is left for copying by hand.
      copy.textContent = "Selected";
    }
  });
  return el("div", { class: "invite" }, field("Invite link", link), copy);
}
