"""The arena of a guest game: every bot against every other, on the same deals from each side."""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import combinations
from random import Random
from typing import Any

from charlie.core.errors import CharlieError
from charlie.core.game import Game
from charlie.core.money import CENTS
from charlie.headless.entrants import Entrant
from charlie.headless.executors import Executor
from charlie.headless.moments import Z95, Moments
from charlie.headless.table import BotTable
from charlie.plugin.errors import PluginError, describe_fault
from charlie.plugin.maker import PluginMaker
from charlie.plugin.registry import Registry
from charlie.plugin.specs import Spec
from charlie.plugin.workers.supervisor import MOST_FAULTS, WorkerLimits

_CHECKED_DEALS = 200
_STATUSES = ("ranked", "unseated", "broken")


@dataclass(frozen=True, slots=True)
class _Pairing:
    game: Game
    entrants: tuple[Entrant, Entrant]
    deals: int
    seed: int
    limits: WorkerLimits

    @property
    def seats(self) -> int:
        """The two bots take every other seat, so each must have as many as the other."""
        return self.game.min_players + self.game.min_players % 2


@dataclass(slots=True)
class _Played:
    """The first bot's cents on each deal, over all its sides. The rest is for each of the two."""

    nets: list[int] = field(default_factory=list)
    faults: tuple[list[str], list[str]] = field(default_factory=lambda: ([], []))
    broken: list[bool] = field(default_factory=lambda: [False, False])


def run_game_arena(
    game: Game,
    entrants: Sequence[Entrant],
    rounds: int,
    seed: int,
    limits: WorkerLimits,
    executor: Executor,
    progress: Callable[[float], object] = lambda share: None,
) -> dict[str, Any]:
    """Standings and a cross table, in chips a round. Each pair plays about `rounds` rounds."""
    if len(entrants) < 2:
        raise CharlieError(f"bots face each other at {game.name}, so name at least two")
    started, places = time.perf_counter(), list(combinations(range(len(entrants)), 2))
    seats = _Pairing(game, (entrants[0], entrants[1]), 0, seed, limits).seats
    if seats > game.max_players:
        raise CharlieError(f"the arena needs an even number of seats, which {game.name} lacks")
    deals = math.ceil(rounds / seats)
    pairings = [_Pairing(game, (entrants[a], entrants[b]), deals, seed, limits) for a, b in places]
    results = {}
    for pair, played in zip(places, executor.map(_play, pairings), strict=True):
        results[pair] = played
        progress(len(results) / len(places))
    # A deal is played once from each seat, and a bot holds half of the seats.
    table = _CrossTable(entrants, results, seats * seats // 2)
    return {
        "version": 1,
        "game": game.name,
        "rules": game.describe()["settings"],
        "seed": seed,
        "rounds": deals * seats,
        "seconds": time.perf_counter() - started,
        "standings": table.standings(),
        "pairs": table.pairs(),
    }


def faults_of_bot(game: Game, spec: Spec, seed: int) -> list[str]:
    """What goes wrong when a bot plays against itself for a while, as it would in the arena."""
    entrant = Entrant(str(spec), spec)
    played = _play(_Pairing(game, (entrant, entrant), _CHECKED_DEALS, seed, WorkerLimits()))
    return list(dict.fromkeys([*played.faults[0], *played.faults[1]]))


def _play(pairing: _Pairing) -> _Played:
    played, cards, registry = _Played(), Random(), Registry.discover()
    table = pairing.game.open_table(PluginMaker(registry), cards)
    with ExitStack() as workers:
        bots = []
        for seat in range(pairing.seats):
            entrant, seed = pairing.entrants[seat % 2], f"{pairing.seed}/seat {seat}"
            maker = PluginMaker(registry, pairing.limits, on_output=lambda _: None, seed=seed)
            try:
                bots.append((entrant.label, maker.game_bot(pairing.game, entrant.spec)))
                workers.callback(bots[-1][1].close)
            except PluginError as error:
                played.faults[seat % 2].append(str(error))
                played.broken[seat % 2] = True
        if any(played.broken):
            return played

        def note(seat: int, error: BaseException) -> None:
            played.faults[seat % 2].append(describe_fault(error))

        playing = BotTable(table, bots, str(pairing.seed), note)
        for deal in range(pairing.deals):
            net = 0
            # The first place moves on each round, so the same shuffle is met from every side.
            for _ in bots:
                cards.seed(f"{pairing.seed}/deal {deal}")
                for seat in range(len(bots)):
                    table.vacate(seat)
                net += sum(s.net_cents for s in playing.play_round().stakes if s.seat % 2 == 0)
            if any(len(faults) >= MOST_FAULTS for faults in played.faults):
                break
            played.nets.append(net)
    return played


class _CrossTable:
    """The pairings' results. A bot that is out counts neither for nor against any other."""

    def __init__(
        self, entrants: Sequence[Entrant], results: dict[tuple[int, int], _Played], hands: int
    ) -> None:
        self._labels = [entrant.label for entrant in entrants]
        self._cents_to_chips = 1 / (hands * CENTS)
        self._faults: list[list[str]] = [[] for _ in entrants]
        self._statuses = ["ranked"] * len(entrants)
        for pair, played in results.items():
            for side, place in enumerate(pair):
                self._faults[place] += played.faults[side]
                if played.broken[side]:
                    self._statuses[place] = "broken"
                elif len(played.faults[side]) >= MOST_FAULTS:
                    self._statuses[place] = "unseated"
        self._nets: dict[tuple[int, int], list[int]] = {}
        for (one, other), played in results.items():
            if self._statuses[one] == self._statuses[other] == "ranked":
                self._nets[one, other] = played.nets
                self._nets[other, one] = [-net for net in played.nets]

    def standings(self) -> list[dict[str, Any]]:
        rows = []
        for place, label in enumerate(self._labels):
            against = [nets for (one, _), nets in self._nets.items() if one == place]
            # Every pairing has the same deals, so the error is taken over whole deals.
            by_deal = [sum(nets) for nets in zip(*against, strict=True)]
            rows.append(
                {
                    "bot": label,
                    "status": self._statuses[place],
                    **self._estimate(by_deal, len(against)),
                    "net_cents": sum(by_deal),
                    "faults": len(self._faults[place]),
                    "fault_reports": list(dict.fromkeys(self._faults[place])),
                }
            )
        rows.sort(key=lambda row: (_STATUSES.index(str(row["status"])), -(row["net_cents"])))
        return [{"rank": rank, **row} for rank, row in enumerate(rows, 1)]

    def pairs(self) -> list[dict[str, Any]]:
        return [
            {"bot": self._labels[one], "other": self._labels[other], **self._estimate(nets, 1)}
            for (one, other), nets in sorted(self._nets.items())
        ]

    def _estimate(self, by_deal: list[int], opponents: int) -> dict[str, Any]:
        moments = Moments()
        for net in by_deal:
            moments.add(net)
        scale = self._cents_to_chips / max(opponents, 1)
        mean = None if moments.mean is None else moments.mean * scale
        se = None if moments.se is None else moments.se * scale
        low, high = (
            (None, None) if mean is None or se is None else (mean - Z95 * se, mean + Z95 * se)
        )
        return {"chips_per_round": mean, "se": se, "low": low, "high": high}
