"""Seeded random hands with uneven stacks, played beside PokerKit, which is the referee."""

from random import Random

from pokerkit import Automation, HandHistory, Mode, NoLimitTexasHoldem

from charlie.games import CENTS, Move, Player
from charlie_holdem import DECK, Holdem

_BY_HAND = {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
AUTOMATIONS = tuple(set(Automation) - _BY_HAND)


def uneven_stacks(random, big_blind, step=1):
    """Many are short, and some have odd amounts, so that all-ins and side pots are common."""
    depths = random.choice([(2, 4, 8), (3, 10, 30), (1, 5, 20, 100), (100,)])
    return [
        random.randrange(unit, max(random.choice(depths) * big_blind, unit) + 1, unit)
        for unit in random.choices([step, step, 1], k=random.randint(2, 9))
    ]


def random_total(random, least, most, step=1):
    near_the_least = range(least, min(3 * least, most) + 1, step)
    return random.choice([least, least, most, random.choice(near_the_least)])


def play_beside_pokerkit(seed):
    """Play a hand at our table and at PokerKit's. Gives its moves, or raises where they differ."""
    random = Random(seed)
    big = random.choice([2, 2, 3, 5, 10])
    rules = {"big_blind": big, "small_blind": random.randint(1, big - 1)}
    rules["ante"] = random.choice([0, 0, 1, big])
    stacks, cards = uneven_stacks(random, big * CENTS, CENTS), random.sample(DECK, len(DECK))
    count, folds = len(stacks), random.choice([0.05, 0.3])
    match = Holdem.configure("holdem", rules, None).start(
        [Player(seat, cents) for seat, cents in enumerate(stacks)], cards
    )
    match.deal()
    blinds = (rules["small_blind"] * CENTS, big * CENTS)
    # Like our tables, PokerKit's tournaments offer no fold where a check is free.
    state = NoLimitTexasHoldem.create_state(
        AUTOMATIONS, True, rules["ante"] * CENTS, blinds, blinds[1], stacks, count,
        mode=Mode.TOURNAMENT,
    )  # fmt: skip
    for card in cards[: 2 * count]:
        state.deal_hole(card)
    board, moves = iter(cards[2 * count :]), []
    while state.status:
        if state.can_burn_card("??"):
            state.burn_card("??")
            state.deal_board("".join(next(board) for _ in range(state.board_dealing_count)))
            continue
        assert match.result is None, (seed, moves)
        decision = match.decision
        assert _ours(decision) == _theirs(state), (seed, moves, decision)
        move = _random_move(random, decision, folds)
        moves.append(move)
        match.apply(decision.seat, move)
        if move.action == "raise":
            state.complete_bet_or_raise_to(move.cents)
        else:
            state.fold() if move.action == "fold" else state.check_or_call()
    assert list(match.result.net_cents.values()) == list(state.payoffs), (seed, moves)
    return moves


def _ours(decision):
    raises = decision.amounts.get("raise")
    return decision.seat, decision.actions, raises and (raises.least_cents, raises.most_cents)


def _theirs(state):
    actions = ("fold",) * state.can_fold() + (
        "call" if state.checking_or_calling_amount else "check",
    )
    if (least := state.min_completion_betting_or_raising_to_amount) is None:
        return state.actor_index, actions, None
    # Our tables raise in whole chips, or all in.
    most = state.max_completion_betting_or_raising_to_amount
    return state.actor_index, (*actions, "raise"), (min(-(-least // CENTS) * CENTS, most), most)


def _random_move(random, decision, folds):
    if (raises := decision.amounts.get("raise")) and random.random() < 0.3:
        return Move("raise", random_total(random, raises.least_cents, raises.most_cents, CENTS))
    if "fold" in decision.actions:
        return Move("fold" if random.random() < folds else "call")
    return Move("check")


def pokerkits_hand(seed):
    """A random hand as PokerKit writes it, with straddles and either kind of ante."""
    random = Random(seed)
    stacks = uneven_stacks(random, 10)
    count = len(stacks)
    antes = random.choice([0, 3, {1: 10}, [random.randint(0, 5) for _ in stacks]])
    blinds = random.choice([(5, 10), (10, 10), (5, 10, 20), (5, 10, 20, 40), (5, 10, 0, -10)])[
        :count
    ]
    # PokerKit burns chips if it must trim antes that are all different.
    trims = random.random() < 0.5 and not isinstance(antes, list)
    game = NoLimitTexasHoldem(AUTOMATIONS, trims, antes, blinds, 10)
    state, cards = game(stacks, count), random.sample(DECK, len(DECK))
    while state.status:
        if state.can_deal_hole(cards[-1]):
            state.deal_hole(cards.pop())
        elif state.can_burn_card("??"):
            state.burn_card("??")
            state.deal_board("".join(cards.pop() for _ in range(state.board_dealing_count)))
        elif state.can_complete_bet_or_raise_to() and random.random() < 0.3:
            least = state.min_completion_betting_or_raising_to_amount
            most = state.max_completion_betting_or_raising_to_amount
            state.complete_bet_or_raise_to(random_total(random, least, most))
        elif state.can_fold() and random.random() < 0.25:
            state.fold()
        else:
            state.check_or_call()
    return HandHistory.from_game_state(
        game, state, ante_trimming_status=trims, finishing_stacks=list(state.stacks)
    )
