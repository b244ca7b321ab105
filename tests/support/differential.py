"""The kernel beside the round object, on identical cards, under random rules and playbooks."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from charlie import Card, Chart, Count, Playbook, PlaybookBot, Rules, Shoe
from charlie.blackjack.game.rules import CHOICES, HOLE_CARD_FOR
from charlie.blackjack.kernel.table import KernelTable
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.simulator.chunks import Chunk
from charlie.blackjack.simulator.engine import HeadlessTable
from charlie.blackjack.simulator.setup import RunPlugins, Setup

MIN_BET, MAX_BET = 3, 99
# Tables with the rules that no preset has.
LATER_RULES = [
    {"dealer_22": "push", "hole_card": "none", "surrender": "early-ten"},
    {
        "hole_card": "none",
        "surrender": "late",
        "dealer_blackjack_takes": "original",
        "charlie_cards": 5,
    },
]


class KernelsCards(Shoe):
    """Deals the kernel's cards, but shuffles and runs out by itself, and must hold each card."""

    def __init__(self, letters):
        self.letters = iter(letters)
        self.refills = 0

    def shuffle(self, cards, rules, random):
        self.held = Counter(card.value for card in cards)
        self.left = len(cards)
        self.behind_cut_card = self.left - rules.cut_card
        self.refills += self.left < rules.decks * 52

    def draw(self):
        if not self.left:
            return None
        card = Card(next(self.letters))
        assert self.held[card.value], "the kernel dealt a card that the shoe does not hold"
        self.held[card.value] -= 1
        self.left -= 1
        return card

    def wants_shuffle(self):
        return self.left <= self.behind_cut_card


class Follows(PlaybookBot):
    def __init__(self, playbook):
        super().__init__()
        self.given = playbook

    def playbook(self, rules, min_bet, max_bet):
        return self.given


@dataclass
class Compared:
    rounds: int
    voids: int
    refills: int


def random_rules(random):
    values = {key: random.choice(choices) for key, choices in CHOICES.items()}
    values["decks"] = random.choice([1, 1, 2, values["decks"]])
    values["penetration"] = random.choice([0, 0.3, 0.75, 0.95, 0.95])
    values["hole_card"] = HOLE_CARD_FOR.get(values["surrender"], values["hole_card"])
    for key in ("blackjack_pays", "charlie_pays"):
        values[key] = random.choice(["1:1", "6:5", "3:2", "7:3", "3:1"])
    return Rules(**values)


def random_chart(random):
    codes = ["H", "H", "H", "S", "S", "Dh", "Ds", "Rh", "Rs"]

    def rows(keys, extra=()):
        return {key: random.choices([*codes, *extra], k=10) for key in keys}

    by_cards = [("hard", random.randint(12, 20), n) for n in range(2, 8)] + [("soft", 19, 4)]
    pairs = rows(range(1, 11), ["P"] * 12 + ["Rp"])
    return Chart.of(rows(range(4, 22)), rows(range(12, 22)), pairs, rows(by_cards))


def random_playbook(random, rules, registry):
    name = random.choice(
        ["hi-lo:spread=12", "ko", "hi-lo:sit_out_below=-1", "b9", None, None, None]
    )
    if name:
        return registry.create_bot(name).playbook(rules, MIN_BET, MAX_BET)
    tags = [random.randint(-4, 4) / 2 for _ in range(10)]
    counts = random.sample(range(-6, 7), 3)
    return Playbook(
        chart=random_chart(random),
        count=Count(tags, random.randint(-4, 4) / 2, random.random() < 0.7),
        charts_from={count: random_chart(random) for count in counts[: random.randint(0, 3)]},
        ramp={
            count: random.choice([0, 3, 7, 7, 25, 99]) for count in counts[: random.randint(0, 3)]
        },
        insure_at=random.choice([None, -64, 1]),
    )


def compare(rules, playbooks, rounds, seed, registry):
    """Assert that every round's cents agree, and then every sum."""
    kernel = KernelTable(rules, playbooks, MIN_BET)
    trace = kernel.trace(rounds, seed)
    shoe = KernelsCards(trace.cards)
    setup = Setup(rules, [Follows(p) for p in playbooks], shoe, {}, [], MIN_BET, MAX_BET)
    table = HeadlessTable(setup, RunPlugins(registry), Chunk(seed, 0, rounds, 1, 0))
    for number, expected in enumerate(trace.nets.cumsum(axis=0).tolist()):
        table.play(1)
        assert [seat.net_cents for seat in table.seats] == expected, f"round {number}, {rules}"
    assert next(shoe.letters, None) is None
    tallies, voids = table.take_tallies()
    assert kernel.play(rounds, seed) == (tallies, voids)
    return Compared(rounds, voids, shoe.refills)


def compare_at_random(seed, rounds, registry=None):
    random, registry = Random(seed), registry or BlackjackRegistry.discover()
    rules = random_rules(random)
    seats = random.choice([1, 1, 1, 2, 3, 5, 7])
    playbooks = [random_playbook(random, rules, registry) for _ in range(seats)]
    return compare(rules, playbooks, rounds, seed, registry)


def compare_half_a_million(seeds):
    """Fifty seeds' tables. Two test files each call this, so that they can run side by side."""
    registry = BlackjackRegistry.discover()
    compared = [compare_at_random(seed, 10_000, registry) for seed in seeds]
    assert sum(each.rounds for each in compared) == 500_000
    assert sum(each.refills for each in compared) > 500
