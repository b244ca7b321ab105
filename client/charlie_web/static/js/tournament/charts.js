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

/** A dot for each entrant, with skill across and luck up. @param {TournamentStatus} status */
export function drawSkillAndLuck({ standings }) {
  const series = standings.flatMap((standing) => {
    const { skill_cents: skill, luck_cents: luck } = standing;
    return skill === null || luck === null ? [] : [{ standing, points: [[skill, luck]] }];
  });
  /** @param {number} index */
  const values = (index) => [0, ...series.map(({ points }) => points[0][index])];
  const across = moneyAxis([-CENTS, ...values(0)], formatNet);
  // A narrow plot has room for three marks, and 0 must be one of them.
  const step = across.levels[1] - across.levels[0];
  if (across.levels.length > 3) across.levels = across.levels.filter((at) => at % (2 * step) === 0);
  return drawPlot({
    series,
    across,
    up: moneyAxis(values(1), formatNet),
    baseline: 0,
    description: `The skill and luck of ${tally(series.length, "entrant")}, as in the standings`,
  });
}
