/** @import { GameMenus, GameTableInfo, OwnTable, OwnTables, OwnTournaments, TableInfo } from "#protocol" */
import { guestBotTitle, playersInWords, settingsInWords } from "../base-table/game-words.js";
import { boxRules, counted, headlineRules, otherRules } from "../game/words.js";
import { messageOf, request, sentence } from "../net/api.js";
import { session } from "../net/session.js";
import { BLACKJACK } from "../table/visit.js";
import { drawCard } from "../ui/card.js";
import { button, el, reconcile, setText } from "../ui/dom.js";
import { inFormWords } from "../ui/form-words.js";
import { GuestName } from "../ui/guest-name.js";
import { navigate, tablePath } from "../ui/router.js";
import { gameListing } from "./game-listing.js";

const REFRESH_MS = 5000;
const EDGE_MEANS = "Exact, for perfect play off the top of the shoe";
const TOURNAMENTS_ARE =
  "People and bots play the same cards for the same chips, with a page for the projector.";
const A_CHARLIE = ["2c", "Ah", "3s", "5d", "Ks"];

/** The page at `/`. */
export class LobbyPage extends HTMLElement {
  #name = new GuestName();
  #problem = el("p", { class: "problem", role: "alert" });
  #outage = el("p", { class: "problem", role: "status" });
  #tables = el("div", { class: "tables" });
  #games = el("section", { hidden: true });
  #toGames = button("", () => this.#games.scrollIntoView(), { class: "quiet", hidden: true });
  #ownTables = el("div", { class: "tables" });
  #own = el(
    "section",
    { hidden: true },
    el("div", { class: "section-bar" }, el("h2", {}, "Your private tables")),
    this.#ownTables,
  );
  #tournaments = el("div", { class: "tables" });
  #refresher = 0;
  #ownListed = false;
  #tournamentsAreOver = false;
  #busy = false;

  connectedCallback() {
    document.title = "Charlie";
    const start = el(
      "form",
      {},
      el("button", { class: "primary" }, "Play now"),
      this.#name,
      this.#toGames,
    );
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
      this.#attempt(async () => {
        const { askForPrivateTable } = await import("./private-table.js").catch(notLoaded);
        await askForPrivateTable(this.#name.value);
      }),
    );
    const hold = button("New tournament", () =>
      this.#attempt(async () => {
        const form = await import("../tournament/new-tournament.js").catch(notLoaded);
        await form.askForTournament(this.#name.value);
      }),
    );
    this.replaceChildren(
      el("section", { class: "felt-panel hero" }, pitch, fan),
      el("div", { class: "section-bar" }, el("h2", {}, "Tables"), open),
      this.#outage,
      this.#tables,
      this.#games,
      this.#own,
      el("div", { class: "section-bar" }, el("h2", {}, "Tournaments"), hold),
      el("p", { class: "muted about-tournaments" }, TOURNAMENTS_ARE),
      this.#tournaments,
    );
    this.#refresher = setInterval(() => document.hidden || this.#refresh(), REFRESH_MS);
    this.#refresh();
  }

  disconnectedCallback() {
    clearInterval(this.#refresher);
  }

  async #refresh() {
    // An outage is reported with the tables, and the list is asked for again.
    this.#listTournaments().catch(() => {});
    this.#listGames().catch(() => {});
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

  /** The installed games do not change while the house is open, so they are listed once. */
  async #listGames() {
    if (this.#games.childElementCount) return;
    /** @type {GameMenus} */
    const { games, name_length } = await request("GET", "/games");
    const offered = games.filter((game) => game.private_tables);
    const listings = offered.map((game) =>
      gameListing(game, (choice) =>
        this.#attempt(async () => {
          const { openGameTable } = await import("./game-tables.js").catch(notLoaded);
          await openGameTable(game, choice, this.#name.value, name_length);
        }),
      ),
    );
    this.#games.replaceChildren(
      el("div", { class: "section-bar" }, el("h2", {}, "More games")),
      el("div", { class: "tables games" }, ...listings),
    );
    this.#games.hidden = this.#toGames.hidden = !offered.length;
    setText(this.#toGames, `Or play ${offered.map((game) => game.title).join(" or ")}`);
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

  async #listTournaments() {
    // Only a tournament that is not over can change while the page is open.
    if (this.#tournamentsAreOver || !session.player) return;
    /** @type {OwnTournaments} */
    const { tournaments } = await request("GET", "/me/tournaments", { token: session.token });
    if (tournaments.length) {
      const { tournamentListing } = await import("../tournament/own-tournaments.js");
      reconcile(this.#tournaments, tournaments, (each) => JSON.stringify(each), tournamentListing);
    }
    this.#tournamentsAreOver = tournaments.every((each) => each.state === "finished");
  }

  /** @param {TableInfo | GameTableInfo} table */
  #listing(table) {
    const seats = table.free_seats ? counted(table.free_seats, "free seat") : "Full";
    if ("settings" in table) {
      const about = [playersInWords(table), ...settingsInWords(table)].join(" · ");
      const bots = table.bots.length ? `Bots: ${table.bots.map(guestBotTitle).join(", ")}` : "";
      const notes = [about, bots].map((note) => el("p", { class: "muted" }, note));
      return listing(table, ...notes, this.#waysIn(table, seats));
    }
    const sideBets = table.side_bets.map((info) => info.label).join(", ");
    return listing(
      table,
      el("p", { class: "muted" }, sideBets && `Side bets: ${sideBets}`),
      el("p", { class: "edge", title: EDGE_MEANS }, edgeInWords(table.edge)),
      this.#waysIn(table, seats),
    );
  }

  /** @param {OwnTable} table */
  #ownListing(table) {
    if (!table.closed) return listing(table, this.#waysIn(table, "Private"));
    return listing(table, el("p", { class: "problem" }, sentence(`closed: ${table.closed}`)));
  }

  /** @param {{id: string, game: string}} table @param {string} remark */
  #waysIn({ id, game }, remark) {
    const sit = button("Sit down", () => this.#attempt(() => this.#sitAt(id, game)), {
      class: "outlined",
    });
    const watch = button("Watch", () => navigate(tablePath(id), { game }), { class: "quiet" });
    return el("footer", {}, el("span", {}, remark), watch, sit);
  }

  /** Returns to the player's seat, or takes one at the first table they can afford: blackjack, if any. */
  async #playNow() {
    const hadAccount = Boolean(session.token);
    const [tables] = await Promise.all([publicTables(), session.resume()]);
    // Whoever's session has just ended may rather log in than become a guest.
    if (hadAccount && !session.token) return this.#refresh();
    const balance = session.player?.balance_cents ?? Infinity;
    const blackjack = tables.filter((each) => each.game === BLACKJACK);
    const choices = blackjack.length ? blackjack : tables;
    const table = choices.find((each) => each.min_bet * 100 <= balance) ?? choices[0];
    const tableId = session.player?.table_id ?? table?.id;
    if (!tableId) throw new Error("this house has no public tables");
    await this.#sitAt(tableId, tables.find((each) => each.id === tableId)?.game);
  }

  /** @param {string} tableId @param {string | undefined} game */
  async #sitAt(tableId, game) {
    await session.ensurePlayer(this.#name.value);
    navigate(tablePath(tableId), { sit: true, game });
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

/**
 * A table's card: its name, its limits, and blackjack's rules or another game's title, then `more`.
 * @param {TableInfo | GameTableInfo | OwnTable} table @param {Node[]} more
 */
function listing(table, ...more) {
  const { name, min_bet, max_bet } = table;
  const limits = min_bet === max_bet ? `${min_bet}` : `${min_bet}–${max_bet}`;
  const rules = "rules" in table && table.rules;
  const boxes = "boxes" in table ? boxRules(table) : [];
  const game = rules
    ? [
        el("ul", {}, ...headlineRules(rules).map((rule) => el("li", {}, rule))),
        el("p", { class: "muted" }, [...otherRules(rules), ...boxes].join(" · ")),
      ]
    : [el("p", {}, ("title" in table && table.title) || table.game)];
  const header = el("header", {}, el("h3", {}, name), el("span", {}, limits));
  return el("article", { class: "panel listing", "aria-label": name }, header, ...game, ...more);
}

/** @param {number | null} edge */
function edgeInWords(edge) {
  if (edge === null) return "Working out the edge…";
  return `${edge > 0 ? "Player" : "House"} edge ${Math.abs(edge * 100).toFixed(2)}%`;
}

const notLoaded = () => Promise.reject(new Error("the form could not be loaded; try a refresh"));

async function publicTables() {
  /** @type {{tables: (TableInfo | GameTableInfo)[]}} */
  const lobby = await request("GET", "/tables?game=all");
  return lobby.tables;
}
