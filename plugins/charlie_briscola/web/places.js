/**
 * The places on the table: a player's score and hand, the stock, and a trick.
 * @import { Held, Position, Trick } from "./position.js"
 */
import { drawCard, drawSuit } from "./card.js";
import { cardLabel, HAND_SIZE, POINTS_TO_WIN, SUIT_NAMES } from "./deck.js";
import { html } from "./nodes.js";
import { shortName } from "./words.js";

/** @typedef {{seat: number, name: string, mine: boolean}} Player */

/** @param {string} className @param {string} label @param {Node[]} children */
const group = (className, label, ...children) =>
  Object.assign(html("div", className, ...children), { role: "group", ariaLabel: label });

/** Room for one card. It is drawn again only when the card changes. */
export class Slot {
  /** @type {Held} */
  card = undefined;

  /** @param {HTMLElement} node */
  constructor(node = html("div", "slot")) {
    this.node = node;
  }

  /** @param {Held} card */
  hold(card) {
    if (card === this.card) return;
    this.card = card;
    this.node.replaceChildren(...(card === undefined ? [] : [drawCard(card)]));
  }
}

/** A player's name and points, over a bar that is full at a winning score. */
export class Score {
  #name = html("bdi", "player-name");
  #points = html("b", "tally");
  node = group("scoreplate", "", this.#name, this.#points);

  /** @param {Player | undefined} player @param {number} points @param {boolean} isDeciding */
  update(player, points, isDeciding) {
    this.#name.textContent = player?.mine ? "You" : (player?.name ?? "Empty seat");
    this.#points.textContent = player ? String(points) : "";
    this.node.ariaLabel = player?.mine ? "Your points" : `Points of ${this.#name.textContent}`;
    this.node.style.setProperty("--share", String(Math.min(points / POINTS_TO_WIN, 1)));
    this.node.classList.toggle("deciding", isDeciding);
  }
}

/** A hand that is only looked at. */
export class Hand {
  slots = Array.from({ length: HAND_SIZE }, () => new Slot());
  node = group("held", "", ...this.slots.map((slot) => slot.node));

  /** @param {Player | undefined} player @param {Held[]} cards */
  update(player, cards) {
    this.node.ariaLabel = player?.mine ? "Your hand" : `Hand of ${player?.name ?? "nobody"}`;
    for (const [place, slot] of this.slots.entries()) slot.hold(cards[place]);
  }
}

/** The player's own hand. Its buttons last from turn to turn, so the keyboard keeps its place. */
export class OwnHand {
  /** @param {(card: string) => void} play */
  constructor(play) {
    this.slots = Array.from({ length: HAND_SIZE }, (_, place) => {
      const slot = new Slot(html("button", "slot"));
      slot.node.setAttribute("aria-keyshortcuts", String(place + 1));
      slot.node.addEventListener("click", () => slot.card && play(slot.card));
      return slot;
    });
    this.node = group("held", "Your hand", ...this.slots.map((slot) => slot.node));
  }

  /** @param {Held[]} cards @param {string} trumps @param {boolean} mayPlay @param {string | null} advice */
  update(cards, trumps, mayPlay, advice) {
    for (const [place, slot] of this.slots.entries()) {
      const card = cards[place];
      const marks = { trump: card?.[1] === trumps, advised: card === advice };
      slot.hold(card);
      const notes = Object.entries(marks).flatMap(([mark, applies]) =>
        slot.node.classList.toggle(mark, applies) ? [mark] : [],
      );
      // A button takes its name from its card's picture.
      if (card) slot.node.children[0].ariaLabel = [cardLabel(card), ...notes].join(", ");
      slot.node.ariaLabel = card ? null : "No card";
      slot.node.setAttribute("aria-disabled", String(!card || !mayPlay));
    }
  }
}

/** The stock, lying across the turned card. The suit of trumps stays when both are gone. */
export class Stock {
  turned = new Slot(html("div", "slot turned"));
  pile = new Slot(html("div", "slot stock-pile"));
  #emblem = html("div", "trumps");
  #suit = html("b", "");
  #count = html("span", "");
  node = group(
    "stock",
    "Stock",
    html("div", "stock-cards", this.#emblem, this.turned.node, this.pile.node),
    html("p", "caption", this.#suit, this.#count),
  );

  /** @param {Position} position */
  update({ trump, cardsLeft }) {
    this.turned.hold(trump && cardsLeft ? trump : undefined);
    this.pile.hold(!trump || cardsLeft > 1 ? null : undefined);
    this.#emblem.replaceChildren(...(trump && !cardsLeft ? [drawSuit(trump[1])] : []));
    this.#suit.textContent = trump ? `Trumps: ${SUIT_NAMES[trump[1]]}` : "";
    this.#count.textContent = trump
      ? `${cardsLeft || "No"} card${cardsLeft === 1 ? "" : "s"} left`
      : "";
  }
}

/** A trick: the far player's card, the near player's, and who took them. */
export class TrickPlace {
  slots = [new Slot(), new Slot()];
  #outcome = html("span", "");

  /** @param {string} className @param {string} label @param {Node[]} heading */
  constructor(className, label, ...heading) {
    const cards = html("div", "trick-cards", ...this.slots.map((slot) => slot.node));
    this.node = group(className, label, cards, html("p", "caption", ...heading, this.#outcome));
  }

  /** @param {Trick | null} trick @param {(Player | undefined)[]} players the far one first */
  update(trick, players) {
    const winner = players.find((player) => player && player.seat === trick?.winner);
    for (const [side, slot] of this.slots.entries()) {
      slot.hold(trick?.plays.find(({ seat }) => seat === players[side]?.seat)?.card);
      slot.node.classList.toggle("takes", Boolean(winner) && winner === players[side]);
    }
    this.node.classList.toggle("taken", Boolean(winner));
    this.#outcome.textContent = trick && winner ? `${shortName(winner)} +${trick.points}` : "";
  }
}
