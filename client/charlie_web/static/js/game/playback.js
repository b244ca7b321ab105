/** @import { TableEvent } from "#protocol" */

/** How long an event holds the stage, at normal speed. @type {Partial<Record<TableEvent["type"], number>>} */
const PAUSE_MS = {
  shuffled: 600,
  round_started: 150,
  card_dealt: 280,
  hand_split: 300,
  hand_closed: 250,
  hole_revealed: 500,
  hand_settled: 80,
};
/** Further behind than this, pauses are dropped: the table's clocks do not wait. */
const MOST_LAG_MS = 4000;

/** The animation queue. Events arrive in bursts and leave one by one, so no result beats its cards. */
export class Playback {
  /** @type {{event: TableEvent, arrived: number}[]} */
  #waiting = [];
  #pause = 0;
  #show;
  #tempo;

  /**
   * @param {(event: TableEvent, arrived: number) => void} show
   * @param {() => number} tempo multiplies every pause; 0 shows events at once
   */
  constructor(show, tempo) {
    this.#show = show;
    this.#tempo = tempo;
  }

  /** @param {TableEvent} event */
  push(event) {
    this.#waiting.push({ event, arrived: performance.now() });
    if (!this.#pause) this.resume();
  }

  /** Ends the current pause. */
  resume() {
    clearTimeout(this.#pause);
    this.#pause = 0;
    for (let next = this.#waiting.shift(); next; next = this.#waiting.shift()) {
      this.#show(next.event, next.arrived);
      const ms = (PAUSE_MS[next.event.type] ?? 0) * this.#tempo();
      if (ms && performance.now() - next.arrived < MOST_LAG_MS) {
        this.#pause = setTimeout(() => this.resume(), ms);
        return;
      }
    }
  }

  clear() {
    this.#waiting = [];
    this.resume();
  }
}
