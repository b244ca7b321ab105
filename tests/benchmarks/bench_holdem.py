"""Hold'em beside PokerKit: six random players' hands a second, and agreement on random hands."""

import sys
from concurrent.futures import ProcessPoolExecutor
from random import Random

from pokerkit import Automation, NoLimitTexasHoldem

from charlie.headless.python_table import configured_game
from charlie.headless.simulation import simulate_game
from charlie.plugin.registry import Registry
from tests.benchmarks.harness import Figure, cpu_seconds, report
from tests.holdem.referee import play_beside_pokerkit

TURNS, OUR_HANDS, THEIR_HANDS = 10, 3000, 100
REFEREED_HANDS = 100_000


def pokerkit_hands(count, random):
    """Each player picks as the bot `random` does: any action, and any legal raise."""
    for _ in range(count):
        state = NoLimitTexasHoldem.create_state(tuple(Automation), True, 0, (1, 2), 2, 200, 6)
        while state.status:
            least = state.min_completion_betting_or_raising_to_amount
            action = random.choice(
                ["call"]
                + ["fold"] * bool(state.checking_or_calling_amount)
                + ["raise"] * bool(least)
            )
            if action == "raise":
                most = state.max_completion_betting_or_raising_to_amount
                state.complete_bet_or_raise_to(random.randint(least, most))
            else:
                state.fold() if action == "fold" else state.check_or_call()


def speeds():
    """The two take turns, so that a drift in the machine's speed meets both."""
    registry, ours, theirs = Registry.discover(), 0, 0
    game = configured_game("holdem", None, registry)
    for seed in range(TURNS):
        ours += cpu_seconds(simulate_game, game, ["random"] * 6, OUR_HANDS, seed, registry)
        theirs += cpu_seconds(pokerkit_hands, THEIR_HANDS, Random(seed))
    ours, theirs = TURNS * OUR_HANDS / ours, TURNS * THEIR_HANDS / theirs
    yield Figure("Charlie, six random players", ours, "hands/s")
    yield Figure("PokerKit, the same", theirs, "hands/s")
    yield Figure("Ratio", ours / theirs, "times", at_least=30)


def differs(seed):
    try:
        play_beside_pokerkit(seed)
    except AssertionError as error:
        print(f"Seed {seed}: {error}", file=sys.stderr)
        return True
    return False


def agreement():
    with ProcessPoolExecutor() as pool:
        found = sum(pool.map(differs, range(REFEREED_HANDS), chunksize=500))
    yield Figure(
        f"Of {REFEREED_HANDS:,} random hands, unlike PokerKit's", found, "hands", at_most=0
    )


if __name__ == "__main__":
    sys.exit(report([*speeds(), *agreement()]))
