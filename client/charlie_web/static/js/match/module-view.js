/**
 * @import { GameEvent, GameTableInfo, MatchView, OpenDecision } from "#protocol"
 * @import { Describe } from "./transcript.js"
 */
import "./styles.js";

/**
 * What a `view.js` may export beside the function that starts it.
 * @typedef {object} Exports
 * @property {boolean} [drawsActions]
 * @property {boolean} [fillsPage]
 * @property {Record<string, number>} [pausesMs]
 * @property {string[]} [howToPlay]
 * @property {(action: string) => string} [actionName]
 * @property {Describe} [describe]
 */

/**
 * What a module is told beside the table's state.
 * @typedef {object} Viewer
 * @property {number | null} seat
 * @property {OpenDecision | null} [my_turn]
 * @property {string | null} [advice]
 * @property {MatchView | null} [last_round]
 */

/** Holds a game's own view, from its `view.js`. `docs/add-a-game.md` describes the interface. */
export class ModuleView extends HTMLElement {
  /** It is empty unless the module is working. @type {Exports} */
  exports = {};
  /** @type {((view: object, event: GameEvent | null, tempo: number) => unknown) | null} */
  #draw = null;
  #lastGiven = "";
  #game = "";
  #changed;

  /** @param {() => void} changed called when the module starts or fails */
  constructor(changed) {
    super();
    this.#changed = changed;
    this.hidden = true;
  }

  /**
   * The module gets copies, so it cannot change what the page knows.
   * @param {Pick<GameTableInfo, "game" | "module">} table
   * @param {(action: string, cents?: number | null) => void} move
   */
  async load(table, move = () => {}) {
    if (!table.module) return;
    this.#game = table.game;
    try {
      const module = await import(table.module);
      this.hidden = false;
      const draw = await module.default(this, { ...structuredClone(table), move });
      if (typeof draw !== "function") throw new TypeError("it returned no update function");
      this.#draw = draw;
      this.exports = module;
      this.#changed();
    } catch (error) {
      this.#fail(error);
    }
  }

  get isWorking() {
    return this.#draw !== null;
  }

  /** @type {Describe} */
  describe = (event, about) =>
    this.#ask(() => this.exports.describe?.(structuredClone(event), structuredClone(about)));

  /** An action in the game's own words, if it has any. @param {string} action */
  actionName = (action) => this.#ask(() => this.exports.actionName?.(action));

  /**
   * @param {MatchView} view @param {Viewer} viewer
   * @param {GameEvent | null} event the one just folded into `view`
   * @param {number} tempo multiplies the time of any movement
   */
  async show(view, viewer, event = null, tempo = 0) {
    if (!this.#draw) return;
    const absent = { my_turn: null, advice: null, last_round: null };
    const given = JSON.stringify({ ...view, ...absent, ...viewer });
    if (!event && given === this.#lastGiven) return;
    this.#lastGiven = given;
    try {
      await this.#draw(JSON.parse(given), structuredClone(event), tempo);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** @param {() => string | undefined} words */
  #ask(words) {
    try {
      return words();
    } catch (error) {
      this.#fail(error);
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    console.warn(`The view of the game ${this.#game} failed:`, error);
    this.#draw = null;
    this.exports = {};
    this.remove();
    // The page may be in the middle of drawing, so it is told afterwards.
    queueMicrotask(this.#changed);
  }
}
customElements.define("charlie-module-view", ModuleView);
