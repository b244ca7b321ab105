/**
 * One seat on the felt.
 * @import { MatchSeat } from "#protocol"
 * @import { Hand, Player } from "./hand.js"
 */
import { group, make, showCards } from "./drawing.js";
import { chips, sentenceCase } from "./words.js";

export class Seat {
  #cards = make("div", "hole");
  #name = make("bdi", "who");
  #stack = make("b", "behind");
  #news = make("span", "news");
  #button = Object.assign(make("span", "dealer-button", "D"), { role: "img", ariaLabel: "Button" });
  #plate = make("div", "nameplate", this.#name, this.#stack, this.#button);
  node = group("poker-seat", "", this.#cards, make("div", "sitter", this.#plate, this.#news));

  /**
   * @param {MatchSeat} seat @param {Player | undefined} player if it was dealt in @param {Hand} hand
   * @param {{mine: boolean, isActing: boolean}} how
   */
  update(seat, player, hand, { mine, isActing }) {
    const hasWon = hand.wins.some((win) => player && win.seat === seat.seat);
    const waiting = Math.max(seat.bet * 100, seat.left_cents ?? 0);
    const stack = player ? chips(player.stack) : waiting ? chips(waiting) : "–";
    this.node.ariaLabel = mine ? "Your seat" : seat.name;
    this.node.classList.toggle("acting", isActing);
    this.node.classList.toggle("winner", hasWon);
    this.node.classList.toggle("out", player ? player.isOut : hand.players.size > 0);
    // One's own cards stay in sight after a fold.
    showCards(
      this.#cards,
      player && (mine || !player.isOut) ? player.cards : [],
      hand.winningCards,
    );
    this.#name.textContent = this.#name.title = seat.name;
    this.#stack.textContent = player?.stack === 0 && player.net === null ? "All in" : stack;
    this.#button.hidden = !player || hand.button !== seat.seat;
    const [words, amount, tone] = player
      ? newsOf(player)
      : [seat.away ? "Sitting out" : "", "", ""];
    this.#news.replaceChildren(
      ...(words ? [make("span", "", words)] : []),
      ...(amount ? [amount] : []),
    );
    this.#news.className = `news ${tone}`;
  }
}

/** The words, amount and style of what a player last did, or of their result. @param {Player} player */
function newsOf({ net, bet, did, isOut }) {
  if (net) return ["", `${net > 0 ? "+" : "−"}${chips(Math.abs(net))}`, net > 0 ? "up" : "down"];
  if (bet && !isOut) return [`${sentenceCase(did || "blind")} `, chips(bet), "staked"];
  return [sentenceCase(did), "", ""];
}
