/**
 * The watch page's two charts.
 * @import { TournamentStatus } from "#protocol"
 */
import { CENTS } from "../game/reducer.js";
import { formatChips, formatNet } from "../game/words.js";
import { gridLevels } from "../history/bankroll-graph.js";
import { drawPlot } from "./plot.js";
import { grouped, tally } from "./words.js";

/** An axis with round marks that takes in all these amounts. @param {number[]} cents @param {(cents: number) => string} text */
function moneyAxis(cents, text) {
  const levels = gridLevels(Math.min(...cents), Math.max(...cents));
  return { from: levels[0], to: levels[levels.length - 1], levels, text };
}

/** Each entrant's chips, round by round. @param {TournamentStatus} status */
export function drawRace({ standings, rounds, chips, min_bet }) {
  const series = standings
    .filter((standing) => standing.rounds)
    .map((standing) => ({ standing, points: /** @type {number[][]} */ (standing.race) }));
  const amounts = series.flatMap(({ points }) => points.map(([, cents]) => cents));
  const room = [chips - min_bet, chips + min_bet].map((each) => each * CENTS);
  const levels = [...new Set([0, Math.floor(rounds / 2), rounds])];
  return drawPlot({
    series,
    across: { from: 0, to: rounds, levels, text: grouped },
    up: moneyAxis([...room, ...amounts], formatChips),
    baseline: chips * CENTS,
    description: `The chips of ${tally(series.length, "entrant")} over ${tally(rounds, "round")}`,
  });
}

/** One very costly entry would push all others into a corner of an even scale. @param {number} cents */
const logarithmic = (cents) => -Math.log10(1 + Math.abs(cents) / CENTS);

/** An axis up to perfect play, marked at powers of ten. @param {number} worstCents */
function skillAxis(worstCents) {
  const decades = Math.max(Math.ceil(-logarithmic(worstCents)), 1);
  // A narrow plot has room for few marks.
  const powers = [...new Set([Math.ceil(decades / 2), decades])];
  const marks = [0, ...powers.map((power) => -(10 ** power) * CENTS)];
  const texts = new Map(marks.map((cents) => [logarithmic(cents), formatNet(cents)]));
  const levels = [...texts.keys()];
  /** @param {number} level */
  const text = (level) => texts.get(level) ?? "";
  return { from: Math.min(...levels), to: 0, levels, text };
}

/** A dot for each entrant, with skill across and luck up. @param {TournamentStatus} status */
export function drawSkillAndLuck({ standings }) {
  const series = standings.flatMap((standing) => {
    const { skill_cents: skill, luck_cents: luck } = standing;
    if (skill === null || luck === null) return [];
    return [{ standing, points: [[logarithmic(skill), luck]] }];
  });
  return drawPlot({
    series,
    across: skillAxis(Math.min(...standings.map((each) => each.skill_cents ?? 0))),
    up: moneyAxis([0, ...standings.map((each) => each.luck_cents ?? 0)], formatNet),
    baseline: 0,
    description: `The skill and luck of ${tally(series.length, "entrant")}, as in the standings`,
  });
}
