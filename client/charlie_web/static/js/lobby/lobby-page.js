/** @import { Lobby, OwnTable, OwnTables, TableInfo } from "#protocol" */
import { counted, headlineRules, otherRules } from "../game/words.js";
import { messageOf, request, sentence } from "../net/api.js";
import { session } from "../net/session.js";
import { drawCard } from "../ui/card.js";
import { button, el, reconcile, setText } from "../ui/dom.js";
import { inFormWords } from "../ui/form-words.js";
import { GuestName } from "../ui/guest-name.js";
import { navigate, tablePath } from "../ui/router.js";
import { askForPrivateTable } from "./private-table.js";

const REFRESH_MS = 5000;
const EDGE_MEANS = "Exact, for perfect play off the top of the shoe";
const A_CHARLIE = ["2c", "Ah", "3s", "5d", "Ks"];

/** The page at `/`. */
export class LobbyPage extends HTMLElement {
  #name = new GuestName();
  #problem = el("p", { class: "problem", role: "alert" });
  #outage = el("p", { class: "problem", role: "status" });
  #tables = el("div", { class: "tables" });
  #ownTables = el("div", { class: "tables" });
  #own = el(
    "section",
    { hidden: true },
    el("div", { class: "section-bar" }, el("h2", {}, "Your private tables")),
    this.#ownTables,
  );
  #refresher = 0;
  #ownListed = false;
  #busy = false;

  connectedCallback() {
    document.title = "Charlie";
    const start = el("form", {}, el("button", { class: "primary" }, "Play now"), this.#name);
    start.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#attempt(() => this.#playNow());
    });
    const pitch = el(
      "div",
      {},
      el("h1", {}, "Pull up a chair."),
      el("p", {}, "Blackjack with friends and bots. Play money only, and no sign-up."),
      start,
      this.#problem,
    );
    const fan = el("div", { class: "fan", "aria-hidden": "true" }, ...A_CHARLIE.map(drawCard));
    const open = button("Open a private table", () =>
      this.#attempt(() => askForPrivateTable(this.#name.value)),
    );
    this.replaceChildren(
      el("section", { class: "hero" }, pitch, fan),
      el("div", { class: "section-bar" }, el("h2", {}, "Tables"), open),
      this.#outage,
      this.#tables,
      this.#own,
    );
    this.#refresher = setInterval(() => document.hidden || this.#refresh(), REFRESH_MS);
    this.#refresh();
  }

  disconnectedCallback() {
    clearInterval(this.#refresher);
  }

  async #refresh() {
    try {
      const [tables] = await Promise.all([publicTables(), this.#listOwnTables()]);
      reconcile(
        this.#tables,
        tables,
        (table) => JSON.stringify(table),
        (table) => this.#listing(table),
      );
      setText(this.#outage, "");
    } catch (error) {
      setText(this.#outage, messageOf(error));
    }
  }

  /** They change only by the player's own doing, so one answer lasts as long as the page. */
  async #listOwnTables() {
    if (this.#ownListed || !session.player) return;
    /** @type {OwnTables | null} */
    const own = await request("GET", "/me/tables", { token: session.token }).catch(() => null);
    if (!own) return;
    this.#ownListed = true;
    this.#ownTables.replaceChildren(...own.tables.map((table) => this.#ownListing(table)));
    this.#own.hidden = !own.tables.length;
  }

  /** @param {TableInfo} table */
  #listing(table) {
    const sideBets = table.side_bets.map((info) => info.label).join(", ");
    const seats = table.free_seats ? counted(table.free_seats, "free seat") : "Full";
    return listing(
      table,
      el("p", { class: "muted" }, sideBets && `Side bets: ${sideBets}`),
      el("p", { class: "edge", title: EDGE_MEANS }, edgeInWords(table.edge)),
      this.#waysIn(table.id, seats),
    );
  }

  /** @param {OwnTable} table */
  #ownListing(table) {
    if (!table.closed) return listing(table, this.#waysIn(table.id, "Private"));
    return listing(table, el("p", { class: "problem" }, sentence(`closed: ${table.closed}`)));
  }

  /** @param {string} tableId @param {string} remark */
  #waysIn(tableId, remark) {
    const sit = button("Sit down", () => this.#attempt(() => this.#sitAt(tableId)), {
      class: "outlined",
    });
    const watch = button("Watch", () => navigate(tablePath(tableId)), { class: "quiet" });
    return el("footer", {}, el("span", {}, remark), watch, sit);
  }

  /** Returns to the player's seat, or takes one at the first table they can afford. */
  async #playNow() {
    const hadAccount = Boolean(session.token);
    const [tables] = await Promise.all([publicTables(), session.resume()]);
    // Whoever's session has just ended may rather log in than become a guest.
    if (hadAccount && !session.token) return this.#refresh();
    const balance = session.player?.balance_cents ?? Infinity;
    const table = tables.find((each) => each.min_bet * 100 <= balance) ?? tables[0];
    const tableId = session.player?.table_id ?? table?.id;
    if (!tableId) throw new Error("this house has no public tables");
    await this.#sitAt(tableId);
  }

  /** @param {string} tableId */
  async #sitAt(tableId) {
    await session.ensurePlayer(this.#name.value);
    navigate(tablePath(tableId), { sit: true });
  }

  /** One thing at a time, so that a double click makes one guest. @param {() => Promise<void>} work */
  async #attempt(work) {
    if (this.#busy) return;
    this.#busy = true;
    setText(this.#problem, "");
    await work().catch((error) => {
      setText(this.#problem, inFormWords(messageOf(error), this));
      this.#problem.scrollIntoView({ block: "nearest" });
    });
    this.#busy = false;
  }
}
customElements.define("charlie-lobby", LobbyPage);

/** A table's card: its name, limits and rules, then `more`. @param {TableInfo | OwnTable} table @param {Node[]} more */
const listing = (table, ...more) =>
  el(
    "article",
    { class: "panel listing", "aria-label": table.name },
    el("header", {}, el("h3", {}, table.name), el("span", {}, `${table.min_bet}–${table.max_bet}`)),
    el("ul", {}, ...headlineRules(table.rules).map((rule) => el("li", {}, rule))),
    el("p", { class: "muted" }, otherRules(table.rules).join(" · ")),
    ...more,
  );

/** @param {number | null} edge */
function edgeInWords(edge) {
  if (edge === null) return "Working out the edge…";
  return `${edge > 0 ? "Player" : "House"} edge ${Math.abs(edge * 100).toFixed(2)}%`;
}

async function publicTables() {
  /** @type {Lobby} */
  const lobby = await request("GET", "/tables");
  return lobby.tables;
}
