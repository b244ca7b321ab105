/** @import { Action, DrillHand, Review } from "#protocol" */
import {
  ACTION_NAMES,
  cardName,
  headlineRules,
  otherRules,
  titled,
  totalName,
} from "../game/words.js";
import { ApiError, messageOf, request } from "../net/api.js";
import { preferences } from "../net/preferences.js";
import { session } from "../net/session.js";
import { cellFor, chartTables } from "../trainer/chart-tables.js";
import { shortcutOf } from "../trainer/keys.js";
import { costOf, priceList } from "../trainer/prices.js";
import { button, el, field, setText } from "../ui/dom.js";
import { cardGroup, PLAY_KEYS, presetMenu, Score, verdict } from "./controls.js";
import { progress, queryFor, spotOf } from "./progress.js";

const KINDS = { pairs: "Pairs", soft: "Soft hands", close: "Close calls" };
const BAD_REVIEW = ["bad_drill", "bad_card", "bad_rules"];

/** One decision after another, with the answer at once. */
export class StrategyDrill extends HTMLElement {
  #score = new Score("strategy");
  #presets = el("select");
  #kinds = Object.keys(KINDS).map((value) =>
    el("input", { type: "checkbox", value, checked: preferences.get(`drill.${value}`, true) }),
  );
  #felt = el("div", { class: "drill-felt" });
  #prompt = el("p", { class: "visually-hidden", role: "status" });
  #feedback = el("div", { class: "drill-feedback", role: "status" });
  #chart = el("div", { class: "drill-chart" });
  #rules = el("p", { class: "muted" });
  #toReview = el("p", { class: "muted" });
  #next = button("Next hand", () => this.#deal(), { class: "primary", hidden: true });
  #plays = Object.entries(PLAY_KEYS).map(([key, action]) => ({
    action,
    node: button(ACTION_NAMES[action], () => this.#answer(action), {
      class: `play ${action}`,
      "aria-keyshortcuts": key.toUpperCase(),
      disabled: true,
    }),
  }));
  #playRow = el("div", { class: "row drill-plays" }, ...this.#plays.map(({ node }) => node));
  #stage = el("div", { class: "drill-stage", tabindex: -1 });
  /** The hand that waits for an answer. @type {DrillHand | null} */
  #hand = null;
  /** The review that it was dealt for, if any. @type {Review | null} */
  #review = null;
  #deals = 0;
  #reviewsInARow = 0;

  constructor() {
    super();
    const kinds = Object.values(KINDS).map((name, i) => el("label", {}, this.#kinds[i], name));
    for (const box of this.#kinds) box.addEventListener("change", () => this.#chooseKind(box));
    const answer = [this.#playRow, this.#feedback, this.#next, this.#chart];
    this.#stage.append(this.#felt, this.#prompt, ...answer);
    this.append(
      this.#stage,
      el(
        "div",
        { class: "panel drill-side" },
        this.#score,
        field("Rules", this.#presets),
        this.#rules,
        el("fieldset", {}, el("legend", {}, "Deal me"), ...kinds),
        this.#toReview,
        el("p", { class: "muted" }, "Keys: H, S, D, P and R play, and Enter deals the next hand."),
      ),
    );
  }

  connectedCallback() {
    document.addEventListener("keydown", this.#pressed);
    progress.addEventListener("change", this.#countReviews);
    if (!this.#deals) this.#deal();
  }

  disconnectedCallback() {
    document.removeEventListener("keydown", this.#pressed);
    progress.removeEventListener("change", this.#countReviews);
  }

  /** @param {KeyboardEvent} event */
  #pressed = (event) => {
    const key = shortcutOf(event);
    if (!Object.hasOwn(PLAY_KEYS, key)) return;
    event.preventDefault(); // Or S would also pick a preset in the focused menu.
    this.#answer(PLAY_KEYS[key]);
  };

  async #prepare() {
    const { select } = await presetMenu(() => this.#deal());
    this.#presets.replaceWith(select);
    this.#presets = select;
    if (session.token) await progress.sync({ table_mistakes: true });
  }

  /** @param {HTMLInputElement} box */
  #chooseKind(box) {
    if (!this.#kinds.some((each) => each.checked)) box.checked = true;
    else this.#deal();
    preferences.set(`drill.${box.value}`, box.checked);
  }

  async #deal() {
    const deal = ++this.#deals;
    this.#hand = null;
    if (document.activeElement === this.#next) this.#stage.focus({ preventScroll: true });
    this.#next.hidden = true;
    this.#playRow.hidden = false;
    for (const { node } of this.#plays) node.disabled = true;
    this.#feedback.replaceChildren();
    this.#chart.replaceChildren();
    this.#felt.replaceChildren(el("p", {}, "Dealing…"));
    try {
      if (!this.#presets.length) await this.#prepare();
      const [hand, review] = await this.#fetchHand();
      if (deal === this.#deals) this.#show(hand, review);
    } catch (error) {
      if (deal !== this.#deals) return;
      this.#felt.replaceChildren();
      this.#feedback.replaceChildren(el("p", { class: "problem" }, messageOf(error)));
      this.#next.hidden = false;
    }
  }

  /** @returns {Promise<[DrillHand, Review | null]>} the hand, and the review that it is */
  async #fetchHand() {
    /** @param {string | URLSearchParams} query @returns {Promise<DrillHand>} */
    const get = (query) => request("GET", `/drills/hand?${query}`);
    const preset = this.#presets.value;
    // However many mistakes are due, every third hand is a fresh one.
    const review = this.#reviewsInARow < 2 ? await progress.due(preset) : undefined;
    this.#reviewsInARow = review ? this.#reviewsInARow + 1 : 0;
    if (review) {
      try {
        return [await get(queryFor(review)), review];
      } catch (error) {
        if (!(error instanceof ApiError && BAD_REVIEW.includes(error.code))) throw error;
        progress.sync({ dropped: [review] });
      }
    }
    const chosen = this.#kinds.filter((box) => box.checked);
    const kind = chosen[Math.floor(Math.random() * chosen.length)]?.value ?? "close";
    return [await get(new URLSearchParams({ preset, kind })), null];
  }

  /** @param {DrillHand} hand @param {Review | null} review */
  #show(hand, review) {
    const { cards, upcard, rules, evs } = hand;
    this.#hand = hand;
    this.#review = review;
    const note = review && reviewNote(review, this.#presets.value);
    const dealerCards = rules.hole_card === "peek" ? [upcard, null] : [upcard];
    this.#felt.replaceChildren(
      note ? el("p", { class: "drill-note" }, note) : "",
      cardGroup("Dealer", dealerCards, "Dealer"),
      el("p", { class: "drill-print" }, headlineRules(rules).join(" · ")),
      cardGroup("Your hand", cards, totalName(cards)),
    );
    const held = `You have ${cards.map(cardName).join(", ")}: ${totalName(cards)}.`;
    setText(this.#prompt, `${held} The dealer shows ${cardName(upcard)}.`);
    setText(this.#rules, otherRules(rules).join(" · "));
    for (const { action, node } of this.#plays) {
      node.disabled = !(action in evs);
      node.hidden = action === "surrender" && rules.surrender === "none";
    }
    this.#countReviews();
  }

  /** @param {Action} action */
  #answer(action) {
    const hand = this.#hand;
    if (!hand || !(action in hand.evs)) return;
    this.#hand = null;
    const { evs, best, by_chart, cards, upcard } = hand;
    const cost = costOf(evs, best, action);
    const right = cost <= 0 || action === by_chart;
    this.#score.record(right);
    progress.record({ spot: this.#review ?? spotOf(hand), right });

    const [played, advised] = [ACTION_NAMES[action], ACTION_NAMES[best]];
    const price = `${played} costs ${(cost * 100).toFixed(2)} chips of a 100-chip bet.`;
    const exception = `The chart says ${ACTION_NAMES[by_chart]}, and these exact cards favour ${advised}. Both count.`;
    this.#feedback.replaceChildren(
      verdict(right, right ? `Right: ${played}` : `The play is ${advised}`),
      right ? "" : el("p", {}, price),
      best === by_chart ? "" : el("p", { class: "muted" }, exception),
      priceList(evs, best),
    );
    const chart = /** @type {import("../trainer/chart-tables.js").ChartData} */ (hand.chart);
    const cell = cellFor(chart, cards, upcard, "split" in evs);
    this.#chart.replaceChildren(chartTables(chart, new Set([cell]), { markedRowsOnly: true }));
    this.#playRow.hidden = true;
    this.#next.hidden = false;
    this.#next.focus();
  }

  #countReviews = () => {
    const { length } = progress.open(this.#presets.value);
    setText(this.#toReview, `Missed hands come back until they stick. To review: ${length}.`);
  };
}
customElements.define("charlie-strategy-drill", StrategyDrill);

/** Why a hand comes up, and how it differs from those of the chosen preset. @param {Review} review @param {string} chosen */
function reviewNote({ preset, at_tables, at_table }, chosen) {
  const differences = new URLSearchParams(at_table);
  const otherPreset = preset !== chosen && `${titled(preset)} rules`;
  return [
    at_tables ? "You missed this at a table" : "You missed this before",
    differences.has("rules") ? "That table's rules" : otherPreset,
    differences.has("from_split") && "After a split",
    differences.has("offered") && "Only the plays that you had",
  ]
    .filter(Boolean)
    .join(" · ");
}
