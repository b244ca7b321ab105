/**
 * @import { GameEvent, GameTableInfo } from "#protocol"
 * @import { MatchVisit } from "./match-visit.js"
 */

/** Holds a game's own view, from its `view.js`. `docs/add-a-game.md` describes the interface. */
export class ModuleView extends HTMLElement {
  /** Whether the module has asked for the page's buttons for actions to be left out. */
  drawsActions = false;
  /** @type {((view: object, event: GameEvent | null) => unknown) | null} */
  #draw = null;
  #lastGiven = "";
  #visit;
  #changed;

  /** @param {MatchVisit} visit @param {() => void} changed called when the module starts or fails */
  constructor(visit, changed) {
    super();
    this.#visit = visit;
    this.#changed = changed;
    this.hidden = true;
  }

  /** The module gets copies, so it cannot change what the page knows. @param {GameTableInfo} table @param {string} url */
  async load(table, url) {
    try {
      const module = await import(url);
      const move = this.#visit.move.bind(this.#visit);
      this.hidden = false;
      const draw = await module.default(this, { ...structuredClone(table), move });
      if (typeof draw !== "function") throw new TypeError("it returned no update function");
      this.#draw = draw;
      this.drawsActions = module.drawsActions === true;
      this.#changed();
    } catch (error) {
      this.#fail(error);
    }
  }

  get isWorking() {
    return this.#draw !== null;
  }

  /** @param {GameEvent | null} event */
  async update(event) {
    if (!this.#draw) return;
    const { view, mySeat, myTurn } = this.#visit;
    const given = JSON.stringify({ ...view, seat: mySeat?.seat ?? null, my_turn: myTurn });
    if (!event && given === this.#lastGiven) return;
    this.#lastGiven = given;
    try {
      await this.#draw(JSON.parse(given), structuredClone(event));
    } catch (error) {
      this.#fail(error);
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    console.warn(`The view of the game ${this.#visit.table?.game} failed:`, error);
    this.#draw = null;
    this.drawsActions = false;
    this.remove();
    // The page may be in the middle of drawing, so it is told afterwards.
    queueMicrotask(this.#changed);
  }
}
customElements.define("charlie-module-view", ModuleView);
