/** @import { Action, CountingSystem, IndexHand } from "#protocol" */
import { countName, countText } from "../coach/system.js";
import { ACTION_NAMES, cardName, titled, totalName } from "../game/words.js";
import { shortcutOf } from "../trainer/keys.js";
import { button, el, setText } from "../ui/dom.js";
import { cardGroup, PLAY_KEYS } from "./controls.js";
import { anyOf, drawn } from "./dealing.js";
import { SystemDrill } from "./system-drill.js";

/** @typedef {{hand: IndexHand, count: number}} Question */

/** @type {Record<string, Action>} */
const KEYS = { ...PLAY_KEYS, i: "insure", n: "decline" };
/** A missed question comes back after this many others. */
const RETURNS_AFTER = 3;

/** Each index once from under it and once from at or above it, shuffled. @param {CountingSystem} system */
const bothSides = ({ index_hands }) =>
  drawn(
    index_hands.flatMap((hand) =>
      // The counts right beside the index are the hard ones, so they come twice as often.
      [anyOf([-1, -1, -2]), anyOf([0, 0, 1])].map((off) => ({ hand, count: hand.index + off })),
    ),
  );

/** @param {string} card */
const inAnySuit = ([rank]) => (rank === "T" ? anyOf([..."TJQK"]) : rank) + anyOf([..."shdc"]);

/** Index plays, on both sides of each index. */
export class IndexDrill extends SystemDrill {
  /** @type {Question[]} */
  #queue = [];
  #prompt = el("p", { class: "visually-hidden", role: "status" });
  #left = el("p", { class: "muted" });

  constructor() {
    super("indices");
    this.felt.classList.replace("counting", "indices");
    this.felt.after(this.#prompt);
    const keys = "Keys: H, S, D, P and R play, I and N answer insurance, and Enter deals.";
    this.side.append(this.#left, el("p", { class: "muted" }, keys));
  }

  /** @param {CountingSystem} system */
  begin(system) {
    this.#queue = [];
    setText(this.#left, "");
    document.addEventListener("keydown", this.#pressed);
    if (system.index_hands.length) return this.#deal(system);
    const none = `${system.title} has no index plays under these rules.`;
    this.felt.replaceChildren(el("p", { class: "drill-question" }, none));
  }

  halt() {
    document.removeEventListener("keydown", this.#pressed);
  }

  /** @param {KeyboardEvent} event */
  #pressed = (event) => {
    const key = shortcutOf(event).toUpperCase();
    const play = [...this.choices.querySelectorAll("button")].find(
      (b) => b.ariaKeyShortcuts === key,
    );
    if (!play || this.choices.hidden) return;
    event.preventDefault(); // Or S would also pick a preset in the focused menu.
    play.click();
  };

  /** @param {CountingSystem} system */
  #deal(system) {
    this.clear();
    if (!this.#queue.length) this.#queue = bothSides(system);
    const [question] = this.#queue.splice(0, 1);
    const { hand, count } = question;
    const [cards, upcard] = [drawn(hand.cards).map(inAnySuit), inAnySuit(hand.upcard)];
    const at = `${titled(countName(system))} ${countText(count)}`;
    this.felt.replaceChildren(
      cardGroup("Dealer", [upcard], "Dealer"),
      el("p", { class: "drill-count" }, at),
      cardGroup("Your hand", cards, totalName(cards)),
    );
    const held = `You have ${cards.map(cardName).join(", ")}: ${totalName(cards)}.`;
    setText(this.#prompt, `${at}. ${held} The dealer shows ${cardName(upcard)}.`);
    setText(this.#left, `Left in this pass: ${this.#queue.length + 1}. Missed plays come back.`);
    const offered = Object.entries(KEYS).filter(([, action]) => hand.offered.includes(action));
    this.choose(
      offered.map(([key, action]) =>
        button(ACTION_NAMES[action], () => this.#answer(system, question, action), {
          class: `play ${action}`,
          "aria-keyshortcuts": key.toUpperCase(),
        }),
      ),
    );
  }

  /** @param {CountingSystem} system @param {Question} question @param {Action} action */
  #answer(system, question, action) {
    const { index, plays } = question.hand;
    const due = plays[question.count];
    const [above, under] = [plays[index], plays[index - 1]].map((each) => ACTION_NAMES[each]);
    const rule = `${above} from ${countText(index)} up. ${under} under that.`;
    this.judge(action === due, `The play is ${ACTION_NAMES[due]}`, rule);
    if (action !== due) this.#queue.splice(RETURNS_AFTER, 0, question);
    this.offer("Next hand", () => this.#deal(system));
  }
}
customElements.define("charlie-index-drill", IndexDrill);
