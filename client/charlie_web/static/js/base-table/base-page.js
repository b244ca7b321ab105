/**
 * @import { AnyEvent } from "../game/table-reducer.js"
 * @import { Scorecard } from "../tournament/scorecard.js"
 * @import { BaseBar } from "./base-bar.js"
 * @import { AnyVisit, Host } from "./base-visit.js"
 */
import { preferences } from "../net/preferences.js";
import { session } from "../net/session.js";
import { chosenTempo } from "../table/settings.js";
import { pressShortcut } from "../table/shortcuts.js";
import { dropStrayDoubleClicks, guardTaps } from "../table/tap-guard.js";
import { button, el } from "../ui/dom.js";
import { Notice } from "../ui/notice.js";
import { navigate, tablePath, tournamentPath } from "../ui/router.js";
import { aboutTable } from "./about-table.js";
import { standingTrouble } from "./troubles.js";

/**
 * The page at `/tables/{id}`, for any game: the connection, the notices and the bar. A subclass
 * writes `draw`, which fills `stage` and `controls`.
 * @template {AnyVisit} Visit
 */
export class BasePage extends HTMLElement {
  stage = el("div", { class: "stage" });
  controls = el("div", { class: "controls" });
  bar;
  #drawn = false;
  /** @type {Scorecard | null} */
  #scorecard = null;
  #listening = new AbortController();
  #playHere = button("Play here", () => this.visit.connect(), { class: "primary" });
  #moveHere = button("Move here", () => this.visit.moveHere(), { class: "primary" });
  #goBack = button("Back to my seat", () => this.visit.returnToOtherTable());
  #notice = new Notice(() => this.visit.tell(""), this.#playHere, this.#moveHere, this.#goBack);

  /** @param {(host: Host) => Visit} newVisit @param {new (visit: Visit) => BaseBar} Bar */
  constructor(newVisit, Bar) {
    super();
    /** @type {Visit} */
    this.visit = newVisit({
      changed: (event, tempo) => this.render(event, tempo),
      moveTo: (id, arrival) => navigate(id === null ? this.#wayOut : tablePath(id), arrival),
      tempo: chosenTempo,
    });
    this.bar = new Bar(this.visit);
    dropStrayDoubleClicks(this);
  }

  get #wayOut() {
    const { tournament } = this.visit;
    return tournament ? tournamentPath(tournament) : "/";
  }

  connectedCallback() {
    this.classList.add("table-page");
    this.stage.replaceChildren(this.bar);
    this.replaceChildren(this.#notice, this.stage);
    const { signal } = this.#listening;
    session.addEventListener("change", () => this.render(), { signal });
    preferences.addEventListener("change", () => this.bar.update(), { signal });
    document.addEventListener("visibilitychange", () => this.catchUp(), { signal });
    document.addEventListener("keydown", (press) => pressShortcut(this, press), { signal });
    this.visit.connect();
  }

  disconnectedCallback() {
    this.#listening.abort();
    this.visit.end();
  }

  /** Ends any pause between events, when the tab is hidden or shown. */
  catchUp() {
    this.visit.catchUp();
  }

  /**
   * Draws the game's part of the page. It is called only once there is a table to draw.
   * @param {Element | null} _focused what had the focus before the page began to change
   * @param {AnyEvent} [_event] @param {number} [_tempo]
   */
  draw(_focused, _event, _tempo) {
    throw new Error("a subclass draws its game");
  }

  /** Puts the game's rules in the sheet that the bar opens, and gives it. @param {Node[]} rules */
  about(...rules) {
    const { table } = this.visit;
    if (!table) return null;
    const invites = table.private && !table.tournament;
    const sheet = aboutTable(table, invites, ...rules);
    this.append(sheet);
    this.bar.offer(sheet, invites);
    return sheet;
  }

  /** @param {AnyEvent} [event] */
  render(event, tempo = 0) {
    if (!this.isConnected) return;
    const { table, view, myTurn } = this.visit;
    const focused = document.activeElement;
    this.#renderNotice();
    this.bar.update();
    if (!table || !view) return;

    const isFirst = !this.#drawn;
    this.#drawn = true;
    this.dataset.round = String(view.round);
    this.dataset.phase = view.phase;
    document.title = `${myTurn ? "Your turn · " : ""}${table.name} · Charlie`;
    this.draw(focused, event, tempo);
    this.#scorecard?.update(event);
    if (isFirst) {
      if (table.tournament) this.#addScorecard(table.tournament);
      guardTaps(this.controls);
      // A notice that comes or goes moves the bar.
      guardTaps(this.#notice, this.bar);
    }
  }

  /** @param {string} tournamentId */
  async #addScorecard(tournamentId) {
    const loaded = await import("../tournament/scorecard.js").catch(() => null);
    if (!loaded) return this.visit.tell("Your round and rank could not be loaded. Try a refresh.");
    this.#scorecard = new loaded.Scorecard(tournamentId, this.visit);
    this.controls.append(this.#scorecard);
  }

  #renderNotice() {
    const { link, superseded, notice, otherTableId } = this.visit;
    const standing = standingTrouble(this.visit);
    this.#notice.show(standing || notice, Boolean(standing));
    this.#playHere.hidden = !superseded || link === "lost";
    this.#moveHere.hidden = this.#goBack.hidden = otherTableId === null || Boolean(standing);
    this.#notice.classList.toggle("choice", !this.#moveHere.hidden);
  }
}
