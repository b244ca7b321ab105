/**
 * @import { GameEvent, GameReplay, GameTableInfo, MatchView } from "#protocol"
 * @import { Describe } from "../match/transcript.js"
 */
import { settingsInWords } from "../base-table/game-words.js";
import { DefaultView } from "../match/default-view.js";
import { ModuleView } from "../match/module-view.js";
import { applyEvent } from "../match/reducer.js";
import { Transcript } from "../match/transcript.js";
import { chosenTempo } from "../table/settings.js";
import { el } from "../ui/dom.js";
import { ReplayDialog } from "./replay-dialog.js";

const STEP_MS = 1100;

/** The table after an event, and the event in words. @typedef {{view: MatchView, event: GameEvent, text: string}} Step */

/**
 * A step for each event that has a line in the log. The opening deal is one step, and so is the
 * result.
 * @param {GameReplay} replay @param {Describe} describe
 */
function stepsOf({ events, round }, describe) {
  /** @type {MatchView} */
  const view = { phase: "idle", round: 0, seats: [], turn: null, paused: null, board: [], log: [] };
  const transcript = new Transcript(describe);
  /** @type {Step[]} */
  const steps = [];
  /** @type {string[]} */
  let lines = [];
  for (const event of /** @type {GameEvent[]} */ (/** @type {unknown} */ (events))) {
    transcript.lines = [];
    transcript.add(event, view.seats, view.seats.find(({ seat }) => seat === round.seat) ?? null);
    applyEvent(view, event);
    lines.push(...transcript.lines.filter(({ heading }) => !heading).map(({ text }) => text));
    const endsStep = steps.length
      ? lines.length > 0 && event.type !== "settled"
      : event.type === "decision";
    if (endsStep || event.type === "round_ended") {
      steps.push({
        view: structuredClone(view),
        event,
        text: lines.join(" · ") || (steps.length ? "The end" : "The deal"),
      });
      lines = [];
    } else if (!lines.length && steps.at(-1)?.event.type === "moved") {
      // What a move brings about in silence, such as a shorter hand, belongs to the move's step.
      steps[steps.length - 1].view = structuredClone(view);
    }
  }
  return steps;
}

/** Goes through a past round of a guest game, in the game's own view or the default one. */
export class GameReplayDialog extends ReplayDialog {
  #replay;
  #table;
  /** @type {Step[]} */
  #steps = [];
  #defaultView = new DefaultView();
  #moduleView = new ModuleView(() => this.#start());

  /** @param {GameReplay} replay */
  constructor(replay) {
    super();
    this.#replay = replay;
    this.#table = /** @type {GameTableInfo} */ (/** @type {unknown} */ (replay.table));
    const felts = [this.#defaultView, this.#moduleView];
    for (const felt of felts) {
      Object.assign(felt, { tabIndex: 0, role: "group", ariaLabel: "The table" });
    }
    const terms = [this.#table.title, ...settingsInWords(this.#table)];
    this.layOut(replay.round.table, terms, el("div", { class: "replay-match" }, ...felts));
    if (this.#table.module) this.#moduleView.load(this.#table);
    else this.#start();
  }

  /** The steps go by the module's words, so they are made afresh if it fails. */
  #start() {
    this.#steps = stepsOf(this.#replay, this.#moduleView.describe);
    this.begin(this.#steps.map(() => STEP_MS));
  }

  /** @param {number} step @param {number} before */
  draw(step, before) {
    const { view, event, text } = this.#steps[step];
    const { seat } = this.#replay.round;
    const isNext = step === before + 1;
    this.caption.textContent = text;
    this.#moduleView.show(view, { seat }, isNext ? event : null, isNext ? chosenTempo() : 0);
    this.#defaultView.hidden = this.#moduleView.isWorking;
    if (this.#defaultView.hidden) return;
    const mySeat = view.seats.find((each) => each.seat === seat) ?? null;
    this.#defaultView.update({ mySeat, lastRound: null }, this.#table, view);
  }
}
customElements.define("charlie-game-replay", GameReplayDialog);
