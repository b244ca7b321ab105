/** @import { PastRound } from "#protocol" */
import { cardName, counted, formatNet, OUTCOME_NAMES } from "../game/words.js";
import { button, el } from "../ui/dom.js";
import { sideBetTitle, signedAmount, stakesText } from "./wording.js";

/** @type {Record<string, string>} */
const SUITS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const WHEN = new Intl.DateTimeFormat("en-US", { dateStyle: "medium", timeStyle: "short" });

/** @param {string[]} cards */
const smallHand = (cards) =>
  el(
    "span",
    { class: "history-hand", role: "img", "aria-label": cards.map(cardName).join(", ") },
    ...cards.map(([rank, suit]) =>
      el("span", { class: `suit-${suit}` }, `${rank === "T" ? "10" : rank}${SUITS[suit]}\ufe0e`),
    ),
  );

/** The hands' outcomes or each box's result, and then whatever else the result holds. @param {PastRound} round */
const resultParts = ({ boxes, outcomes, insurance_net_cents, side_bets }) => [
  ...(boxes.length > 1
    ? boxes.map((box, index) => `Box ${index + 1}:\u00a0${formatNet(box.net_cents)}`)
    : [outcomes.map((each) => OUTCOME_NAMES[each]).join(", ")]),
  ...(insurance_net_cents ? [`Insurance ${formatNet(insurance_net_cents)}`] : []),
  ...side_bets.map(({ name, net_cents }) => `${sideBetTitle(name)} ${formatNet(net_cents)}`),
];

/** @param {PastRound} round */
function flag({ verdicts }) {
  const mistakes = verdicts.filter((verdict) => !verdict.right).length;
  const byCount = verdicts.filter((verdict) => verdict.count_play).length;
  if (mistakes) return el("span", { class: "history-flag" }, `✗ ${counted(mistakes, "mistake")}`);
  const praise = byCount ? `✓ ${counted(byCount, "count play")}` : "";
  return el("span", { class: "history-flag right" }, praise);
}

/** @param {PastRound} round @param {(roundId: number) => unknown} replay */
export function blackjackRow(round, replay) {
  const cards = el(
    "span",
    { class: "history-cards" },
    ...round.hands.map(smallHand),
    el("span", { class: "muted" }, "against"),
    smallHand(round.dealer),
  );
  const [stakes, results] = [`bet ${stakesText(round)}`, resultParts(round)];
  return roundRow(round, { stakes, details: [cards, flag(round)], results }, replay);
}

/**
 * The row of a round of any game.
 * @param {Pick<PastRound, "id" | "played_at" | "table" | "net_cents">} round
 * @param {{stakes: string, details: Node[], results: string[]}} parts
 * @param {(roundId: number) => unknown} replay
 */
export function roundRow(round, { stakes, details, results }, replay) {
  const when = WHEN.format(round.played_at);
  return el(
    "li",
    {},
    el(
      "span",
      { class: "history-where" },
      el("bdi", {}, round.table),
      el("small", { class: "muted" }, stakes ? `${when} · ${stakes}` : when),
    ),
    ...details,
    el(
      "span",
      { class: "history-net" },
      signedAmount(round.net_cents),
      ...results.map((part) => el("small", { class: "muted" }, part)),
    ),
    button("Replay", () => replay(round.id), {
      class: "quiet",
      "aria-label": `Replay round ${round.id}, ${when}`,
    }),
  );
}

/** @template Round @typedef {{rounds: Round[], next: number | null}} Page */

/**
 * @template Round
 * @param {Page<Round>} first
 * @param {(before: number) => Promise<Page<Round> | undefined>} older
 * @param {(round: Round) => HTMLElement} row
 */
export function roundsList(first, older, row) {
  const list = el("ol", { class: "history-rounds" });
  let next = first.next;
  const more = button("Older rounds", async () => {
    if (next === null || more.ariaBusy) return;
    more.ariaBusy = "true";
    const page = await older(next);
    more.ariaBusy = null;
    if (page) add(page)[0]?.querySelector("button")?.focus();
  });
  /** @param {Page<Round>} page */
  function add(page) {
    const rows = page.rounds.map(row);
    list.append(...rows);
    next = page.next;
    more.hidden = next === null;
    return rows;
  }
  add(first);
  return el("div", {}, list, el("div", { class: "row" }, more));
}
