/**
 * Briscola in words: the rules, and the log's lines.
 * @import { BriscolaEvent } from "./position.js"
 */
import { cardName, HAND_SIZE, pointsInWords, SUIT_NAMES } from "./deck.js";
import { Position } from "./position.js";

export const howToPlay = [
  "Take tricks to win their points. There are 120 in all: 61 wins the stake, and 60 is a draw.",
  "An ace is worth 11, a three 10, a king (K) 4, a knight (N) 3 and a jack (J) 2. That is also their order of strength. Then come 7, 6, 5, 4 and 2, which are worth nothing.",
  "The card under the stock shows the suit of trumps. It is the last to be drawn.",
  "Each player plays one card. Any card will do: you need not follow suit.",
  "The stronger trump takes the trick. With no trump, the stronger card of the suit led takes it.",
  "The winner draws first, and leads to the next trick.",
  "Tap a card to play it, or press 1, 2 or 3. H asks for a hint, at a table that gives them.",
];

/** The most letters of a name that fit under a trick on a phone. */
const SHORT_NAME = 10;

/** @param {{name: string, mine: boolean}} who */
export function shortName({ name, mine }) {
  const letters = [...(mine ? "You" : name)];
  return letters.length > SHORT_NAME
    ? `${letters.slice(0, SHORT_NAME - 1).join("")}…`
    : letters.join("");
}

/** A player and what they do, as "You take" or "greedy takes". @param {{name: string, mine: boolean}} who @param {string} verb */
export const does = ({ name, mine }, verb) => (mine ? `You ${verb}` : `${name} ${verb}s`);

/**
 * The log's line for an event, "" for none, or `undefined` for the page's own.
 * @param {BriscolaEvent} event @param {{name: string, mine: boolean, log: BriscolaEvent[]}} about
 */
export function describe(event, about) {
  switch (event.type) {
    case "match_started":
      return `Game ${event.round}`;
    case "trump_turned":
      return `Trumps are ${SUIT_NAMES[event.card[1]]}: the ${cardName(event.card)} is turned up`;
    case "cards":
      return event.seat === null ? "" : handInWords(event.seat, event.cards, about);
    case "moved": {
      const follows = about.log.filter(({ type }) => type === "moved").length % 2;
      return `${does(about, follows ? "play" : "lead")} the ${cardName(event.action)}`;
    }
    case "trick_won": {
      const total = new Position([...about.log, event]).points[event.seat];
      const score = event.points ? `, making ${total}` : "";
      return `${does(about, "take")} the trick: ${pointsInWords(event.points)}${score}`;
    }
    default:
      return undefined;
  }
}

/** @param {number} seat @param {(string | null)[]} cards @param {{name: string, mine: boolean, log: BriscolaEvent[]}} about */
function handInWords(seat, cards, about) {
  // A hand that is not full has only lost the card that was just played.
  if (cards.length < HAND_SIZE) return "";
  const names = cards.filter((card) => card !== null).map((card) => `the ${cardName(card)}`);
  const { trump, cardsLeft, hands } = new Position(about.log);
  if (trump && cardsLeft === 1)
    return `${does(about, "draw")} the last card, the ${cardName(trump)}`;
  if (!names.length) return "";
  if (hands[seat].length) return `${does(about, "draw")} ${names.at(-1)}`;
  return `${does(about, "hold")} ${new Intl.ListFormat("en-GB").format(names)}`;
}
