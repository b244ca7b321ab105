/** @import { GameMenus, GameRoundsPage, GameSummary, HistorySummary, RoundsPage } from "#protocol" */
import { counted } from "../game/words.js";
import { ApiError, messageOf, request } from "../net/api.js";
import { session } from "../net/session.js";
import { BLACKJACK } from "../table/visit.js";
import { button, el } from "../ui/dom.js";
import { drawBankroll } from "./bankroll-graph.js";
import { downloadButtons } from "./downloads.js";
import { errorsByKind } from "./errors.js";
import { gameRow, gameTiles } from "./game-rounds.js";
import { Replay } from "./replay.js";
import { blackjackRow, roundsList } from "./rounds-list.js";
import { habitsList, resultSplit, statTiles } from "./summary.js";

const KEPT = "Every round you play is kept here, to replay card by card.";
const GRADED = "You will see how much of your result was luck, and which habits cost you most.";

/**
 * @template Reply
 * @param {string} game @param {string} path @param {Record<string, number>} query
 * @returns {Promise<Reply>}
 */
function mine(game, path, query = {}) {
  const search = new URLSearchParams(game === BLACKJACK ? {} : { game });
  for (const [name, value] of Object.entries(query)) search.set(name, String(value));
  return session.request("GET", `/me${path}?${search}`.replace(/\?$/, ""));
}

/** @param {string} title @param {Node[]} content */
const panel = (title, ...content) =>
  el("section", { class: "panel", "aria-label": title }, el("h2", {}, title), ...content);

/** How the player's rounds went, and why. It opens at the game in `?game=`, or the last played. */
export class HistoryPage extends HTMLElement {
  #problem = el("p", { class: "problem", role: "alert" });
  #chooser = el("div", { class: "history-games", role: "group", "aria-label": "Game" });
  #head = el("div", { class: "history-head" });
  #body = el("div", { class: "history-body" });
  #game = BLACKJACK;

  connectedCallback() {
    document.title = "History · Charlie";
    this.replaceChildren(this.#chooser, this.#head, this.#problem, this.#body);
    this.#open();
  }

  async #open() {
    if (!session.token) return this.#showSignedOut();
    this.#showNotice("Going through your rounds…");
    // Without the list of games, the page still has the one that was asked for.
    const menus = /** @type {GameMenus | null} */ (
      await request("GET", "/games").catch(() => null)
    );
    const titles = new Map([[BLACKJACK, "Blackjack"]]);
    for (const { name, title } of menus?.games ?? []) titles.set(name, title);
    const asked = new URLSearchParams(location.search).get("game");
    const game = asked ?? (await this.#lastPlayed([...titles.keys()]));
    if (!titles.has(game)) titles.set(game, game);
    if (titles.size > 1) {
      for (const [name, title] of titles) {
        this.#chooser.append(button(title, () => this.#choose(name), { value: name }));
      }
    }
    this.#load(game);
  }

  /** @param {string[]} games */
  async #lastPlayed(games) {
    const ids = await Promise.all(
      games.map((game) =>
        mine(game, "/rounds", { limit: 1 }).then(
          (page) => page.rounds[0]?.id ?? 0,
          () => 0,
        ),
      ),
    );
    return games[ids.indexOf(Math.max(...ids))];
  }

  /** @param {string} game */
  #choose(game) {
    history.replaceState(null, "", `?${new URLSearchParams({ game })}`);
    this.#load(game);
  }

  /** @param {string} game */
  async #load(game) {
    this.#game = game;
    for (const choice of this.#chooser.querySelectorAll("button")) {
      choice.ariaPressed = String(choice.value === game);
    }
    this.#showNotice("Going through your rounds…");
    try {
      const [summary, page] = await Promise.all([
        mine(game, "/summary"),
        mine(game, "/rounds", { limit: 10 }),
      ]);
      if (game !== this.#game) return;
      if (!summary.rounds) this.#invite("No rounds yet");
      else if (game === BLACKJACK) this.#showBlackjack(summary, page);
      else this.#showGuestGame(game, summary, page);
    } catch (error) {
      if (game !== this.#game) return;
      if (error instanceof ApiError && error.code === "bad_token") return this.#showSignedOut();
      this.#showNotice(
        messageOf(error),
        button("Try again", () => this.#load(game)),
      );
    }
  }

  #showSignedOut() {
    this.#chooser.replaceChildren();
    this.#invite("Log in to see your rounds, or play as a guest");
  }

  /** @param {string} headline */
  #invite(headline) {
    this.#showNotice(
      headline,
      el("p", {}, this.#game === BLACKJACK ? `${KEPT} ${GRADED}` : KEPT),
      el("a", { class: "primary", href: "/" }, "Find a table"),
    );
  }

  /** @param {string} headline @param {Node[]} content */
  #showNotice(headline, ...content) {
    const notice = el("div", { class: "panel history-notice", role: "status" });
    notice.append(el("h2", {}, headline), ...content);
    this.#problem.textContent = "";
    this.#head.replaceChildren(el("h1", {}, "History"));
    this.#body.replaceChildren(notice);
  }

  /** @param {{rounds: number, window: number}} summary @param {string[]} extensions */
  #showHead({ rounds, window }, extensions) {
    const scope =
      rounds < window
        ? `Your ${counted(rounds, "round")} so far.`
        : `Your last ${window.toLocaleString("en-US")} rounds.`;
    const intro = el("p", { class: "muted" }, `${scope} Amounts are in chips.`);
    this.#head.replaceChildren(
      el("div", {}, el("h1", {}, "History"), intro),
      downloadButtons(this.#game, extensions, (work) => this.#attempt(work)),
    );
  }

  /**
   * @template Round
   * @param {{rounds: Round[], next: number | null}} page @param {(round: Round) => HTMLElement} row
   */
  #roundsPanel(page, row) {
    const game = this.#game;
    /** @param {number} before @returns {Promise<typeof page | undefined>} */
    const older = (before) => this.#attempt(() => mine(game, "/rounds", { limit: 30, before }));
    return panel("Rounds", roundsList(page, older, row));
  }

  /** @param {HistorySummary} summary @param {RoundsPage} page */
  #showBlackjack(summary, page) {
    /** @param {number} id */
    const replay = (id) =>
      this.#attempt(async () => this.append(new Replay(await mine(BLACKJACK, `/rounds/${id}`))));
    this.#showHead(summary, ["jsonl", "csv"]);
    this.#body.replaceChildren(
      statTiles(summary),
      panel("Bankroll", drawBankroll(summary.bankroll, summary.net_cents)),
      panel("Errors and their cost", errorsByKind(summary)),
      el(
        "div",
        { class: "history-columns" },
        panel("Luck and mistakes", resultSplit(summary)),
        panel("Costliest habits", habitsList(summary.habits, replay)),
      ),
      this.#roundsPanel(page, (round) => blackjackRow(round, replay)),
    );
  }

  /** @param {string} game @param {GameSummary} summary @param {GameRoundsPage} page */
  #showGuestGame(game, summary, page) {
    /** @param {number} id */
    const replay = (id) =>
      this.#attempt(async () => {
        const { GameReplayDialog } = await import("./game-replay.js");
        this.append(new GameReplayDialog(await mine(game, `/rounds/${id}`)));
      });
    this.#showHead(summary, summary.downloads);
    this.#body.replaceChildren(
      gameTiles(summary),
      this.#roundsPanel(page, (round) => gameRow(round, replay)),
    );
  }

  /** @template Result @param {() => Promise<Result>} work */
  async #attempt(work) {
    this.#problem.textContent = "";
    try {
      return await work();
    } catch (error) {
      this.#problem.textContent = messageOf(error);
      this.#problem.scrollIntoView({ block: "center" });
    }
  }
}
customElements.define("charlie-history", HistoryPage);
