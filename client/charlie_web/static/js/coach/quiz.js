/**
 * @import { CountingSystem, Mark } from "#protocol"
 * @import { Remark } from "./wording.js"
 */
import { counted } from "../game/words.js";
import { messageOf } from "../net/api.js";
import { newId } from "../net/storage.js";
import { button, el } from "../ui/dom.js";
import { NumberForm } from "./number-form.js";
import { countStep, countText, DECK_STEPS, roundingWords } from "./system.js";
import { drawTray } from "./tray.js";
import { answerRemark } from "./wording.js";

/**
 * A shoe as it stood when the questions began.
 * @typedef {object} Paper
 * @property {CountingSystem} system
 * @property {number} discards
 * @property {number} shoeCards
 * @property {number} lastRunning the running count that the player was last told
 * @property {(answer: {id: string, kind: string, given: number}) => Promise<Mark>} mark
 */

/** @param {Remark} remark */
export const drawRemark = ({ right, text }) =>
  el("span", { class: right ? "right" : "wrong" }, `${right ? "✓" : "✗"}\u00a0${text} `);

/** The coach's questions: the running count, and for a true count the decks left and that too. */
export class Quiz {
  #tray = el("div", { class: "coach-tray" });
  #remark = el("span");
  #question = el("b");
  #form = new NumberForm(button("Skip", () => this.close(), { class: "quiet" }));
  node = el(
    "div",
    { class: "coach-quiz", role: "group", "aria-label": "The coach asks", hidden: true },
    this.#tray,
    el("p", {}, this.#remark, this.#question),
    this.#form.node,
  );
  /** @type {Paper | null} */
  #paper = null;
  #onMark;
  #onClose;

  /** @param {(mark: Mark, remark: Remark) => void} onMark @param {() => void} onClose */
  constructor(onMark, onClose) {
    this.#onMark = onMark;
    this.#onClose = onClose;
  }

  /** The cards in the tray that the open questions are about. */
  get discards() {
    return this.#paper?.discards;
  }

  /** @param {Paper} paper */
  async begin(paper) {
    const { system, discards, shoeCards, lastRunning } = paper;
    this.#paper = paper;
    this.node.hidden = false;
    this.#tray.replaceChildren(drawTray(discards, shoeCards));
    const running = await this.#ask(paper, "running", {
      label: "Running count",
      description: `What is the ${system.true_count ? "" : `${system.title} `}running count?`,
      step: countStep(system),
      start: lastRunning,
    });
    if (!system.true_count) return this.close();
    const decks = await this.#ask(paper, "decks", {
      label: "Decks left",
      description: `Decks left of ${system.decks}, to the nearest ${DECK_STEPS[system.deck_estimate]}?`,
      step: system.deck_estimate,
      start: system.decks,
    });
    const sum = `${countText(running)} over ${counted(decks, "deck")}`;
    await this.#ask(paper, "true", {
      label: "True count",
      description: `True count for ${sum}, ${roundingWords(system)}?`,
    });
    this.close();
  }

  /** Puts a mark over the question. @param {Remark | undefined} remark */
  show(remark) {
    this.#remark.replaceChildren(remark ? drawRemark(remark) : "");
  }

  focus() {
    this.#form.focus();
  }

  close() {
    if (!this.#paper) return;
    this.#paper = null;
    this.#onClose();
    this.node.hidden = true;
  }

  /**
   * Gives the right answer once the player's is marked, and never if the questions are closed first.
   * @param {Paper} paper @param {string} kind
   * @param {Parameters<NumberForm["ask"]>[0]} question
   * @returns {Promise<number>}
   */
  #ask(paper, kind, question) {
    const id = newId();
    let sent = false;
    this.#question.textContent = question.description;
    return new Promise((settle) => {
      this.#form.ask(question, async (given) => {
        if (sent) return;
        sent = true;
        const mark = await paper.mark({ id, kind, given }).catch(messageOf);
        if (paper !== this.#paper) return;
        if (typeof mark === "string") {
          sent = false;
          return this.show({ right: false, text: mark });
        }
        const remark = answerRemark(mark, given);
        this.#onMark(mark, remark);
        this.show(remark);
        settle(mark.expected);
      });
      if (this.node.contains(document.activeElement)) this.focus();
    });
  }
}
