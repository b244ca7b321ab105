"""A chart as genes: a column for each upcard, and in it a gene for each row."""

from collections import defaultdict
from functools import cache
from typing import Any

import numpy as np

from charlie.blackjack.game.actions import Action, silent_action
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.kernel.game import ACTIONS, Array, State, compile_rules
from charlie.blackjack.solver.hands import RANK_LETTERS
from charlie.blackjack.strategy.chart import CODES, UPCARDS, Chart

CODE_NAMES = tuple(CODES)

_RowKey = tuple[Any, ...]
_TOTALS = [("hard", total) for total in range(5, 21)] + [("soft", total) for total in range(13, 21)]
# Hard 4, soft 12 and a two-card soft 21 are not on a printed chart, and follow its usual filling.
_HIT_BELOW = 13


class Genome:
    """Genes are indices into `CODE_NAMES`, by upcard (an ace first), candidate and row."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        states = compile_rules(rules).states
        keys = [self._row_of(state) for state in states]
        offers: dict[_RowKey, set[Action]] = defaultdict(set)
        for key, state in zip(keys, states, strict=True):
            offers[key].update(state.offered)
        self.rows = [*_TOTALS, *sorted(k for k in offers if k[:1] == ("pair",) or len(k) == 3)]
        choices = [_alleles(key, offers[key]) for key in self.rows]
        self.allele_counts = np.array([len(codes) for codes in choices])
        self.alleles = np.array([np.resize(codes, len(CODES)) for codes in choices], np.uint8)
        self._row_by_state = np.array([self.rows.index(k) if k in self.rows else 0 for k in keys])
        self._action_by_code = np.array(
            [
                [
                    [
                        _action(state.offers[upcard], code if key in self.rows else _usual(state))
                        for code in CODES
                    ]
                    for key, state in zip(keys, states, strict=True)
                ]
                for upcard in range(10)
            ],
            np.uint8,
        )

    def random(self, random: np.random.Generator, population: int) -> Array:
        picks = random.integers(self.allele_counts, size=(10, population, len(self.rows)))
        return self.alleles[np.arange(len(self.rows)), picks]

    def altered(self, random: np.random.Generator, genes: Array) -> Array:
        """Every gene changed to another of its row's codes."""
        rows = np.arange(len(self.rows))
        place = (self.alleles == genes[..., None]).argmax(axis=-1)
        step = random.integers(1, self.allele_counts, size=genes.shape)
        changed: Array = self.alleles[rows, (place + step) % self.allele_counts]
        return changed

    def tidied(self, genes: Array) -> Array:
        """One candidate's genes, with hard 20 played as it is with three cards.

        Two cards make it only as a pair, so that gene's double, say, has never been tried.
        """
        if self._rules.max_hands == 1:
            return genes
        tried = ("hard", 20, 3) if self._rules.charlie_cards else ("hard", 20)
        codes = [CODE_NAMES[code][-1].upper() for code in genes[:, self.rows.index(tried)]]
        tidy = genes.copy()
        tidy[:, self.rows.index(("hard", 20))] = [CODE_NAMES.index(code) for code in codes]
        return tidy

    def holds(self, genes: Array, population: int) -> bool:
        shaped = genes.shape == (10, population, len(self.rows))
        return shaped and bool((self.alleles == genes[..., None]).any(axis=-1).all())

    def plays(self, upcard: int, column: Array) -> Array:
        """One upcard's genes as the kernel's action by state and candidate."""
        states = np.arange(len(self._row_by_state))[:, None]
        return np.ascontiguousarray(
            self._action_by_code[upcard, states, column.T[self._row_by_state]]
        )

    def chart(self, genes: Array) -> Chart:
        """The chart of one candidate's genes, by upcard and row."""
        in_chart_order = genes[[RANK_LETTERS.index(upcard) for upcard in UPCARDS]].T.tolist()
        tables: dict[str, dict[Any, list[str]]] = defaultdict(dict)
        for key, codes in zip(self.rows, in_chart_order, strict=True):
            table, name = ("by_cards", key) if len(key) == 3 else key
            tables[table][name] = [CODE_NAMES[code] for code in codes]
        return Chart.of(tables["hard"], tables["soft"], tables["pair"], tables["by_cards"])

    def _row_of(self, state: State) -> _RowKey:
        hand = state.hand
        if not state.offered:
            return ()
        if Action.SPLIT in state.offered:
            return ("pair", hand.cards[0].value)
        total = ("soft" if hand.soft else "hard", hand.total)
        return (*total, len(hand)) if self._rules.charlie_cards and len(hand) > 2 else total


def _alleles(key: _RowKey, offered: set[Action]) -> list[int]:
    """The codes that differ in effect. A pair is met with two cards, so it needs no fallback."""
    codes = ["H", "S", "P", "Dh", "Rh"] if key[0] == "pair" else ["H", "S", "Dh", "Ds", "Rh", "Rs"]
    useful = [code for code in codes if CODES[code][0] in offered or code in "HS"]
    return [CODE_NAMES.index(code) for code in useful]


def _usual(state: State) -> str:
    return "H" if state.hand.total < _HIT_BELOW else "S"


@cache
def _action(offered: tuple[Action, ...], code: str) -> int:
    legal = [action for action in CODES[code] if action in offered]
    return ACTIONS.index(legal[0] if legal else silent_action(offered))
