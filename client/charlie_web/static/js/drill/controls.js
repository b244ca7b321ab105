/**
 * What the drills have in common.
 * @import { Action, Bests, Catalog, CountingSystem } from "#protocol"
 */
import { cardName, counted, titled } from "../game/words.js";
import { request } from "../net/api.js";
import { preferences } from "../net/preferences.js";
import { drawCard } from "../ui/card.js";
import { el } from "../ui/dom.js";
import { progress } from "./progress.js";

/** @type {Record<string, Action>} */
export const PLAY_KEYS = { h: "hit", s: "stand", d: "double", p: "split", r: "surrender" };

/** A select that is remembered. @param {string} key @param {[string, string][]} options @param {string} usual */
export function rememberedSelect(key, options, usual) {
  const select = el("select", {}, ...options.map(([value, name]) => el("option", { value }, name)));
  select.value = preferences.get(key, usual);
  if (select.selectedIndex < 0) select.value = usual;
  select.addEventListener("change", () => preferences.set(key, select.value));
  return select;
}

/** A menu of the presets, with their rules. @param {() => void} onChange */
export async function presetMenu(onChange) {
  /** @type {Catalog} */
  const { presets } = await request("GET", "/catalog");
  const options = Object.keys(presets).map(
    (name) => /** @type {[string, string]} */ ([name, titled(name)]),
  );
  const select = rememberedSelect("drill.preset", options, "classic");
  select.addEventListener("change", onChange);
  return { select, presets };
}

/** @param {number[]} counts @returns {[string, string][]} */
export const cardCounts = (counts) =>
  counts.map((count) => [String(count), counted(count, "card")]);

/** @param {string} name @param {(string | null)[]} cards @param {string} caption */
export const cardGroup = (name, cards, caption) =>
  el(
    "div",
    { role: "group", "aria-label": name },
    el("div", { class: "drill-cards" }, ...cards.map((card) => drawCard(card))),
    el("p", { class: "drill-caption" }, caption),
  );

/** Shows a run of cards on a felt, a few at a time, and says them to a screen reader. */
export class Flashes {
  atATime = rememberedSelect("drill.at-a-time", cardCounts([1, 2, 3, 4]), "1");
  spoken = el("div", { class: "visually-hidden", "aria-live": "assertive" });
  #felt;

  /** @param {HTMLElement} felt */
  constructor(felt) {
    this.#felt = felt;
  }

  /** Gives the number of cards shown so far. @param {CountingSystem} system @param {string[]} cards @param {number} from */
  show({ tags }, cards, from) {
    const shown = cards.slice(from, from + Number(this.atATime.value));
    const to = from + shown.length;
    this.#felt.replaceChildren(cardGroup("Cards", shown, `${to} of ${cards.length}`));
    // Ranks alone are quick enough to hear, so a suit is said only where it changes the tag.
    const names = shown.map((card) => {
      const bySuit = [..."shdc"].some((suit) => tags[card[0] + suit] !== tags[card]);
      return bySuit ? cardName(card) : cardName(card).split(" ")[0];
    });
    // A new node has a repeated rank said again.
    this.spoken.replaceChildren(el("p", {}, names.join(", ")));
    return to;
  }
}

/** Streak and accuracy since the page opened. The best streak is part of the player's progress. */
export class Score extends HTMLElement {
  #list = el("dl", { class: "score" });
  #drill;
  #streak = 0;
  #longest = 0;
  #right = 0;
  #asked = 0;

  /** @param {keyof Bests} drill */
  constructor(drill) {
    super();
    this.#drill = drill;
  }

  connectedCallback() {
    this.replaceChildren(this.#list);
    progress.addEventListener("change", this.#render);
    this.#render();
  }

  disconnectedCallback() {
    progress.removeEventListener("change", this.#render);
  }

  /** @param {boolean} right */
  record(right) {
    this.#asked += 1;
    this.#right += Number(right);
    this.#streak = right ? this.#streak + 1 : 0;
    this.#longest = Math.max(this.#longest, this.#streak);
    if (this.#streak > progress.best(this.#drill))
      progress.record({ best: [this.#drill, this.#streak] });
    this.#render();
  }

  #render = () => {
    const figures = {
      Streak: this.#streak,
      Best: Math.max(progress.best(this.#drill), this.#longest),
      Right: `${this.#right}/${this.#asked}`,
      Accuracy: this.#asked ? `${Math.round((100 * this.#right) / this.#asked)}%` : "–",
    };
    this.#list.replaceChildren(
      ...Object.entries(figures).map(([name, figure]) =>
        el("div", {}, el("dt", {}, name), el("dd", {}, String(figure))),
      ),
    );
  };
}
customElements.define("charlie-score", Score);

/** @param {boolean} right @param {string} text */
export const verdict = (right, text) =>
  el("p", { class: `drill-verdict ${right ? "won" : "lost"}` }, `${right ? "✓" : "✗"} ${text}`);
