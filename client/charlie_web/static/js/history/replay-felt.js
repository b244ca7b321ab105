/** @import { HandView, SeatView, TableView } from "#protocol" */
import { formatNet, OUTCOME_NAMES, totalName } from "../game/words.js";
import { drawCard } from "../ui/card.js";
import { el } from "../ui/dom.js";

/** @param {string} label @param {number | null} cents */
const withResult = (label, cents) => (cents ? `${label} ${formatNet(cents)}` : label);

/** @param {HandView} hand @param {number | undefined} activeId */
function drawHand({ hand_id, cards, outcome, doubled, net_cents }, activeId) {
  const state = outcome ? OUTCOME_NAMES[outcome] : doubled ? "Doubled" : "";
  const label = [totalName(cards), withResult(state, net_cents)].filter(Boolean).join(" · ");
  return el(
    "div",
    { class: "replay-hand", "aria-current": hand_id === activeId && "true" },
    el("div", { class: "replay-cards" }, ...cards.map((card) => drawCard(card))),
    el("span", { class: "replay-total" }, label),
  );
}

/** @param {SeatView} seat */
function stakesOf({ name, bet, side_bets, insurance_cents, insurance_net_cents }) {
  const stakes = Object.entries(side_bets).map(([title, { chips, line, net_cents }]) =>
    withResult(
      net_cents ? `${title}${line ? `: ${line}` : ""}` : `${chips} on ${title}`,
      net_cents,
    ),
  );
  if (insurance_cents) stakes.push(withResult("insurance", insurance_net_cents));
  return [name, `bet ${bet}`, ...stakes].join(" · ");
}

/** A still picture of the table. @param {TableView} view @param {number} ownSeat @param {number} [activeId] */
export function drawTable(view, ownSeat, activeId) {
  /** @param {string} name @param {string} caption @param {HandView[]} hands */
  const place = (name, caption, hands) =>
    el(
      "div",
      { class: "replay-place", role: "group", "aria-label": name },
      el("span", {}, caption),
      el("div", { class: "replay-hands" }, ...hands.map((hand) => drawHand(hand, activeId))),
    );
  const others = view.seats
    .filter(({ seat }) => seat !== ownSeat)
    .map(({ name, hands }) => place(name, name, hands));
  return [
    place("Dealer", "Dealer", view.dealer ? [view.dealer] : []),
    el("div", { class: "replay-others" }, ...others),
    ...view.seats
      .filter(({ seat }) => seat === ownSeat)
      .map((seat) => place("Your seat", stakesOf(seat), seat.hands)),
  ];
}
