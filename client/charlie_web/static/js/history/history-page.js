/** @import { HistorySummary, RoundsPage } from "#protocol" */
import { counted } from "../game/words.js";
import { ApiError, messageOf } from "../net/api.js";
import { session } from "../net/session.js";
import { button, el } from "../ui/dom.js";
import { drawBankroll } from "./bankroll-graph.js";
import { downloadButtons } from "./downloads.js";
import { errorsByKind } from "./errors.js";
import { Replay } from "./replay.js";
import { roundsList } from "./rounds-list.js";
import { habitsList, resultSplit, statTiles } from "./summary.js";

/** @template Reply @param {string} path @returns {Promise<Reply>} */
const mine = (path) => session.request("GET", `/me${path}`);

/** @param {string} title @param {Node[]} content */
const panel = (title, ...content) =>
  el("section", { class: "panel", "aria-label": title }, el("h2", {}, title), ...content);

/** How the player's rounds went, and why. */
export class HistoryPage extends HTMLElement {
  #problem = el("p", { class: "problem", role: "alert" });

  connectedCallback() {
    document.title = "History · Charlie";
    this.#load();
  }

  async #load() {
    if (!session.token) return this.#showSignedOut();
    this.#showNotice("Going through your rounds…");
    try {
      /** @type {[HistorySummary, RoundsPage]} */
      const [summary, page] = await Promise.all([mine("/summary"), mine("/rounds?limit=10")]);
      if (summary.rounds) this.#show(summary, page);
      else this.#invite("No rounds yet");
    } catch (error) {
      if (error instanceof ApiError && error.code === "bad_token") return this.#showSignedOut();
      this.#showNotice(
        messageOf(error),
        button("Try again", () => this.#load()),
      );
    }
  }

  #showSignedOut() {
    this.#invite("Log in to see your rounds, or play as a guest");
  }

  /** @param {string} headline */
  #invite(headline) {
    this.#showNotice(
      headline,
      el(
        "p",
        {},
        "Every round you play is kept here, to replay card by card. You will see how much of " +
          "your result was luck, and which habits cost you most.",
      ),
      el("a", { class: "primary", href: "/" }, "Find a table"),
    );
  }

  /** @param {string} headline @param {Node[]} content */
  #showNotice(headline, ...content) {
    const notice = el("div", { class: "panel history-notice", role: "status" });
    notice.append(el("h2", {}, headline), ...content);
    this.replaceChildren(el("h1", {}, "History"), notice);
  }

  /** @param {HistorySummary} summary @param {RoundsPage} page */
  #show(summary, page) {
    const scope =
      summary.rounds < summary.window
        ? `Your ${counted(summary.rounds, "round")} so far.`
        : `Your last ${summary.window.toLocaleString("en-US")} rounds.`;
    const intro = el("p", { class: "muted" }, `${scope} Amounts are in chips.`);
    /** @param {number} id */
    const replay = (id) =>
      this.#attempt(async () => this.append(new Replay(await mine(`/rounds/${id}`))));
    /** @param {number} before @returns {Promise<RoundsPage | undefined>} */
    const older = (before) => this.#attempt(() => mine(`/rounds?limit=30&before=${before}`));
    this.replaceChildren(
      el(
        "div",
        { class: "history-head" },
        el("div", {}, el("h1", {}, "History"), intro),
        downloadButtons((work) => this.#attempt(work)),
      ),
      this.#problem,
      statTiles(summary),
      panel("Bankroll", drawBankroll(summary.bankroll)),
      panel("Errors and their cost", errorsByKind(summary)),
      el(
        "div",
        { class: "history-columns" },
        panel("Luck and mistakes", resultSplit(summary)),
        panel("Costliest habits", habitsList(summary.habits, replay)),
      ),
      panel("Rounds", roundsList(page, older, replay)),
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
