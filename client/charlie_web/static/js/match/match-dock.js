/**
 * @import { Amounts, GameTableInfo, MatchView, OpenDecision } from "#protocol"
 * @import { MatchVisit } from "./match-visit.js"
 * @import { ModuleView } from "./module-view.js"
 */
import { BaseDock } from "../base-table/base-dock.js";
import { capitalized, spaced } from "../base-table/game-words.js";
import { CENTS } from "../game/reducer.js";
import { button, el, reconcile, setText } from "../ui/dom.js";

/** In a tournament every round starts from a fresh stack. @param {GameTableInfo} table */
const stacksLast = (table) => table.keeps_stacks && !table.tournament;

/** The controls at a guest game's table: the bet or buy-in, a button for each action, and a hint. */
export class MatchDock extends BaseDock {
  #visit;
  #moduleView;
  #bet;
  #actions = el("div", { class: "match-actions" });
  #askHint = button("Hint", () => this.#visit.askAdvice(), {
    class: "quiet",
    "aria-keyshortcuts": "H",
  });
  #hint = el("span", { class: "hint", role: "status" });

  /** @param {MatchVisit} visit @param {GameTableInfo} table @param {ModuleView} moduleView */
  constructor(visit, table, moduleView) {
    super(visit);
    const { min_bet, max_bet } = table;
    this.#visit = visit;
    this.#moduleView = moduleView;
    this.#bet = amountForm(
      el("button", { class: "primary deal" }, stacksLast(table) ? "Buy in" : "Play"),
      { least_cents: min_bet * CENTS, most_cents: max_bet * CENTS, step_cents: CENTS },
      (cents) => visit.bet([{ chips: cents / CENTS, side_bets: {} }]),
    );
    this.layOut(this.#bet, this.#actions);
    this.messages.append(this.#hint);
    this.messages.after(this.#askHint);
  }

  /**
   * @param {GameTableInfo} table @param {MatchView} view
   * @param {Element | null} focused what had the focus before the page began to change
   */
  update(table, view, focused) {
    const { inRound, myTurn, currentAdvice: given, canAct, unplacedBet } = this.#visit;
    const showsActions = !this.#moduleView.exports.drawsActions;
    const isIn = this.#isInNextRound(table, view);
    const prompt = () => this.#promptFor(table, view, isIn);
    // A stack that lasts is dealt in again at once, so its owner must be able to stop that early.
    this.updateCommon({ inRound, maySitOut: !inRound || stacksLast(table), prompt });
    this.#bet.hidden = !this.mayBet || !canAct || inRound || isIn || Boolean(unplacedBet);

    const offers =
      showsActions && myTurn ? myTurn.actions.map((action) => ({ action, myTurn })) : [];
    reconcile(
      this.#actions,
      offers,
      ({ action }) => `${view.round}/${myTurn?.turn}/${action}`,
      (offer) => this.#control(offer.action, offer.myTurn),
    );
    const hint = given?.action && `Hint: ${this.#label(given.action)}. ${given.reason ?? ""}`;
    this.#askHint.hidden = !table.advisor || !myTurn;
    this.#askHint.disabled = Boolean(given);
    // The log has the others' moves, so a screen reader is spared whose turn it is.
    this.prompt.ariaLive = inRound && !myTurn ? "off" : "polite";
    setText(this.#hint, given ? hint || "There is no hint." : "");
    this.keepFocus(focused, inRound);
  }

  /** Whether the player will be dealt in without doing more. @param {GameTableInfo} table @param {MatchView} view */
  #isInNextRound(table, { phase }) {
    const seat = this.#visit.mySeat;
    if (!seat || seat.away) return false;
    if (phase === "betting") return seat.bet > 0;
    return stacksLast(table) && (seat.stack_cents ?? 0) + (seat.net_cents ?? 0) >= CENTS;
  }

  /** @param {GameTableInfo} table @param {MatchView} view @param {boolean} isIn */
  #promptFor(table, view, isIn) {
    const { inRound, mySeat, belowMinimum } = this.#visit;
    if (inRound) return view.turn ? "Your turn" : "Playing…";
    if (mySeat?.away) return "You are sitting out.";
    if (isIn) return view.phase === "betting" ? "Waiting for the others…" : "Next round shortly…";
    if (belowMinimum) return "You are short of the minimum bet.";
    if (stacksLast(table)) return "Buy in to play.";
    return (this.#visit.lastRound ?? view).seats.some(({ net_cents }) => net_cents !== null)
      ? "Play again?"
      : "Ready to play?";
  }

  /** An action that is a card keeps its spelling. @param {string} action */
  #label(action) {
    const isCard = this.#visit.mySeat?.cards.includes(action);
    return this.#moduleView.actionName(action) ?? (isCard ? action : capitalized(spaced(action)));
  }

  /** @param {string} action @param {OpenDecision} turn */
  #control(action, { amounts }) {
    const label = this.#label(action);
    /** @param {number} [cents] */
    const move = (cents) => this.#visit.move(action, cents);
    if (!Object.hasOwn(amounts, action)) return button(label, () => move(), { class: "play" });
    return amountForm(el("button", { class: "play double" }, label), amounts[action], move);
  }
}
customElements.define("charlie-match-dock", MatchDock);

/**
 * A slider and a box for an amount of chips, beside the button that submits it. The browser
 * refuses an amount that is not on offer, and says why.
 * @param {HTMLButtonElement} submit @param {Amounts} amounts @param {(cents: number) => void} chosen
 */
function amountForm(submit, { least_cents, most_cents, step_cents }, chosen) {
  const [min, max, step] = [least_cents, most_cents, step_cents].map((cents) => cents / CENTS);
  const fixed = least_cents + step_cents > most_cents;
  const range = { min, max, step, value: min };
  const name = `${submit.textContent} amount`;
  const box = el("input", { type: "number", ...range, required: true, "aria-label": name });
  const slider = el("input", { type: "range", ...range, "aria-label": `${name} slider` });
  box.hidden = slider.hidden = fixed;
  if (fixed) submit.append(` for ${min}`);
  box.addEventListener("input", () => {
    slider.value = box.value;
  });
  slider.addEventListener("input", () => {
    box.value = slider.value;
  });
  const form = el("form", { class: fixed ? "amount" : "amount chosen" }, slider, box, submit);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    chosen(Math.round(box.valueAsNumber * CENTS));
  });
  return form;
}
