/**
 * Builds a blackjack table from its events, as `charlie.blackjack.game.view` does.
 * @import { HandView, TableEvent, TableView } from "#protocol"
 */
import { ownerOf, seatAt, tableHandlers } from "./table-reducer.js";

export const CENTS = 100;

/** @param {number} hand_id @returns {HandView} */
const newHand = (hand_id, stake_cents = 0) => ({
  hand_id,
  stake_cents,
  cards: [],
  from_split: false,
  doubled: false,
  outcome: null,
  net_cents: null,
});

const noStakes = () => ({
  bet: 0,
  side_bets: {},
  hands: [],
  insurance_cents: 0,
  insurance_net_cents: null,
});

/** @param {TableView} view */
const allHands = (view) => [
  ...(view.dealer ? [view.dealer] : []),
  ...view.seats.flatMap((seat) => seat.hands),
];

/** @param {TableView} view @param {number} handId */
export function handWithId(view, handId) {
  const hand = allHands(view).find((each) => each.hand_id === handId);
  if (!hand) throw new Error(`there is no hand ${handId}`);
  return hand;
}

/** A further box's results go to its owner. @param {TableView} view @param {number} place @param {number} cents */
function pay(view, place, cents) {
  seatAt(view, ownerOf(view, place)).balance_cents += cents;
}

/** @type {{[E in TableEvent as E["type"]]: (view: TableView, event: E) => void}} */
const HANDLERS = {
  ...tableHandlers(noStakes, () => ({ dealer: null })),
  shuffled(view, event) {
    if (!event.discards_only) view.composition = event.composition;
    view.cards_in_shoe = event.cards;
    view.cards_dealt = 0;
    view.commitment = event.commitment;
    const onFelt = event.discards_only ? allHands(view) : [];
    view.seen = onFelt.flatMap((hand) => hand.cards).filter((card) => card !== null);
  },
  shoe_revealed() {},
  bet_placed(view, event) {
    const seat = seatAt(view, event.seat);
    seat.bet = event.chips;
    seat.side_bets = Object.fromEntries(
      Object.entries(event.side_bets).map(([name, chips]) => [
        name,
        { chips, line: null, net_cents: null },
      ]),
    );
  },
  round_started(view, event) {
    view.phase = "playing";
    view.round = event.round;
    view.dealer = newHand(event.dealer_hand_id);
    for (const first of event.hands) {
      const seat = seatAt(view, first.seat);
      seat.hands = [newHand(first.hand_id, seat.bet * CENTS)];
    }
  },
  card_dealt(view, event) {
    handWithId(view, event.hand_id).cards.push(event.card);
    view.cards_in_shoe = Math.max(view.cards_in_shoe - 1, 0);
    view.cards_dealt += 1;
    if (event.card) view.seen.push(event.card);
  },
  turn(view, { seat, hand_id, turn, actions, seconds_left }) {
    view.turn = { seat, hand_id, turn, actions, seconds_left };
  },
  played(view, event) {
    view.turn = null;
    if (event.action === "double") {
      const hand = handWithId(view, event.hand_id);
      hand.doubled = true;
      hand.stake_cents *= 2;
    } else if (event.action === "insure") {
      const seat = seatAt(view, event.seat);
      seat.insurance_cents = (seat.bet * CENTS) / 2;
    }
  },
  hand_split(view, event) {
    const { hands } = seatAt(view, event.seat);
    const old = handWithId(view, event.hand_id);
    const added = newHand(event.new_hand_id, old.stake_cents);
    added.cards = old.cards.splice(-1);
    old.from_split = added.from_split = true;
    hands.splice(hands.indexOf(old) + 1, 0, added);
  },
  hand_closed(view, event) {
    handWithId(view, event.hand_id).outcome = event.outcome;
  },
  hole_revealed(view, event) {
    handWithId(view, event.hand_id).cards[1] = event.card;
    view.seen.push(event.card);
  },
  hand_settled(view, { seat, hand_id, outcome, net_cents }) {
    Object.assign(handWithId(view, hand_id), { outcome, net_cents });
    pay(view, seat, net_cents);
  },
  insurance_settled(view, event) {
    const seat = seatAt(view, event.seat);
    seat.insurance_net_cents = event.net_cents;
    pay(view, event.seat, event.net_cents);
  },
  side_bet_settled(view, { seat: number, name, line, net_cents }) {
    const seat = seatAt(view, number);
    Object.assign(seat.side_bets[name], { line, net_cents });
    pay(view, number, net_cents);
  },
};

/** Changes `view` in place. Unknown events are ignored. @param {TableView} view @param {TableEvent} event */
export function applyEvent(view, event) {
  HANDLERS[event.type]?.(view, /** @type {never} */ (event));
}
