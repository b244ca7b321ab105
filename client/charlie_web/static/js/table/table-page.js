/**
 * @import { TableEvent, TableInfo, TableView } from "#protocol"
 * @import { Arrival } from "../ui/router.js"
 */
import { BasePage } from "../base-table/base-page.js";
import { boxesOf } from "../game/table-reducer.js";
import { boxRules, headlineRules, otherRules } from "../game/words.js";
import { Trainer } from "../trainer/trainer.js";
import { el, setText } from "../ui/dom.js";
import { playSound } from "../ui/sound.js";
import { Announcer } from "./announcer.js";
import { BoxPicker } from "./box-picker.js";
import { soundFor } from "./cues.js";
import { Dock } from "./dock.js";
import { Felt } from "./felt.js";
import { Motion } from "./motion.js";
import { Paytables } from "./paytables.js";
import { SeatSheet } from "./seat-sheet.js";
import { TableBar } from "./table-bar.js";
import { Visit } from "./visit.js";

/** The page of a blackjack table. @extends {BasePage<Visit>} */
export class TablePage extends BasePage {
  #trainer = new Trainer(this.visit);
  #announcer = new Announcer(this.visit);
  #seatSheet = new SeatSheet();
  #felt = new Felt((playerId) => {
    this.#seatSheet.open(playerId);
    this.render();
  });
  #motion = new Motion(this.#felt);
  #paytables = new Paytables();
  #rules = el("p", { class: "house-rules" });
  #rulesAside = el("p", { class: "muted aside-rules", "aria-hidden": "true" });
  /** @type {{dock: Dock, picker: BoxPicker} | null} */
  #parts = null;

  /** @param {string} tableId @param {Arrival} arrival */
  constructor(tableId, arrival) {
    super((host) => new Visit(tableId, arrival, host), TableBar);
  }

  connectedCallback() {
    super.connectedCallback();
    this.append(this.#announcer.node);
  }

  catchUp() {
    super.catchUp();
    this.#motion.finish();
  }

  /** @param {Element | null} focused @param {TableEvent} [event] */
  draw(focused, event, tempo = 0) {
    const { visit } = this;
    const { table, view, mySeat, lastRound } = visit;
    if (!table || !view) return;

    this.#parts ??= this.#layOut(table);
    const { dock, picker } = this.#parts;
    // A sheet must not hide the buttons while the player's clock runs.
    if (event?.type === "turn" && visit.myTurn) this.#seatSheet.node.close();
    // After a warning the trainer holds the focus only for want of a button; the dock has the next.
    dock.update(table, view, event && focused === this.#trainer ? dock : focused);
    const scene = { table, view, lastRound, mySeat, drafts: dock.slip.drafts };
    const draw = () => {
      this.#felt.update(scene);
      picker.update(this.#felt.ownSeat);
    };
    if (event) this.#motion.show(event, tempo, "seat" in event && visit.isMine(event.seat), draw);
    else draw();
    if (focused && !focused.isConnected) dock.keepFocus(focused, false);
    this.#seatSheet.update(scene);
    if (!table.tournament) this.#trainer.update(event);
    this.#drawRules(table, lastRound ?? view);
    this.#announcer.update(view, event);
    const sound = event && soundFor(visit, event);
    if (sound) playSound(sound);
  }

  /** @param {TableInfo} table @param {TableView} round the one on show */
  #drawRules(table, round) {
    const rules = [...headlineRules(table.rules), ...otherRules(table.rules), ...boxRules(table)];
    setText(this.#rules, [`Bets ${table.min_bet}–${table.max_bet}`, ...rules].join(" · "));
    setText(this.#rulesAside, [...otherRules(table.rules), ...boxRules(table)].join(" · "));
    const seat = round.seats.find((each) => each.player_id === this.visit.mySeat?.player_id);
    const boxes = seat ? boxesOf(round, seat.seat) : [];
    const { dealer } = round;
    this.#paytables.update(table.side_bets, ...boxes.map((box) => ({ ...box, dealer })));
  }

  /** @param {TableInfo} table */
  #layOut(table) {
    /** @type {Dock} */
    const dock = new Dock(this.visit, table, {
      allows: async (action) => Boolean(table.tournament) || this.#trainer.allows(action),
      drafted: (chip) => {
        this.render();
        if (chip) this.#motion.toss(chip.from, chip.value, dock.slip.chosen, this.visit.tempo);
      },
    });
    this.stage.append(this.#felt);
    this.controls.append(dock);
    // A tournament compares decisions, so an entrant gets no advice, chart, count or coach.
    if (!table.tournament) this.controls.append(this.#trainer);
    this.append(this.controls, this.#rulesAside, this.#seatSheet.node);
    this.about(this.#rules, this.#paytables);
    return { dock, picker: new BoxPicker(dock.slip, table.boxes) };
  }
}
customElements.define("charlie-table", TablePage);
