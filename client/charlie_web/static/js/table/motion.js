/**
 * Movement on the felt. The felt is always drawn in its final state first, and these animations
 * only lead the eye there, so dropping any of them loses nothing.
 * @import { TableEvent } from "#protocol"
 */
import { CENTS } from "../game/reducer.js";
import { OUTCOME_NAMES } from "../game/words.js";
import { drawCard } from "../ui/card.js";
import { drawChip, drawStack } from "../ui/chips.js";
import { el } from "../ui/dom.js";
import { isTriumph } from "./cues.js";

/** @typedef {{x: number, y: number}} Point */

const GLIDE = "cubic-bezier(.2, .7, .3, 1)";
const MOVABLE = "charlie-hand, .cards .card, .plate, .bet-circle";
/** Milliseconds at normal speed. A card lands within the pause that the playback gives it. */
const MS = { deal: 320, flip: 420, slide: 300, chips: 650, shuffle: 1050, banner: 1700 };
const SPARKS = 22;

/** @param {Element} node @returns {Point} */
function centreOf(node) {
  const { x, y, width, height } = node.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** @param {Point} from @param {Point} to @returns {Point} */
const offset = (from, to) => ({ x: from.x - to.x, y: from.y - to.y });
/** @param {Point} point */
const shift = ({ x, y }) => `translate(${x}px, ${y}px)`;

export class Motion {
  #felt;
  #layer = el("div", { class: "effects", "aria-hidden": "true" });
  #tempo = 0;

  /** @param {HTMLElement} felt */
  constructor(felt) {
    this.#felt = felt;
  }

  /**
   * Calls `draw`, and animates the change that it makes.
   * @param {TableEvent} event @param {number} tempo @param {boolean} mine @param {() => void} draw
   */
  show(event, tempo, mine, draw) {
    this.#tempo = tempo;
    if (!tempo) return draw();
    const before = this.#positions();
    if (event.type === "hand_split") {
      const moving = this.#cardsOf(event.hand_id)[1];
      draw();
      const [arrived] = this.#cardsOf(event.new_hand_id);
      const from = before.get(moving);
      if (from && arrived) before.set(arrived, from);
    } else draw();
    this.#slide(before);

    if (event.type === "card_dealt") this.#deal(event.hand_id);
    else if (event.type === "hole_revealed") this.#flip(event.hand_id);
    else if (event.type === "shuffled") this.#shuffle();
    else if (event.type === "bet_placed") this.#stake(event.seat);
    else if (event.type === "hand_split") this.#stake(event.seat);
    else if (event.type === "played" && event.action === "double") this.#stake(event.seat);
    else if ("net_cents" in event) this.#settle(event.seat, event.net_cents);
    else if (event.type === "hand_closed" && isTriumph(event)) {
      this.#sparkle(event.hand_id);
      if (mine) this.#banner(`${OUTCOME_NAMES[event.outcome]}!`, "triumph", MS.banner);
    }
  }

  /**
   * A chip goes from the rack to one of the player's circles.
   * @param {Element} rack @param {number} value @param {number} box its index @param {number} tempo
   */
  toss(rack, value, box, tempo) {
    this.#tempo = tempo;
    const circle = this.#felt.querySelectorAll(".mine .bet-circle")[box];
    if (!tempo || !circle) return;
    const path = [shift(offset(centreOf(rack), centreOf(circle))), "none"];
    this.#ghost(drawChip(value), centreOf(circle), { transform: path }, MS.slide);
  }

  /** Puts everything where it is going. */
  finish() {
    for (const animation of this.#felt.getAnimations({ subtree: true })) animation.cancel();
    this.#layer.replaceChildren();
  }

  #positions() {
    return new Map([...this.#felt.querySelectorAll(MOVABLE)].map((node) => [node, centreOf(node)]));
  }

  /** @param {number} handId */
  #hand(handId) {
    return this.#felt.querySelector(`[data-hand="${handId}"]`);
  }

  /** @param {number} handId */
  #cardsOf(handId) {
    return [...(this.#hand(handId)?.querySelectorAll(".card") ?? [])];
  }

  /** A part of a box, or else of its seat. @param {number} seat @param {string} part */
  #atSeat(seat, part) {
    const box = this.#felt.querySelector(`[data-seat="${seat}"]`);
    return box?.querySelector(part) ?? box?.closest("charlie-seat")?.querySelector(part);
  }

  /**
   * @param {Element | null | undefined} node @param {PropertyIndexedKeyframes} frames
   * @param {number} ms @param {KeyframeAnimationOptions} options
   */
  #animate(node, frames, ms, options = {}) {
    return node?.animate(frames, { duration: ms * this.#tempo, easing: GLIDE, ...options });
  }

  /**
   * Shows a passing prop, centred on `at`.
   * @param {Element} prop @param {Point} at @param {PropertyIndexedKeyframes} frames
   * @param {number} ms @param {KeyframeAnimationOptions} options
   */
  #ghost(prop, at, frames, ms, options = {}) {
    const holder = el("div", {}, prop);
    if (!this.#layer.isConnected) this.#felt.append(this.#layer);
    const { x, y } = offset(at, this.#layer.getBoundingClientRect());
    Object.assign(holder.style, { left: `${x}px`, top: `${y}px` });
    this.#layer.append(holder);
    const remove = () => holder.remove();
    this.#animate(holder, frames, ms, options)?.finished.then(remove, remove);
  }

  /** Whatever the new layout displaced glides from where it was. @param {Map<Element, Point>} before */
  #slide(before) {
    const after = this.#positions();
    const moved = (/** @type {Element | null | undefined} */ node) => {
      const [from, to] = node ? [before.get(node), after.get(node)] : [];
      return from && to ? offset(from, to) : { x: 0, y: 0 };
    };
    for (const node of before.keys()) {
      // A card already moves with its hand.
      const { x, y } = offset(moved(node), moved(node.parentElement?.closest("charlie-hand")));
      if (!after.has(node) || Math.hypot(x, y) < 1) continue;
      const frames = { translate: [`${x}px ${y}px`, "0px 0px"] };
      this.#animate(node, frames, MS.slide, { composite: "add" });
    }
  }

  /** @param {number} handId */
  #deal(handId) {
    const card = this.#cardsOf(handId).at(-1);
    const shoe = this.#felt.querySelector(".shoe .card");
    if (!card || !shoe) return;
    const from = `${shift(offset(centreOf(shoe), centreOf(card)))} rotate(-50deg) scale(.6)`;
    this.#animate(card, { transform: [from, "none"] }, MS.deal, { id: "deal" });
    this.#holdTotal(handId, MS.deal);
  }

  /** @param {number} handId */
  #flip(handId) {
    const card = this.#cardsOf(handId)[1];
    if (!card) return;
    const [flat, onEdge] = ["scale(1, 1)", "scale(0, 1.12)"];
    const easing = "ease-in-out";
    const away = { transform: [flat, onEdge, onEdge] };
    this.#ghost(drawCard(null), centreOf(card), away, MS.flip, { easing });
    this.#animate(card, { transform: [onEdge, onEdge, flat] }, MS.flip, { easing, id: "flip" });
    this.#holdTotal(handId, MS.flip);
  }

  /** The total waits for its card. @param {number} handId @param {number} ms */
  #holdTotal(handId, ms) {
    const frames = { transform: ["scale(0)", "scale(0)", "scale(1)"], offset: [0, 0.75, 1] };
    this.#animate(this.#hand(handId)?.querySelector(".total"), frames, ms, { easing: "linear" });
  }

  /** @param {number} seat */
  #stake(seat) {
    const [stack, plate] = [this.#atSeat(seat, ".stack"), this.#atSeat(seat, ".plate")];
    if (!stack || !plate) return;
    const path = [shift(offset(centreOf(plate), centreOf(stack))), "none"];
    this.#animate(stack, { transform: path }, MS.slide);
  }

  /** Winnings come from the dealer by way of the circle; losses go back. @param {number} seat @param {number} cents */
  #settle(seat, cents) {
    const [circle, plate] = [this.#atSeat(seat, ".bet-circle"), this.#atSeat(seat, ".plate")];
    const dealer = this.#felt.querySelector(".dealer");
    if (!cents || !circle || !plate || !dealer) return;
    const at = centreOf(circle);
    const to = (/** @type {Element} */ node) => shift(offset(centreOf(node), at));
    const path =
      cents > 0
        ? [to(dealer), "none", "none", `${to(plate)} scale(.3)`]
        : ["none", `${to(dealer)} scale(.5)`];
    const stack = drawStack(Math.abs(cents) / CENTS);
    this.#ghost(stack, at, { transform: path }, MS.chips, { easing: "ease-in-out", id: "pay" });
  }

  #shuffle() {
    const at = centreOf(this.#felt.querySelector(".dealer") ?? this.#felt);
    for (let index = 0; index < 10; index++) {
      const side = index % 2 ? 1 : -1;
      const squared = `translate(0, ${-index}px)`;
      const cut = `translate(${side * (44 + index * 4)}px, ${-index}px) rotate(${side * (8 + index)}deg)`;
      const frames = { transform: [squared, cut, squared, cut, squared] };
      this.#ghost(drawCard(null), at, frames, MS.shuffle - index * 25, { easing: "linear" });
    }
    this.#banner("Shuffling", "", MS.shuffle);
  }

  /** @param {string} text @param {string} tone @param {number} ms */
  #banner(text, tone, ms) {
    const at = centreOf(this.#felt.querySelector(".print") ?? this.#felt);
    const frames = {
      transform: ["scale(0)", "scale(1.12)", "scale(1)", "scale(1)", "scale(0)"],
      offset: [0, 0.12, 0.2, 0.9, 1],
    };
    this.#ghost(el("p", { class: `banner ${tone}` }, text), at, frames, ms, { easing: "linear" });
  }

  /** @param {number} handId */
  #sparkle(handId) {
    const hand = this.#hand(handId);
    if (!hand) return;
    const at = centreOf(hand);
    for (let index = 0; index < SPARKS; index++) {
      const turn = `rotate(${index / SPARKS}turn)`;
      const reach = 80 + (index % 3) * 35;
      const stage = (/** @type {number} */ px, /** @type {number} */ size) =>
        `${turn} translateX(${px}px) scale(${size})`;
      const frames = { transform: [stage(20, 0.3), stage(reach * 0.8, 1.2), stage(reach, 0)] };
      this.#ghost(el("i", { class: "spark" }), at, frames, MS.banner, { easing: "ease-out" });
    }
  }
}
