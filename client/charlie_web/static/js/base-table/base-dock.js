/** @import { AnyVisit } from "./base-visit.js" */
import { botTitle } from "../game/words.js";
import { sentence } from "../net/api.js";
import { session } from "../net/session.js";
import { button, el, setText } from "../ui/dom.js";
import { GuestName } from "../ui/guest-name.js";
import { navigate, watchPath } from "../ui/router.js";
import { Clock } from "./clock.js";

/** @param {Element} node */
const isUsable = (node) => node.isConnected && !node.matches(":disabled, [hidden], [hidden] *");

/** The controls under any table: the prompt, the clock, sitting down or out, and a fresh stake. */
export class BaseDock extends HTMLElement {
  #visit;
  prompt = el("p", { class: "prompt" });
  /** The prompt, and under it whatever a game adds. */
  messages = el("div", { class: "messages" }, this.prompt);
  #clock = new Clock();
  #name = new GuestName(() => this.#sit.click());
  #sit = button("Sit down", () => this.#visit.sit(this.#name.value), { class: "primary" });
  sitOutButton = button("Sit out", () => this.#visit.sitOut(!this.#visit.mySeat?.away), {
    class: "quiet",
  });
  #restake = button("Take a fresh stake", () => this.#visit.restake(), { class: "primary" });
  #takeBack = button("Stop autoplay", () => this.#visit.autoplay(null), {
    class: "primary",
    "aria-keyshortcuts": "O",
  });
  #standings = button("Standings", () => navigate(watchPath(this.#visit.tournament ?? "")), {
    class: "outlined",
  });
  /** The play button that had the focus until it was disabled. @type {HTMLElement | null} */
  #resting = null;
  #welcomed = false;

  /** @param {AnyVisit} visit */
  constructor(visit) {
    super();
    this.#visit = visit;
  }

  /** Whether another tab or a bot acts for the seat. */
  get handsOff() {
    return this.#visit.superseded || Boolean(this.#visit.mySeat?.autoplay);
  }

  /** Whether the player has a seat, is in control of it, and need not take a fresh stake first. */
  get mayBet() {
    const { mySeat, belowMinimum, isBroke, heldBecause } = this.#visit;
    return Boolean(mySeat) && !this.handsOff && !heldBecause && !(isBroke && belowMinimum);
  }

  /** @param {HTMLElement[]} controls the game's own, which go under the prompt */
  layOut(...controls) {
    this.className = "dock";
    this.tabIndex = -1;
    this.role = "group";
    this.ariaLabel = "Controls";
    const offers = [this.#name, this.#sit, this.#restake, this.#takeBack, this.#standings];
    this.replaceChildren(
      el("div", { class: "prompt-row" }, this.#clock, this.messages, this.sitOutButton),
      ...controls,
      el("div", { class: "row offers" }, ...offers),
    );
  }

  /**
   * @param {object} game
   * @param {boolean} game.inRound whether the player has a stake in the round being played
   * @param {boolean} game.maySitOut
   * @param {() => string} game.prompt for a seated player, when there is no more pressing news
   */
  updateCommon({ inRound, maySitOut, prompt }) {
    const { table, view, mySeat, superseded, canAct, link, deadline } = this.#visit;
    const { tournament, heldBecause, isBroke } = this.#visit;
    const broke = isBroke && !inRound;
    setText(this.prompt, commonPrompt(this.#visit) || prompt());
    const seconds = view?.phase === "playing" ? table?.turn_seconds : table?.bet_seconds;
    this.#clock.update(link === "live" ? deadline : null, seconds ?? 0);
    this.#sit.hidden = Boolean(mySeat) || superseded || broke || Boolean(tournament);
    this.#name.hidden = this.#sit.hidden || Boolean(session.token);
    setText(this.sitOutButton, mySeat?.away ? "I'm back" : "Sit out");
    this.sitOutButton.hidden = !mySeat || !maySitOut || this.handsOff || Boolean(tournament);
    this.sitOutButton.disabled = !canAct;
    this.#restake.hidden = !broke || superseded;
    this.#takeBack.hidden = !mySeat?.autoplay || superseded;
    this.#standings.hidden = !heldBecause;
    this.#sit.disabled = this.#restake.disabled = this.#takeBack.disabled = !canAct;
  }

  /**
   * A button that goes away must not send the keyboard back to the top of the page. The dock holds
   * the focus, and hands it on when there is an obvious next button.
   * @param {Element | null} focused what had the focus before the page began to change
   * @param {boolean} inRound
   */
  keepFocus(focused, inRound) {
    if (!inRound) this.#resting = null;
    const adrift = focused === document.body && !this.#welcomed;
    this.#welcomed = true;
    if (!adrift && focused !== this && (!focused || isUsable(focused))) return;
    if (focused instanceof HTMLElement && focused.matches(".play")) this.#resting = focused;
    const obvious = [this.#resting, ...this.querySelectorAll("button.primary")];
    const next = obvious.find((node) => node && isUsable(node)) ?? this;
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }
}

/** The prompt where it is the same in every game, or else "". @param {AnyVisit} visit */
function commonPrompt(visit) {
  const { link, view, leaving, mySeat, unplacedBet, heldBecause } = visit;
  if (heldBecause && link !== "lost") return sentence(heldBecause);
  if (link === "lost" || view?.paused) return "Waiting for the house…";
  if (leaving) return "Leaving once your hand is settled…";
  if (mySeat?.autoplay) return `Autoplay: ${botTitle(mySeat.autoplay)} has your seat.`;
  const deciding = view?.seats.find(({ seat }) => seat === view.turn?.seat);
  if (deciding) return visit.isMine(deciding.seat) ? "" : `${deciding.name} is deciding…`;
  if (!mySeat) return visit.tournament ? "Taking your seat…" : "You are watching.";
  if (!unplacedBet) return "";
  return unplacedBet.sent ? "Placing your bet…" : "Your bet is ready for the next round.";
}
