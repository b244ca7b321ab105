/** @import { PastRound, RoundsPage } from "#protocol" */
import { cardName, counted, OUTCOME_NAMES } from "../game/words.js";
import { button, el } from "../ui/dom.js";
import { signedAmount } from "./wording.js";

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

/** @param {PastRound} round @param {(roundId: number) => unknown} replay */
function row(round, replay) {
  const mistakes = round.verdicts.filter((verdict) => !verdict.right).length;
  const when = WHEN.format(round.played_at);
  return el(
    "li",
    {},
    el(
      "span",
      { class: "history-where" },
      el("bdi", {}, round.table),
      el("small", { class: "muted" }, `${when} · bet ${round.bet}`),
    ),
    el(
      "span",
      { class: "history-cards" },
      ...round.hands.map(smallHand),
      el("span", { class: "muted" }, "against"),
      smallHand(round.dealer),
    ),
    el("span", { class: "history-flag" }, mistakes ? `✗ ${counted(mistakes, "mistake")}` : ""),
    el(
      "span",
      { class: "history-net" },
      signedAmount(round.net_cents),
      el("small", { class: "muted" }, round.outcomes.map((each) => OUTCOME_NAMES[each]).join(", ")),
    ),
    button("Replay", () => replay(round.id), {
      class: "quiet",
      "aria-label": `Replay round ${round.id}, ${when}`,
    }),
  );
}

/**
 * @param {RoundsPage} first
 * @param {(before: number) => Promise<RoundsPage | undefined>} older
 * @param {(roundId: number) => unknown} replay
 */
export function roundsList(first, older, replay) {
  const list = el("ol", { class: "history-rounds" });
  let next = first.next;
  const more = button("Older rounds", async () => {
    if (next === null || more.ariaBusy) return;
    more.ariaBusy = "true";
    const page = await older(next);
    more.ariaBusy = null;
    if (page) add(page)[0]?.querySelector("button")?.focus();
  });
  /** @param {RoundsPage} page */
  function add(page) {
    const rows = page.rounds.map((round) => row(round, replay));
    list.append(...rows);
    next = page.next;
    more.hidden = next === null;
    return rows;
  }
  add(first);
  return el("div", {}, list, el("div", { class: "row" }, more));
}
