/**
 * A tournament in English.
 * @import { Rules, Standing, TournamentStatus, TournamentSummary } from "#protocol"
 */
import { capitalized, fieldsInWords } from "../base-table/game-words.js";
import { CENTS } from "../game/reducer.js";
import { formatChips, headlineRules, otherRules } from "../game/words.js";

/** @type {Record<TournamentSummary["state"], string>} */
export const STATE_NAMES = {
  waiting: "Not started",
  running: "In play",
  paused: "Paused",
  finished: "Finished",
};

const LOOK_AHEAD = "Everyone gets the same cards, so someone with a second entry could look ahead.";
const SEPARATE = "Everyone gets different cards, so nobody can look ahead.";

const ORDINALS = new Intl.PluralRules("en-US", { type: "ordinal" });
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd" };

/** @param {number} count */
export const grouped = (count) => count.toLocaleString("en-US");

/** @param {number} count @param {string} noun */
export const tally = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Such as "2nd of 30". @param {Standing} standing @param {TournamentStatus} status */
export const placeInWords = ({ rank }, { standings }) =>
  `${rank}${ENDINGS[ORDINALS.select(rank)] ?? "th"} of ${standings.length}`;

/** How far an entrant has got. @param {Standing} standing @param {TournamentStatus} status */
export function progressInWords(standing, { rounds, finished }) {
  if (standing.status === "playing" && !finished) {
    return `Round ${grouped(standing.rounds + 1)} of ${grouped(rounds)}`;
  }
  return `Played ${grouped(standing.rounds)} of ${grouped(rounds)}`;
}

/** @param {TournamentStatus} status */
export const cardsInWords = ({ separate_shoes }) => (separate_shoes ? SEPARATE : LOOK_AHEAD);

/** The game, its length, the chips and the limits. @param {TournamentStatus} status */
export function termsInWords({ game, table, rounds, chips, min_bet, max_bet }) {
  const [least, most] = [min_bet, max_bet].map(grouped);
  return [
    String(table.title ?? capitalized(game)),
    tally(rounds, "round"),
    `${formatChips(chips * CENTS)} chips each`,
    least === most ? `Stake ${least}` : `Bets ${least}–${most}`,
  ];
}

/** Blackjack's rules, or a guest game's settings and opponents. @param {TournamentStatus} status */
export function rulesInWords({ table, bots }) {
  const rules = /** @type {Rules | undefined} */ (table.rules);
  if (rules) return [...headlineRules(rules), ...otherRules(rules)];
  const opponents = bots.length ? [`Against ${bots.join(", ")}`] : [];
  return [...fieldsInWords(table.settings ?? {}).map(capitalized), ...opponents];
}

/** Who won, or "" if nobody played. @param {TournamentStatus} status */
export function winnersInWords({ standings }) {
  const winners = standings.filter((each) => each.rank === 1 && each.rounds);
  if (!winners.length) return "";
  const chips = `with ${formatChips(winners[0].chips_cents)} chips`;
  if (winners.length > 2) return `${winners.length} entrants share first place ${chips}`;
  const names = winners.map(({ name }) => `\u2068${name}\u2069`).join(" and ");
  return `${names} ${winners.length === 1 ? "wins" : "share first place"} ${chips}`;
}
