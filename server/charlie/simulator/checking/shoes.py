"""Checking a shoe: it deals the cards it was given, in an order that its random source decides."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from random import Random

from charlie.game.cards import DECK, Card
from charlie.game.round import Round
from charlie.game.stakes import Stake
from charlie.plugin.base import Shoe
from charlie.plugin.pack import Pack
from charlie.simulator.checking.cases import TABLES
from charlie.simulator.checking.probe import Probe

ROUNDS = 40
_SEATS = 4


def check_shoe(probe: Probe, make: Callable[[], Shoe | None], seed: int) -> None:
    """Deal at the probe's table twice, from the same seed."""
    first, second = _deal(probe, make(), seed), _deal(probe, make(), seed)
    if first and second and first != second:
        probe.announce("shuffle", "dealing twice from one seed", 5)
        probe.find("unrepeatable", "the cards differed; use only the `random` given to `shuffle`")


def _deal(probe: Probe, shoe: Shoe | None, seed: int) -> list[Card] | None:
    if shoe is None:
        return None
    pack, choices = Pack(shoe, TABLES[probe.table], Random(seed)), Random(seed)
    dealt: list[Card] = []
    for _ in range(ROUNDS):
        findings, probe.round = probe.findings, None
        probe.call("shuffle", "shuffling if it is due", pack.shuffle_if_due)
        if probe.findings > findings:
            return None
        probe.round = round_ = pack.new_round([Stake(seat, 5) for seat in range(_SEATS)])
        probe.call("draw", "dealing a round", partial(_play, round_, choices))
        if probe.findings > findings:
            return None
        pack.discard(round_)
        probe.send({"round": 1})
        dealt += round_.cards
        # Only one round is counted, as a shoe may put its cards back at any time.
        most = max(Counter(round_.cards).values(), default=0)
        if round_.voided and len(round_.cards) < len(DECK) // 2:
            probe.find("empty-shoe", "the round was void, because `draw` gave no card")
            return None
        if most > pack.rules.decks:
            probe.announce("draw", "dealing a round", 5)
            probe.find("extra-card", "one round held more of a card than the decks do")
    probe.round = None
    return dealt


def _play(round_: Round, choices: Random) -> None:
    round_.deal()
    while round_.turn:
        round_.play(choices.choice(round_.turn.actions))
