/**
 * The figures and the rows of a guest game's history.
 * @import { GameSummary, PastGameRound } from "#protocol"
 */
import { capitalized, guestBotTitle, spaced } from "../base-table/game-words.js";
import { counted } from "../game/words.js";
import { el } from "../ui/dom.js";
import { roundRow } from "./rounds-list.js";
import { tile } from "./summary.js";
import { signedAmount } from "./wording.js";

const FIGURE = new Intl.NumberFormat("en-US", { maximumFractionDigits: 1 });
const OUTCOMES = ["Lost", "Even", "Won"];

/** @param {GameSummary} summary */
export function gameTiles({ rounds, wins, draws, losses, net_cents, figures }) {
  const others = `${losses.toLocaleString("en-US")} lost, ${draws.toLocaleString("en-US")} even`;
  return el(
    "dl",
    { class: "history-tiles" },
    tile("Result", signedAmount(net_cents), "won or lost in all"),
    tile("Rounds", rounds.toLocaleString("en-US"), others),
    tile("Won", `${FIGURE.format((100 * wins) / rounds)}%`, counted(wins, "round")),
    ...Object.entries(figures).map(([name, mean]) =>
      tile(capitalized(spaced(name)), FIGURE.format(mean), "on average"),
    ),
  );
}

/** @param {PastGameRound} round @param {(roundId: number) => unknown} replay */
export function gameRow(round, replay) {
  const opponents = round.players
    .filter(({ seat }) => seat !== round.seat)
    .map(({ name, bot }) => el("bdi", {}, bot ? guestBotTitle(name) : name));
  const figures = Object.entries(round.figures).map(
    ([name, value]) => `${FIGURE.format(value)} ${spaced(name)}`,
  );
  const against = el("span", { class: "history-cards" });
  if (opponents.length) against.append(el("span", { class: "muted" }, "against"), ...opponents);
  const details = [against, el("span", { class: "history-flag" })];
  const outcome = OUTCOMES[Math.sign(round.net_cents) + 1];
  return roundRow(round, { stakes: "", details, results: [outcome, ...figures] }, replay);
}
