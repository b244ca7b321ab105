/** @import { HandView, SeatView, TableView } from "#protocol" */
import { formatNet, OUTCOME_NAMES, totalName } from "../game/words.js";
import { drawCard } from "../ui/card.js";
import { el } from "../ui/dom.js";

/** @param {string} label @param {number | null} cents */
const withResult = (label, cents) => (cents ? `${label} ${formatNet(cents)}` : label);

/** @param {HandView} hand @param {number | undefined} activeId */
function drawHand({ hand_id, cards, outcome, doubled, net_cents }, activeId) {
  const state = outcome ? OUTCOME_NAMES[outcome] : doubled ? "Doubled" : "";
  // Where room is short, the style sheet drops the word and leaves the total and the money.
  const word = state && el("span", { class: "replay-word" }, el("span", {}, " · "), state);
  const net = net_cents ? el("span", { class: "replay-net" }, ` ${formatNet(net_cents)}`) : "";
  return el(
    "div",
    { class: "replay-hand", "aria-current": hand_id === activeId && "true" },
    el("div", { class: "replay-cards" }, ...cards.map((card) => drawCard(card))),
    el("span", { class: "replay-total" }, totalName(cards), word, net),
  );
}

/** @param {string} name @param {SeatView} seat */
function stakesOf(name, { bet, side_bets, insurance_cents, insurance_net_cents }) {
  const stakes = Object.entries(side_bets).map(([title, { chips, line, net_cents }]) =>
    withResult(
      net_cents ? `${title}${line ? `: ${line}` : ""}` : `${chips} on ${title}`,
      net_cents,
    ),
  );
  if (insurance_cents) stakes.push(withResult("insurance", insurance_net_cents));
  return [name, `bet ${bet}`, ...stakes].join(" · ");
}

/** A still picture of the table. @param {TableView} view @param {number[]} ownSeats @param {number} [activeId] */
export function drawTable(view, ownSeats, activeId) {
  /** @param {string} name @param {string} caption @param {HandView[]} hands */
  const place = (name, caption, hands) =>
    el(
      "div",
      { class: "replay-place", role: "group", "aria-label": name },
      el("span", {}, caption),
      el("div", { class: "replay-hands" }, ...hands.map((hand) => drawHand(hand, activeId))),
    );
  const others = view.seats
    .filter(({ seat }) => !ownSeats.includes(seat))
    .map(({ name, hands }) => place(name, name, hands));
  const own = view.seats.filter(({ seat }) => ownSeats.includes(seat));
  const boxes = own.map((seat, index) =>
    own.length > 1
      ? place(`Your box ${index + 1}`, stakesOf(`Box ${index + 1}`, seat), seat.hands)
      : place("Your seat", stakesOf(seat.name, seat), seat.hands),
  );
  const hands = own.flatMap((seat) => seat.hands).length;
  const crowding = hands > 4 ? "packed" : hands > 2 ? "crowded" : "";
  return [
    place("Dealer", "Dealer", view.dealer ? [view.dealer] : []),
    el("div", { class: "replay-others" }, ...others),
    el("div", { class: `replay-own ${crowding}` }, ...boxes),
  ];
}
