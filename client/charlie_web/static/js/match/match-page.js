/**
 * @import { GameEvent, GameTableInfo } from "#protocol"
 * @import { Arrival } from "../ui/router.js"
 */
import { BaseBar, toolButton } from "../base-table/base-bar.js";
import { BasePage } from "../base-table/base-page.js";
import { settingsInWords } from "../base-table/game-words.js";
import { checkButton } from "../proofs/check-sheet.js";
import { DEAL_WORDS } from "../proofs/deal-check.js";
import { chosenTempo } from "../table/settings.js";
import { el, reconcile, setText, svg } from "../ui/dom.js";
import { sheet } from "../ui/sheet.js";
import { playSound } from "../ui/sound.js";
import { DefaultView } from "./default-view.js";
import { MatchDock } from "./match-dock.js";
import { MatchVisit } from "./match-visit.js";
import { ModuleView } from "./module-view.js";

/** How near to its end the log must be scrolled, in pixels, for it to follow new lines. */
const FOLLOW_WITHIN = 24;
const QUESTION = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M9 9.500a3 3 0 1 1 3 3V14M12 17v.2";
const LINES = "M4 6h16M4 12h16M4 18h10";

/** The page of a guest game's table. @extends {BasePage<MatchVisit>} */
export class MatchPage extends BasePage {
  #defaultView = new DefaultView();
  #moduleView = new ModuleView(() => this.#moduleChanged());
  #results = el("p", { class: "match-results" });
  #log = el("div", { class: "match-log", role: "log", "aria-label": "Log", tabindex: 0 });
  /** @type {MatchDock | null} */
  #dock = null;
  #logSwitch = toolButton("Log", svg("path", { d: LINES }), () => {
    this.#logSwitch.ariaExpanded = String(this.classList.toggle("log-open"));
  });
  #isNew;

  /** @param {string} tableId @param {Arrival} arrival */
  constructor(tableId, arrival) {
    super((host) => new MatchVisit(tableId, arrival, host), BaseBar);
    this.#isNew = arrival.isNew ?? false;
  }

  /** @param {Element | null} focused @param {GameEvent} [event] @param {number} [tempo] */
  draw(focused, event, tempo = 0) {
    const { visit } = this;
    const { table, view } = visit;
    if (!table || !view) return;
    this.#dock ??= this.#layOut(table);
    const viewer = {
      seat: visit.mySeat?.seat ?? null,
      my_turn: visit.myTurn,
      advice: visit.currentAdvice?.action ?? null,
      last_round: visit.lastRound,
    };
    this.#moduleView.show(view, viewer, event, chosenTempo() && tempo);
    this.#defaultView.hidden = this.#moduleView.isWorking;
    if (!this.#defaultView.hidden) this.#defaultView.update(visit, table, view);
    this.#dock.update(table, view, focused);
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
    const dock = new MatchDock(this.visit, table, this.#moduleView);
    const record = el("div", { class: "panel match-record" }, this.#results, this.#log);
    for (const felt of [this.#defaultView, this.#moduleView]) {
      // A felt that has to scroll must do so for the keyboard too.
      Object.assign(felt, { tabIndex: 0, role: "region", ariaLabel: "Felt" });
    }
    this.stage.append(el("div", { class: "match" }, this.#defaultView, this.#moduleView, record));
    this.controls.append(dock);
    this.bar.addTool(checkButton(this, this.visit.deals.audit, DEAL_WORDS));
    this.append(this.controls);
    this.#moduleView
      .load(table, this.visit.move.bind(this.visit))
      .then(() => this.#offerSheets(table));
    return dock;
  }

  #moduleChanged() {
    const { fillsPage = false, pausesMs = {} } = this.#moduleView.exports;
    for (const [type, ms] of Object.entries(pausesMs)) this.visit.pauseAfter(type, ms);
    this.visit.reword(this.#moduleView.describe);
    this.classList.toggle("filled", fillsPage);
    this.#logSwitch.classList.add("log-switch");
    this.#logSwitch.ariaExpanded = "false";
    if (fillsPage) this.bar.addTool(this.#logSwitch);
    else this.#logSwitch.remove();
    this.render();
  }

  /** Puts the rules and the invitation in the bar. @param {GameTableInfo} table */
  #offerSheets(table) {
    const { howToPlay } = this.#moduleView.exports;
    const terms = [table.title, ...settingsInWords(table)].join(" · ");
    const rules = () => el("p", { class: "house-rules" }, terms);
    if (howToPlay) {
      const steps = el("ul", { class: "how-to-play" }, ...howToPlay.map((s) => el("li", {}, s)));
      const help = sheet("How to play", el("h2", {}, "How to play"), rules(), steps);
      this.append(help);
      const art = svg("path", { d: QUESTION });
      const open = () => {
        help.showModal();
        // The focus goes to the button at its foot, which would scroll long rules past their start.
        help.scrollTop = 0;
      };
      this.bar.addTool(toolButton("How to play", art, open));
    }
    if (howToPlay && (!table.private || table.tournament)) return;
    const about = this.about(rules());
    if (this.#isNew && this.isConnected) about?.showModal();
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
