"""The event engine with a Python bot, beside PyPI's blackjack21 playing the same chart."""

import subprocess
import sys
from pathlib import Path

import charlie
from charlie.blackjack.strategy.chart import CODES
from charlie_plugins.bots import Basic

from .harness import Figure, cpu_seconds, report

PEER = "blackjack21==5.0.0"
PEER_FOLDER = Path(__file__).parents[2] / "build" / "peers" / "blackjack21"
ROUNDS, REPEATS = 25_000, 20
RULES = charlie.Rules()
CHART = Basic().chart_for(RULES)


class ChartBot(charlie.Bot):
    def play(self, turn):
        return CHART.action(turn.hand, turn.upcard, turn.actions)


def import_peer():
    if not (PEER_FOLDER / "blackjack21").is_dir():
        install = ["pip", "install", "--quiet", "--no-deps", "--target", PEER_FOLDER, PEER]
        subprocess.run([sys.executable, "-m", *install], check=True)
    sys.path.append(str(PEER_FOLDER))
    import blackjack21

    return blackjack21


def play_charlie():
    charlie.simulate(ChartBot, ROUNDS, rules=RULES, seed=1, engine="events", workers=1)


def play_peer(peer):
    """The leanest driver that we could write: it asks for no list of actions and sums nothing."""
    deck = peer.Deck(peer.DEFAULT_SUITS, count=RULES.decks)
    reset = peer.shoe_reset_hook(deck, RULES.penetration)
    table = peer.Table([("bot", 5)], deck, on_round_reset=reset)
    calls = {"hit": table.hit, "stand": table.stand}
    first_calls = calls | {"double": table.double_down, "split": table.split}

    def as_calls(rows, offered):
        return {
            key: [next(offered[a] for a in CODES[code] if a in offered) for code in row]
            for key, row in rows.items()
        }

    first = [as_calls(rows, first_calls) for rows in (CHART.hard, CHART.soft)]
    later = [as_calls(rows, calls) for rows in (CHART.hard, CHART.soft)]
    pairs = as_calls({v if v > 1 else 11: row for v, row in CHART.pairs.items()}, first_calls)
    for _ in range(ROUNDS):
        table.start_game()
        column = table.dealer.hand[0].value - 2
        while (hand := table.current_hand) is not None:
            values = [card.value for card in hand]
            if len(values) == 2 and values[0] == values[1]:
                pairs[values[0]][column]()
                continue
            total, aces = sum(values), values.count(11)
            while total > 21:
                total, aces = total - 10, aces - 1
            (first if len(values) == 2 else later)[aces > 0][total][column]()


def main():
    peer = import_peer()
    play_charlie()
    # Short turns and total times, so that a machine whose speed drifts treats both alike.
    times = [(cpu_seconds(play_charlie), cpu_seconds(play_peer, peer)) for _ in range(REPEATS)]
    ours, theirs = (ROUNDS * REPEATS / sum(seconds) for seconds in zip(*times, strict=True))
    return report(
        [
            Figure("Event engine, a Python bot", ours, "rounds/CPU s"),
            Figure("blackjack21, the same chart", theirs, "rounds/CPU s"),
            Figure("Event engine over blackjack21", ours / theirs, "times", at_least=1),
        ]
    )


if __name__ == "__main__":
    sys.exit(main())
