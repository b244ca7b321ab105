/**
 * @import { Amounts, GameTableInfo, MatchView, OpenDecision } from "#protocol"
 * @import { MatchVisit } from "./match-visit.js"
 * @import { ModuleView } from "./module-view.js"
 */
import { BaseDock } from "../base-table/base-dock.js";
import { capitalized, spaced } from "../base-table/game-words.js";
import { CENTS } from "../game/reducer.js";
import { formatChips } from "../game/words.js";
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
  #topUp = button("Top up", () => this.#visit.topUp(this.#mostToBring), { class: "quiet" });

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
    const stackRow = el("div", { class: "stack-row" }, this.#bet, this.#topUp);
    this.#bet.hidden = true;
    this.layOut(stacksLast(table) ? stackRow : this.#bet, this.#actions);
    if (stacksLast(table)) stackRow.append(this.sitOutButton);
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
    const isBetDue = !inRound && !isIn && !this.#hasStack(table) && !unplacedBet;
    const mayBet = this.mayBet && canAct;
    if (this.#bet.hidden && mayBet && isBetDue) this.#bet.choose(this.#mostToBring * CENTS);
    this.#bet.hidden = !mayBet || !isBetDue;
    this.#updateTopUp(mayBet && stacksLast(table) && !isBetDue);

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

  /** The table's full stake in chips, or less if the bankroll is short. */
  get #mostToBring() {
    const { table, mySeat } = this.#visit;
    return Math.min(table?.max_bet ?? 0, Math.floor((mySeat?.balance_cents ?? 0) / CENTS));
  }

  /** @param {boolean} isShown */
  #updateTopUp(isShown) {
    const { mySeat, toppingUpTo, belowMinimum, inRound } = this.#visit;
    const { stack_cents, left_cents, bet = 0, net_cents = null } = mySeat ?? {};
    const between = net_cents === null ? Math.max(bet * CENTS, left_cents ?? 0) : left_cents;
    const isShort = ((inRound ? stack_cents : between) ?? 0) < this.#mostToBring * CENTS;
    const chips = formatChips((toppingUpTo || this.#mostToBring) * CENTS);
    this.#topUp.hidden = !isShown;
    this.#topUp.disabled = Boolean(toppingUpTo) || !isShort || belowMinimum;
    setText(this.#topUp, toppingUpTo ? `Next stack: ${chips}` : `Top up to ${chips}`);
  }

  /** Whether the player has kept chips to play on with. @param {GameTableInfo} table */
  #hasStack(table) {
    return stacksLast(table) && (this.#visit.mySeat?.left_cents ?? 0) >= CENTS;
  }

  /** Whether the player will be dealt in without doing more. @param {GameTableInfo} table @param {MatchView} view */
  #isInNextRound(table, { phase }) {
    const seat = this.#visit.mySeat;
    if (!seat || seat.away) return false;
    if (phase === "betting") return seat.bet > 0;
    return this.#hasStack(table);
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
  const fixed = least_cents === most_cents;
  // The box must take a most that falls between steps, so then only the house checks the step.
  const isEven = (most_cents - least_cents) % step_cents === 0;
  const range = { min, max, step, value: min };
  const name = `${submit.textContent} amount`;
  const box = el("input", { type: "number", ...range, required: true, "aria-label": name });
  if (!isEven) box.step = "any";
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
  /** @param {number} cents */
  const choose = (cents) => {
    slider.value = String(cents / CENTS);
    box.value = slider.value;
  };
  return Object.assign(form, { choose });
}
