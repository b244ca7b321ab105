/**
 * @import { TableEvent, TableInfo } from "#protocol"
 * @import { Arrival } from "../ui/router.js"
 */
import { otherRules } from "../game/words.js";
import { preferences } from "../net/preferences.js";
import { session } from "../net/session.js";
import { Trainer } from "../trainer/trainer.js";
import { button, el, field, setText } from "../ui/dom.js";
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
import { Visit } from "./visit.js";

const LOG_LINES = 24;

/** The page at `/tables/{id}`. */
export class TablePage extends HTMLElement {
  #visit;
  #listening = new AbortController();
  #bar;
  #trainer;
  #stage = el("div", { class: "stage" });
  #rules = el("p", { class: "muted house-rules" });
  #noticeText = el("span", { role: "alert" });
  #playHere = button("Play here", () => this.#visit.connect(), { class: "primary" });
  #dismiss = button("Dismiss", () => this.#visit.tell(""), { class: "quiet" });
  #notice = el("div", { class: "notice" }, this.#noticeText, this.#playHere, this.#dismiss);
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
  }

  connectedCallback() {
    this.#stage.replaceChildren(this.#bar);
    this.replaceChildren(this.#notice, this.#stage, this.#log);
    const { signal } = this.#listening;
    session.addEventListener("change", () => this.#render(), { signal });
    preferences.addEventListener("change", () => this.#bar.update(), { signal });
    document.addEventListener("visibilitychange", () => this.#catchUp(), { signal });
    document.addEventListener("keydown", (press) => pressShortcut(this, press), { signal });
    this.#visit.connect();
  }

  disconnectedCallback() {
    this.#listening.abort();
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

    this.#dock ??= this.#layOut(table);
    this.dataset.round = String(view.round);
    this.dataset.phase = view.phase;
    document.title = `${visit.myTurn ? "Your turn · " : ""}${table.name} · Charlie`;
    setText(this.#rules, otherRules(table.rules).join(" · "));
    // After a warning the trainer holds the focus only for want of a button; the dock has the next.
    this.#dock.update(table, view, event && focused === this.#trainer ? this.#dock : focused);
    const { draft } = this.#dock;
    const draw = () => this.#felt.update(visit, table, view, draft);
    if (event)
      this.#motion.show(event, tempo, "seat" in event && event.seat === mySeat?.seat, draw);
    else draw();
    this.#trainer.update(event);
    if (visit.myTurn && event?.type === "turn") {
      this.#felt.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    }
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

  #renderNotice() {
    const { link, superseded, notice, view } = this.#visit;
    const lost = link === "lost" ? "Connection lost. Reconnecting…" : "";
    const paused = view?.paused ? `The table is paused: ${view.paused}.` : "";
    const standing = lost || paused || (superseded ? "You are playing in another tab." : "");
    setText(this.#noticeText, standing || notice);
    this.#notice.hidden = !standing && !notice;
    this.#playHere.hidden = !superseded || Boolean(lost);
    this.#dismiss.hidden = Boolean(standing) || link === "gone";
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
    this.#stage.append(this.#felt, dock);
    this.append(this.#trainer, this.#rules, this.#paytables);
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
