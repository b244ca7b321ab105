/**
 * @import { AnyVisit } from "../base-table/base-visit.js"
 * @import { AnyEvent } from "../game/table-reducer.js"
 */
import { formatChips } from "../game/words.js";
import { el, setText } from "../ui/dom.js";
import { Feed } from "./feed.js";
import "./styles.js";
import { placeInWords, progressInWords } from "./words.js";

const REFRESH_MS = 4000;
/** The events after which the standings say something new of this entrant. */
const NEWS = ["seated", "round_ended", "paused", "resumed"];

/**
 * An entrant's round, rank and chips, beside the felt. The round comes from the standings, because
 * the table's own numbers start again when it reopens.
 */
export class Scorecard extends HTMLElement {
  #visit;
  #feed;
  #round = el("b", { class: "round" });
  #rank = el("b", { class: "rank" });
  #chips = el("b", { class: "chips" });

  /** @param {string} tournamentId @param {AnyVisit} visit */
  constructor(tournamentId, visit) {
    super();
    this.#visit = visit;
    this.#feed = new Feed(tournamentId, {
      everyMs: REFRESH_MS,
      changed: () => this.update(),
      // The standings would give a round's result away while its cards are still being shown.
      waits: () => visit.view?.phase === "playing" && Boolean(this.#feed.status),
    });
  }

  connectedCallback() {
    Object.assign(this, { role: "group", ariaLabel: "Tournament" });
    /** @param {Node} figure @param {string} caption */
    const cell = (figure, caption) => el("p", {}, figure, " ", el("span", {}, caption));
    this.replaceChildren(
      cell(this.#round, "progress"),
      cell(this.#rank, "rank"),
      cell(this.#chips, "tournament chips"),
    );
    this.#feed.start();
    this.update();
  }

  disconnectedCallback() {
    this.#feed.stop();
  }

  /** @param {AnyEvent} [event] */
  update(event) {
    const { status, own } = this.#feed;
    if (event && NEWS.includes(event.type)) this.#feed.refresh();
    const cents = this.#visit.mySeat?.balance_cents ?? own?.chips_cents;
    setText(this.#round, status && own ? progressInWords(own, status) : "–");
    setText(this.#rank, status && own?.rounds ? placeInWords(own, status) : "–");
    setText(this.#chips, cents === undefined ? "–" : formatChips(cents));
  }
}
customElements.define("charlie-scorecard", Scorecard);
