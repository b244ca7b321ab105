/** @import { NewEntry, TournamentStatus } from "#protocol" */
import { formatChips } from "../game/words.js";
import { ApiError, messageOf } from "../net/api.js";
import { session } from "../net/session.js";
import { button, el, field, reconcile, setText } from "../ui/dom.js";
import { inFormWords } from "../ui/form-words.js";
import { navigate, tablePath, watchPath } from "../ui/router.js";
import { Feed } from "./feed.js";
import "./styles.js";
import { unknownTournament } from "./unknown.js";
import {
  cardsInWords,
  placeInWords,
  progressInWords,
  rulesInWords,
  STATE_NAMES,
  tally,
  termsInWords,
} from "./words.js";

const REFRESH_MS = 3000;

/** The page at `/tournaments/{id}`: the terms, and the way to one's table. */
export class JoinPage extends HTMLElement {
  #feed;
  #state = el("p", { class: "state" });
  #title = el("h1");
  #terms = el("ul", { class: "terms" });
  #news = el("p", { class: "news", role: "status" });
  #name = el("input", { name: "name", autocomplete: "nickname", enterkeyhint: "go" });
  #join = el("button", { class: "primary" }, "Join");
  #form = el("form", {}, field("Your name", this.#name), this.#join);
  #resume = button("Back to my table", () => this.#feed.status && goToTable(this.#feed.status), {
    class: "primary",
  });
  #problem = el("p", { class: "problem", role: "alert" });
  #outage = el("p", { class: "problem outage", role: "status" });
  #standings = el("a", { class: "link-button" }, "Standings");
  #rules = el("p", { class: "muted" });
  #cards = el("p", { class: "muted" });
  #ticket = el("section", { class: "felt-panel ticket", hidden: true });

  /** @param {string} id */
  constructor(id) {
    super();
    this.#feed = new Feed(id, { everyMs: REFRESH_MS, changed: () => this.#render() });
    this.#standings.href = watchPath(id);
    this.#name.value = session.player?.name ?? "";
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#enter();
    });
  }

  connectedCallback() {
    this.#ticket.append(this.#state, this.#title, this.#terms, this.#news, this.#form);
    this.#ticket.append(this.#problem, this.#resume, this.#standings);
    this.replaceChildren(this.#outage, this.#ticket, this.#rules, this.#cards);
    this.#feed.start();
  }

  disconnectedCallback() {
    this.#feed.stop();
  }

  #render() {
    const { status, outage, unknown, own } = this.#feed;
    if (unknown) return this.replaceChildren(unknownTournament());
    setText(this.#outage, outage);
    if (!status) return;
    document.title = `${status.name} · Charlie`;
    this.#ticket.hidden = false;
    this.#state.dataset.state = status.state;
    const entrants = tally(status.standings.length, "entrant");
    setText(this.#state, `${STATE_NAMES[status.state]} · ${entrants}`);
    setText(this.#title, status.name);
    reconcile(this.#terms, termsInWords(status), String, (term) => el("li", {}, term));
    setText(this.#news, this.#newsOf(status));
    this.#form.hidden = status.finished || Boolean(status.entry);
    if (this.#form.hidden) setText(this.#problem, "");
    this.#resume.hidden = status.finished || own?.status !== "playing";
    setText(this.#standings, status.finished ? "Results" : "Standings");
    setText(this.#rules, rulesInWords(status).join(" · "));
    setText(this.#cards, `Tournament chips never touch your bankroll. ${cardsInWords(status)}`);
  }

  /** @param {TournamentStatus} status */
  #newsOf(status) {
    const { own } = this.#feed;
    if (status.entry?.removed) return "The organiser has removed you from this tournament.";
    if (!own) return status.finished ? "This tournament is over, and takes no more entries." : "";
    if (status.state === "waiting") return `You are in as ${own.name}.`;
    const result = `${placeInWords(own, status)} with ${formatChips(own.chips_cents)} chips`;
    if (status.finished) return `This tournament is over. You came ${result}.`;
    const out = own.status === "broke" ? " Your chips no longer cover a bet." : "";
    return `You are in as ${own.name}. ${progressInWords(own, status)}, and ${result}.${out}`;
  }

  async #enter() {
    // A double tap must not make two guests.
    if (this.#join.ariaBusy) return;
    this.#join.ariaBusy = "true";
    setText(this.#problem, "");
    try {
      /** @type {NewEntry} */
      const body = { name: this.#name.value.trim() || null };
      await session.ensurePlayer(this.#name.value);
      /** @type {TournamentStatus} */
      const status = await session.request("POST", `${this.#feed.path}/entrants`, body);
      if (this.isConnected) goToTable(status);
    } catch (error) {
      setText(this.#problem, inFormWords(messageOf(error), this.#form));
      if (error instanceof ApiError && error.code === "name_taken") this.#name.select();
      this.#feed.refresh();
    } finally {
      this.#join.ariaBusy = null;
    }
  }
}
customElements.define("charlie-join", JoinPage);

/** @param {TournamentStatus} status */
function goToTable({ entry, game }) {
  if (entry) navigate(tablePath(entry.table_id), { game });
}
