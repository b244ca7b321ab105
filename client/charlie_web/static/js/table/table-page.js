/**
 * @import { TableEvent, TableInfo } from "#protocol"
 * @import { Arrival } from "../ui/router.js"
 */
import { headlineRules, otherRules } from "../game/words.js";
import { preferences } from "../net/preferences.js";
import { session } from "../net/session.js";
import { Trainer } from "../trainer/trainer.js";
import { button, el, field, setText } from "../ui/dom.js";
import { Notice } from "../ui/notice.js";
import { navigate, tablePath } from "../ui/router.js";
import { playSound } from "../ui/sound.js";
import { announcement } from "./commentary.js";
import { soundFor } from "./cues.js";
import { Dock } from "./dock.js";
import { Felt } from "./felt.js";
import { Motion } from "./motion.js";
import { Paytables } from "./paytables.js";
import { chosenTempo } from "./settings.js";
import { pressShortcut } from "./shortcuts.js";
import { TableBar } from "./table-bar.js";
import { dropStrayDoubleClicks, guardTaps } from "./tap-guard.js";
import { standingTrouble } from "./troubles.js";
import { Visit } from "./visit.js";

const LOG_LINES = 24;

/** The page at `/tables/{id}`. */
export class TablePage extends HTMLElement {
  #visit;
  #listening = new AbortController();
  #bar;
  #trainer;
  #stage = el("div", { class: "stage" });
  #unprinted = el("span", { class: "unprinted" });
  #rules = el("span");
  #controls = el("div", { class: "controls" });
  #resizes = new ResizeObserver(() => this.#revealHand());
  #playHere = button("Play here", () => this.#visit.connect(), { class: "primary" });
  #moveHere = button("Move here", () => this.#visit.moveHere(), { class: "primary" });
  #goBack = button("Back to my seat", () => this.#visit.returnToOtherTable());
  #notice = new Notice(() => this.#visit.tell(""), this.#playHere, this.#moveHere, this.#goBack);
  #log = el("div", { class: "visually-hidden", role: "log" });
  #felt = new Felt();
  #motion = new Motion(this.#felt);
  #paytables = new Paytables();
  /** @type {Dock | null} */
  #dock = null;

  /** @param {string} tableId @param {Arrival} arrival */
  constructor(tableId, arrival) {
    super();
    this.#visit = new Visit(tableId, arrival, {
      changed: (event, tempo) => this.#render(event, tempo),
      moveTo: (id, onArrival) => navigate(id === null ? "/" : tablePath(id), onArrival),
      tempo: chosenTempo,
    });
    this.#bar = new TableBar(this.#visit);
    this.#trainer = new Trainer(this.#visit);
    dropStrayDoubleClicks(this);
  }

  connectedCallback() {
    this.#stage.replaceChildren(this.#bar);
    this.replaceChildren(this.#notice, this.#stage, this.#log);
    const { signal } = this.#listening;
    session.addEventListener("change", () => this.#render(), { signal });
    preferences.addEventListener("change", () => this.#bar.update(), { signal });
    document.addEventListener("visibilitychange", () => this.#catchUp(), { signal });
    document.addEventListener("keydown", (press) => pressShortcut(this, press), { signal });
    this.#resizes.observe(this.#controls);
    this.#visit.connect();
  }

  disconnectedCallback() {
    this.#listening.abort();
    this.#resizes.disconnect();
    this.#visit.end();
  }

  #catchUp() {
    this.#visit.catchUp();
    this.#motion.finish();
  }

  /** @param {TableEvent} [event] */
  #render(event, tempo = 0) {
    if (!this.isConnected) return;
    const visit = this.#visit;
    const { table, view, mySeat } = visit;
    const focused = document.activeElement;
    this.#renderNotice();
    this.#bar.update();
    if (!table || !view) return;

    const isNew = !this.#dock;
    this.#dock ??= this.#layOut(table);
    this.dataset.round = String(view.round);
    this.dataset.phase = view.phase;
    document.title = `${visit.myTurn ? "Your turn · " : ""}${table.name} · Charlie`;
    setText(this.#unprinted, `${headlineRules(table.rules).join(" · ")} · `);
    setText(this.#rules, otherRules(table.rules).join(" · "));
    // After a warning the trainer holds the focus only for want of a button; the dock has the next.
    this.#dock.update(table, view, event && focused === this.#trainer ? this.#dock : focused);
    const { draft } = this.#dock;
    const draw = () => this.#felt.update(visit, table, view, draft);
    if (event)
      this.#motion.show(event, tempo, "seat" in event && event.seat === mySeat?.seat, draw);
    else draw();
    this.#trainer.update(event);
    if (isNew) {
      guardTaps(this.#controls);
      // A notice that comes or goes moves the bar.
      guardTaps(this.#notice, this.#bar);
    }
    if (event?.type === "turn") this.#revealHand();
    const staking = event?.type === "seated" || event?.type === "bet_placed";
    if (staking && event.seat === mySeat?.seat && !mySeat.autoplay) this.#reveal(".mine");
    const { seats } = visit.lastRound ?? view;
    this.#paytables.update(
      table.side_bets,
      seats.find((seat) => seat.player_id === mySeat?.player_id),
    );

    const sound = event && soundFor(visit, event);
    if (sound) playSound(sound);
    const line = event && announcement(visit, event);
    if (line) this.#log.append(el("p", {}, line));
    if (this.#log.childElementCount > LOG_LINES) this.#log.firstChild?.remove();
  }

  #revealHand() {
    if (this.#visit.myTurn) this.#reveal("[aria-current]");
  }

  /** The controls stay on screen, so on a small one they cover part of the felt. @param {string} part */
  #reveal(part) {
    this.style.setProperty("--controls", `${this.#controls.offsetHeight}px`);
    this.#felt.querySelector(part)?.scrollIntoView({ block: "nearest" });
  }

  #renderNotice() {
    const { link, superseded, notice, otherTableId } = this.#visit;
    const standing = standingTrouble(this.#visit);
    this.#notice.show(standing || notice, Boolean(standing));
    this.#playHere.hidden = !superseded || link === "lost";
    this.#moveHere.hidden = this.#goBack.hidden = otherTableId === null || Boolean(standing);
    this.#notice.classList.toggle("choice", !this.#moveHere.hidden);
  }

  /** @param {TableInfo} table */
  #layOut(table) {
    const dock = new Dock(this.#visit, table, {
      allows: (action) => this.#trainer.allows(action),
      drafted: (chip) => {
        this.#render();
        if (chip) this.#motion.toss(chip.from, chip.value, this.#visit.tempo);
      },
    });
    if (table.private) this.#stage.append(inviteRow(table));
    this.#stage.append(this.#felt);
    this.#controls.append(dock, this.#trainer);
    const rules = el("p", { class: "muted house-rules" }, this.#unprinted, this.#rules);
    this.append(this.#controls, rules, this.#paytables);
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
