/** The best five cards of a hand, its name, and its equity. A test holds these to the house's own. */

export const RANKS = "23456789TJQKA";
export const DECK = [...RANKS].flatMap((rank) => [..."cdhs"].map((suit) => rank + suit));
export const RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace".split(
  " ",
);

const ACE = 12;
const FIVE = 3;
const [STRAIGHT, FLUSH, STRAIGHT_FLUSH] = [4, 5, 8];
/** A hand's kind, by the sizes of its two largest groups of one rank. @type {Record<string, number>} */
const KINDS = { 11: 0, 2: 1, 21: 1, 22: 2, 31: 3, 32: 6, 41: 7 };

/** `strength` orders hands, and `ranks` are those of `five`, most telling first. @typedef {{kind: number, ranks: number[], five: string[], strength: number}} Ranked */

/** @param {string} card */
const rankOf = (card) => RANKS.indexOf(card[0]);

/** @param {number} kind @param {string[]} five @returns {Ranked} */
function ranked(kind, five) {
  const ranks = five.map(rankOf);
  return { kind, ranks, five, strength: ranks.reduce((sum, rank) => sum * 13 + rank, kind) };
}

/** The highest five in a row, or null. @param {string[]} cards from the highest */
function straightIn(cards) {
  const run = cards.filter((card, index) => card[0] !== cards[index - 1]?.[0]);
  if (rankOf(run[0]) === ACE) run.push(run[0]);
  for (let top = 0; top + 4 < run.length; top++) {
    const [high, low] = [rankOf(run[top]), rankOf(run[top + 4])];
    // The ace at the end stands below the two.
    if (low === ACE ? high === FIVE : high - low === 4) return run.slice(top, top + 5);
  }
  return null;
}

/** The best hand in two cards, or in five to seven. @param {string[]} cards */
export function bestHand(cards) {
  const sorted = cards.toSorted((a, b) => rankOf(b) - rankOf(a));
  // Seven cards with a flush or a straight have too few left for a full house.
  for (const suit of "cdhs") {
    const suited = sorted.filter((card) => card[1] === suit);
    if (suited.length < 5) continue;
    const run = straightIn(suited);
    return run ? ranked(STRAIGHT_FLUSH, run) : ranked(FLUSH, suited.slice(0, 5));
  }
  const run = straightIn(sorted);
  if (run) return ranked(STRAIGHT, run);
  const groups = [...new Set(sorted.map((card) => card[0]))]
    .map((rank) => sorted.filter((card) => card[0] === rank))
    .sort((a, b) => b.length - a.length);
  const [first, second = []] = groups;
  const made = first.length < 4 && second.length > 1 ? [...first, ...second.slice(0, 2)] : first;
  const five = [...made, ...sorted.filter((card) => !made.includes(card))].slice(0, 5);
  const nextSize = Math.min(second.length, 2, 5 - first.length) || "";
  return ranked(KINDS[`${first.length}${nextSize}`], five);
}

/** The hand in words, as "a pair of queens". @param {string[]} cards */
export function handName(cards) {
  const { kind, ranks } = bestHand(cards);
  const [top, next] = [...new Set(ranks)].map((rank) => RANK_NAMES[rank]);
  const [tops, nexts] = [top, next].map((name) => (name === "six" ? "sixes" : `${name}s`));
  return [
    `${top} high`,
    `a pair of ${tops}`,
    `two pair, ${tops} and ${nexts}`,
    `three ${tops}`,
    `a straight, ${top} high`,
    `a flush, ${top} high`,
    `a full house, ${tops} full of ${nexts}`,
    `four ${tops}`,
    top === "ace" ? "a royal flush" : `a straight flush, ${top} high`,
  ][kind];
}

/**
 * The share of the pot that two cards win against random hands, by sampling.
 * @param {string[]} hole @param {string[]} board @param {number} opponents @param {number} samples
 */
export function equity(hole, board, opponents, samples) {
  const rest = DECK.filter((card) => !hole.includes(card) && !board.includes(card));
  let total = 0;
  for (let sample = 0; sample < samples; sample++) {
    let dealt = 0;
    const deal = () => {
      const at = dealt + Math.floor(Math.random() * (rest.length - dealt));
      [rest[dealt], rest[at]] = [rest[at], rest[dealt]];
      return rest[dealt++];
    };
    const shared = [0, 1, 2, 3, 4].map((index) => board[index] ?? deal());
    const own = bestHand([...hole, ...shared]).strength;
    let sharing = 1;
    for (let rival = 0; rival < opponents && sharing; rival++) {
      const theirs = bestHand([deal(), deal(), ...shared]).strength;
      if (theirs >= own) sharing = theirs === own ? sharing + 1 : 0;
    }
    if (sharing) total += 1 / sharing;
  }
  return total / samples;
}
