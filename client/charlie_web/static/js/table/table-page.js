/**
 * @import { TableEvent, TableInfo } from "#protocol"
 * @import { Arrival } from "../ui/router.js"
 */
import { BasePage } from "../base-table/base-page.js";
import { headlineRules, otherRules } from "../game/words.js";
import { Trainer } from "../trainer/trainer.js";
import { el, setText } from "../ui/dom.js";
import { playSound } from "../ui/sound.js";
import { announcement } from "./commentary.js";
import { soundFor } from "./cues.js";
import { Dock } from "./dock.js";
import { Felt } from "./felt.js";
import { Motion } from "./motion.js";
import { Paytables } from "./paytables.js";
import { TableBar } from "./table-bar.js";
import { Visit } from "./visit.js";

const LOG_LINES = 24;

/** The page of a blackjack table. @extends {BasePage<Visit>} */
export class TablePage extends BasePage {
  #trainer = new Trainer(this.visit);
  #unprinted = el("span", { class: "unprinted" });
  #rules = el("span");
  #resizes = new ResizeObserver(() => this.#revealHand());
  #log = el("div", { class: "visually-hidden", role: "log" });
  #felt = new Felt();
  #motion = new Motion(this.#felt);
  #paytables = new Paytables();
  /** @type {Dock | null} */
  #dock = null;

  /** @param {string} tableId @param {Arrival} arrival */
  constructor(tableId, arrival) {
    super((host) => new Visit(tableId, arrival, host), TableBar);
  }

  connectedCallback() {
    super.connectedCallback();
    this.append(this.#log);
    this.#resizes.observe(this.controls);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#resizes.disconnect();
  }

  catchUp() {
    super.catchUp();
    this.#motion.finish();
  }

  /** @param {Element | null} focused @param {TableEvent} [event] */
  draw(focused, event, tempo = 0) {
    const { visit } = this;
    const { table, view, mySeat } = visit;
    if (!table || !view) return;

    this.#dock ??= this.#layOut(table);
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
    if (this.visit.myTurn) this.#reveal("[aria-current]");
  }

  /** The controls stay on screen, so on a small one they cover part of the felt. @param {string} part */
  #reveal(part) {
    this.style.setProperty("--controls", `${this.controls.offsetHeight}px`);
    this.#felt.querySelector(part)?.scrollIntoView({ block: "nearest" });
  }

  /** @param {TableInfo} table */
  #layOut(table) {
    const dock = new Dock(this.visit, table, {
      allows: (action) => this.#trainer.allows(action),
      drafted: (chip) => {
        this.render();
        if (chip) this.#motion.toss(chip.from, chip.value, this.visit.tempo);
      },
    });
    this.stage.append(this.#felt);
    this.controls.append(dock, this.#trainer);
    const rules = el("p", { class: "muted house-rules" }, this.#unprinted, this.#rules);
    this.append(this.controls, rules, this.#paytables);
    return dock;
  }
}
customElements.define("charlie-table", TablePage);
