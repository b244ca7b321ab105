/**
 * The buttons of a decision, with a raise sized by fractions of the pot, a slider or a number.
 * @import { Amounts, OpenDecision } from "#protocol"
 * @import { Hand } from "./hand.js"
 */
import { button, make } from "./drawing.js";
import { chips } from "./words.js";

const CENTS = 100;
const SLIDER_STEPS = 200;
/** Each size's label, its name for a screen reader, and its share of the pot after a call. @type {[string, string, number][]} */
const SIZES = [
  ["½", "Half the pot", 0.5],
  ["¾", "Three quarters of the pot", 0.75],
  ["Pot", "Pot", 1],
  ["All in", "All in", Infinity],
];

export class Controls {
  #move;
  #turn = "";
  /** @type {Amounts | undefined} */
  #raises;
  #top = 0;
  #potAfterCall = 0;
  #fold = button("fold", "Fold", () => this.#move("fold"), "F");
  #stay = button("stay", "", () => this.#move(this.#stay.value), "C");
  #raise = button("raise", "", () => this.node.requestSubmit(), "R");
  #box = Object.assign(make("input", "raise-total"), {
    type: "number",
    step: "any",
    required: true,
  });
  #slider = Object.assign(make("input", "slider"), { type: "range", max: SLIDER_STEPS });
  #sizes = SIZES.map(([label, ariaLabel, share]) =>
    Object.assign(
      button("size", label, () => this.#choose(this.#top + share * this.#potAfterCall)),
      { ariaLabel },
    ),
  );
  #sizing = make("fieldset", "sizing", ...this.#sizes, this.#slider, this.#box);
  node = make(
    "form",
    "choices",
    this.#sizing,
    make("div", "acts", this.#fold, this.#stay, this.#raise),
  );

  /** @param {(action: string, cents?: number) => void} move */
  constructor(move) {
    this.#move = move;
    this.#box.ariaLabel = "Total to raise to";
    this.#slider.ariaLabel = "Size of the raise";
    this.#sizing.ariaLabel = "Raise";
    this.#box.addEventListener("input", () => this.#follow());
    this.#box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.node.requestSubmit();
    });
    this.#slider.addEventListener("input", () => {
      const { least_cents: least = 1, most_cents: most = 1 } = this.#raises ?? {};
      const share = this.#slider.valueAsNumber / SLIDER_STEPS;
      // Equal steps multiply the raise, so the small sizes that matter most get half of the slider.
      this.#choose(share < 1 ? least * (most / least) ** share : most);
    });
    this.node.addEventListener("submit", (event) => {
      event.preventDefault();
      // While the box has the focus, the keys of the next turn would be typed into it.
      this.#box.blur();
      if (this.#raises) move("raise", this.#typed);
    });
  }

  /** @param {OpenDecision | null} turn the player's own @param {Hand} hand @param {number} round @param {string | null} advice */
  update(turn, hand, round, advice) {
    const player = turn && hand.players.get(turn.seat);
    this.node.classList.toggle("resting", !player);
    this.#raises = turn?.amounts.raise;
    this.#fold.disabled = !turn?.actions.includes("fold");
    this.#stay.disabled = !player;
    this.#raise.disabled = this.#sizing.disabled = !this.#raises;
    const owed = player ? hand.owedBy(player) : 0;
    this.#stay.value = owed ? "call" : "check";
    this.#stay.textContent = owed ? `Call ${chips(owed)}` : "Check";
    this.#fold.classList.toggle("advised", advice === "fold");
    this.#stay.classList.toggle("advised", advice === this.#stay.value);
    this.#raise.classList.toggle("advised", advice === "raise");
    // The table may be drawn again while an amount is being chosen.
    if (this.#turn === `${round}/${turn?.turn}`) return;
    this.#turn = `${round}/${turn?.turn}`;
    [this.#top, this.#potAfterCall] = [hand.topBet, hand.total + owed];
    this.#choose(0);
  }

  get #typed() {
    return Math.round(this.#box.valueAsNumber * CENTS);
  }

  /** Sets the legal raise that is nearest. @param {number} cents */
  #choose(cents) {
    const { least_cents: least = 0, most_cents: most = 0 } = this.#raises ?? {};
    const whole = cents >= most ? most : Math.round(cents / CENTS) * CENTS;
    this.#box.value = most ? String(Math.min(Math.max(whole, least), most) / CENTS) : "";
    this.#follow();
  }

  /** Brings the button and the slider into line with the number. */
  #follow() {
    const { least_cents: least = 0, most_cents: most = 0 } = this.#raises ?? {};
    const cents = this.#typed;
    const isLegal = cents === most || (cents >= least && cents < most && cents % CENTS === 0);
    const range = least < most ? `whole chips from ${chips(least)} to ${chips(most)}` : chips(most);
    this.#box.setCustomValidity(isLegal ? "" : `A raise here is to ${range}.`);
    const verb = cents === most ? "All in" : this.#top ? "Raise to" : "Bet";
    this.#raise.textContent = isLegal ? `${verb} ${chips(cents)}` : "Raise";
    if (!isLegal) return;
    this.#slider.ariaValueText = chips(cents);
    // A slider that is being moved keeps its place, or rounding would hold its arrow keys still.
    if (this.#slider.matches(":focus")) return;
    this.#slider.valueAsNumber =
      (SLIDER_STEPS * Math.log(cents / least)) / Math.log(most / least) || 0;
  }
}
