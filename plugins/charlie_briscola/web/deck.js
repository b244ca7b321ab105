/** The cards' names and points. A card is a rank and a suit, such as `3d`. */

export const POINTS_TO_WIN = 61;
export const HAND_SIZE = 3;

/** @type {Record<string, string>} */
export const SUIT_NAMES = { b: "batons", c: "cups", d: "coins", s: "swords" };

/** @type {Record<string, string>} */
const RANK_NAMES = {
  A: "Ace",
  2: "Two",
  3: "Three",
  4: "Four",
  5: "Five",
  6: "Six",
  7: "Seven",
  J: "Jack",
  N: "Knight",
  K: "King",
};

/** @type {Record<string, number>} */
const POINTS = { A: 11, 3: 10, K: 4, N: 3, J: 2 };

/** @param {string} card */
export const pointsOf = ([rank]) => POINTS[rank] ?? 0;

/** @param {string} card */
export const cardName = ([rank, suit]) => `${RANK_NAMES[rank]} of ${SUIT_NAMES[suit]}`;

/** @param {number} points */
export const pointsInWords = (points) => `${points || "no"} points`;

/** What a screen reader says of a card. @param {string | null} card `null` is face down */
export const cardLabel = (card) =>
  card ? `${cardName(card)}, ${pointsInWords(pointsOf(card))}` : "Face-down card";
