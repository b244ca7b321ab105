/**
 * @import { GameEvent, GameTableInfo } from "#protocol"
 * @import { Arrival } from "../ui/router.js"
 */
import { BaseBar } from "../base-table/base-bar.js";
import { BasePage } from "../base-table/base-page.js";
import { settingsInWords } from "../base-table/game-words.js";
import { el, reconcile, setText } from "../ui/dom.js";
import { playSound } from "../ui/sound.js";
import { DefaultView } from "./default-view.js";
import { MatchDock } from "./match-dock.js";
import { MatchVisit } from "./match-visit.js";
import { ModuleView } from "./module-view.js";

/** How near to its end the log must be scrolled, in pixels, for it to follow new lines. */
const FOLLOW_WITHIN = 24;

/** The page of a guest game's table. @extends {BasePage<MatchVisit>} */
export class MatchPage extends BasePage {
  #defaultView = new DefaultView();
  #moduleView = new ModuleView(this.visit, () => this.render());
  #results = el("p", { class: "match-results" });
  #log = el("div", { class: "match-log", role: "log", "aria-label": "Log", tabindex: 0 });
  /** @type {MatchDock | null} */
  #dock = null;

  /** @param {string} tableId @param {Arrival} arrival */
  constructor(tableId, arrival) {
    super((host) => new MatchVisit(tableId, arrival, host), BaseBar);
  }

  /** @param {Element | null} focused @param {GameEvent} [event] */
  draw(focused, event) {
    const { visit } = this;
    const { table, view } = visit;
    if (!table || !view) return;
    this.#dock ??= this.#layOut(table);
    this.#moduleView.update(event ?? null);
    this.#defaultView.hidden = this.#moduleView.isWorking;
    if (!this.#defaultView.hidden) this.#defaultView.update(visit, table, view);
    this.#dock.update(table, view, !this.#moduleView.drawsActions, focused);
    this.#drawLog();
    const sound = event && soundFor(visit, event);
    if (sound) playSound(sound);
  }

  #drawLog() {
    const { lines, results } = this.visit.transcript;
    const log = this.#log;
    const follows = log.scrollHeight - log.scrollTop - log.clientHeight < FOLLOW_WITHIN;
    this.#results.hidden = !results.lines.length;
    setText(this.#results, `Round ${results.round}: ${results.lines.join(" · ")}`);
    reconcile(
      log,
      lines,
      ({ id }) => String(id),
      ({ text, heading }) => el("p", { class: heading && "heading" }, text),
    );
    if (follows) log.scrollTop = log.scrollHeight;
  }

  /** @param {GameTableInfo} table */
  #layOut(table) {
    const dock = new MatchDock(this.visit, table);
    const record = el("div", { class: "panel match-record" }, this.#results, this.#log);
    for (const felt of [this.#defaultView, this.#moduleView]) {
      // A felt that has to scroll must do so for the keyboard too.
      Object.assign(felt, { tabIndex: 0, role: "region", ariaLabel: "Felt" });
    }
    this.stage.append(el("div", { class: "match" }, this.#defaultView, this.#moduleView, record));
    this.controls.append(dock);
    const rules = [table.title, ...settingsInWords(table)].join(" · ");
    this.append(this.controls);
    this.about(el("p", { class: "house-rules" }, rules));
    if (table.module) this.#moduleView.load(table, table.module);
    return dock;
  }
}
customElements.define("charlie-match", MatchPage);

/** @param {MatchVisit} visit @param {GameEvent} event */
function soundFor({ mySeat, myTurn }, event) {
  if (event.type === "decision") return myTurn && "turn";
  // From a background tab, only the player's own turn is worth a sound.
  if (document.hidden) return null;
  if (event.type === "cards") return "card";
  if (event.type === "moved" && event.cents) return "chip";
  if (event.type !== "settled" || event.seat !== mySeat?.seat || !event.net_cents) return null;
  return event.net_cents > 0 ? "win" : "lose";
}
