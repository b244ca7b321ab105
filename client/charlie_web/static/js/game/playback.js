/** @import { AnyEvent } from "./table-reducer.js" */

/** The pause after each type of event, at normal speed. @type {Record<string, number>} */
const PAUSE_MS = {
  shuffled: 1100,
  round_started: 150,
  card_dealt: 340,
  hand_split: 380,
  hand_closed: 350,
  hole_revealed: 550,
  hand_settled: 160,
  insurance_settled: 160,
  side_bet_settled: 160,
  round_ended: 450,
  cards: 300,
  moved: 350,
  remark: 500,
};
/** A pause shorter than a frame shows nothing. */
const FRAME_MS = 16;

/**
 * The animation queue. Events arrive in bursts and are shown one by one, so that a result comes
 * after its cards.
 */
export class Playback {
  pausesMs = new Map(Object.entries(PAUSE_MS));
  /** @type {{event: AnyEvent, arrived: number}[]} */
  #waiting = [];
  #pause = 0;
  #show;
  #pacing;

  /**
   * @param {(event: AnyEvent, arrived: number, tempo: number) => void} show
   * @param {() => {tempo: number, mostLagMs: number}} pacing `tempo` multiplies every pause, and 0
   *   shows events at once. Pauses shrink so that no event waits longer than `mostLagMs`.
   */
  constructor(show, pacing) {
    this.#show = show;
    this.#pacing = pacing;
  }

  /** @param {AnyEvent} event */
  push(event) {
    this.#waiting.push({ event, arrived: performance.now() });
    if (!this.#pause) this.resume();
  }

  /** Ends the current pause. */
  resume() {
    clearTimeout(this.#pause);
    this.#pause = 0;
    for (let next = this.#waiting.shift(); next; next = this.#waiting.shift()) {
      const tempo = this.#tempoFor(next.event);
      this.#show(next.event, next.arrived, tempo);
      const ms = this.#pauseAfter(next.event) * tempo;
      if (ms >= FRAME_MS) {
        this.#pause = setTimeout(() => this.resume(), ms);
        return;
      }
    }
  }

  /** Shows everything that waits, at once. */
  skip() {
    for (const { event, arrived } of this.#waiting.splice(0)) this.#show(event, arrived, 0);
    this.resume();
  }

  clear() {
    this.#waiting = [];
    this.resume();
  }

  /** @param {AnyEvent} event */
  #pauseAfter(event) {
    return this.pausesMs.get(event.type) ?? 0;
  }

  /** The table's clocks do not wait, so a long queue plays faster. @param {AnyEvent} current */
  #tempoFor(current) {
    let { tempo, mostLagMs } = this.#pacing();
    let ahead = this.#pauseAfter(current);
    const now = performance.now();
    for (const { event, arrived } of this.#waiting) {
      if (ahead) tempo = Math.min(tempo, (arrived + mostLagMs - now) / ahead);
      ahead += this.#pauseAfter(event);
    }
    return Math.max(tempo, 0);
  }
}
