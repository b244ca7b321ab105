"""The arena of a guest game: every bot against every other, on the same deals from each side."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict
from itertools import combinations
from typing import Any

from charlie.core.errors import CharlieError
from charlie.core.game import Game
from charlie.core.money import CENTS
from charlie.headless.entrants import Entrant, Roster
from charlie.headless.executors import Executor
from charlie.headless.matchups import GameFault, Matchup, Played, play_matchup, seats_for
from charlie.headless.moments import Z95, Moments
from charlie.headless.submissions.roster import groups_alike
from charlie.headless.watching import Watching, replay_command, terms_of
from charlie.plugin.specs import Spec
from charlie.plugin.workers.supervisor import MOST_FAULTS, WorkerLimits

_CHECKED_DEALS = 200
_STATUSES = ("ranked", "unseated", "broken")


def run_game_arena(
    game: Game,
    entrants: Roster,
    rounds: int,
    seed: int,
    limits: WorkerLimits,
    executor: Executor,
    progress: Callable[[float], object],
    watching: Watching,
) -> dict[str, Any]:
    """Standings and a cross table, in chips a round. Each pair plays about `rounds` rounds."""
    if len(entrants) < 2:
        raise CharlieError(f"bots face each other at {game.name}, so name at least two")
    started, seats = time.perf_counter(), seats_for(game)
    if seats > game.max_players:
        raise CharlieError(f"the arena needs an even number of seats, which {game.name} lacks")
    deals, pairs = math.ceil(rounds / seats), list(combinations(range(len(entrants)), 2))
    results: dict[tuple[int, int], Played] = {}
    matchups = [
        Matchup(game, (entrants[one], entrants[other]), deals, seed, limits, watching.wanted())
        for one, other in pairs
    ]
    for pair, played in zip(pairs, executor.map(play_matchup, matchups), strict=True):
        watching.show(played.records, played.story)
        played.records, played.story = [], []
        results[pair] = played
        progress(len(results) / len(pairs))
    settings = game.describe()["settings"]
    usual = game.settings.model_dump(exclude_defaults=True)
    changes = {key: value for key, value in settings.items() if key in usual}
    terms = [f"--game={game.name}", *terms_of(changes, seed, rounds, limits)]
    # A deal is played once from each seat, and a bot holds half of the seats.
    table = _CrossTable(entrants, results, seats * seats // 2, terms)
    # Two timid bots may never test each other, so those that look alike also meet random moves.
    suspects = table.places_alike()
    probes = [Matchup(game, (entrants[n], None), _CHECKED_DEALS, seed, limits) for n in suspects]
    probed = zip(suspects, executor.map(play_matchup, probes), strict=True)
    identical = groups_alike((entrants[place].label, played.digest) for place, played in probed)
    return {
        "version": 1,
        "game": game.name,
        "rules": settings,
        "seed": seed,
        "rounds": deals * seats,
        "seconds": time.perf_counter() - started,
        "standings": table.standings(),
        "pairs": table.pairs(),
        "identical": identical,
        "skipped": [each.to_dict() for each in entrants.skipped],
    }


def faults_of_bot(game: Game, spec: Spec, seed: int) -> list[str]:
    """What goes wrong when a bot plays against itself for a while, as it would in the arena."""
    entrant = Entrant(str(spec), spec)
    played = play_matchup(Matchup(game, (entrant, entrant), _CHECKED_DEALS, seed, WorkerLimits()))
    return list(dict.fromkeys(fault.reason for side in played.faults for fault in side))


class _CrossTable:
    """The pairings' results. A bot that is out counts neither for nor against any other."""

    def __init__(
        self,
        entrants: Sequence[Entrant],
        results: dict[tuple[int, int], Played],
        hands: int,
        terms: Sequence[str],
    ) -> None:
        self._entrants, self._results, self._terms = entrants, results, terms
        self._labels = [entrant.label for entrant in entrants]
        self._cents_to_chips = 1 / (hands * CENTS)
        self._faults: list[list[tuple[GameFault, tuple[int, int]]]] = [[] for _ in entrants]
        self._statuses = ["ranked"] * len(entrants)
        for pair, played in results.items():
            for side, place in enumerate(pair):
                self._faults[place] += [(fault, pair) for fault in played.faults[side]]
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
            first_of_each = {f.reason: (f, pair) for f, pair in reversed(self._faults[place])}
            reasons = list(dict.fromkeys(fault.reason for fault, _ in self._faults[place]))
            rows.append(
                {
                    "bot": label,
                    "status": self._statuses[place],
                    **self._estimate(by_deal, len(against)),
                    "net_cents": sum(by_deal),
                    "faults": len(self._faults[place]),
                    "fault_reports": reasons,
                    "fault_details": [self._details(*first_of_each[each]) for each in reasons],
                    **self._entrants[place].facts(),
                }
            )
        rows.sort(key=lambda row: (_STATUSES.index(str(row["status"])), -(row["net_cents"])))
        return [{"rank": rank, **row} for rank, row in enumerate(rows, 1)]

    def pairs(self) -> list[dict[str, Any]]:
        return [
            {"bot": self._labels[one], "other": self._labels[other], **self._estimate(nets, 1)}
            for (one, other), nets in sorted(self._nets.items())
        ]

    def places_alike(self) -> list[int]:
        """The ranked bots that made the same moves as one of their opponents, when they met."""
        pairs = (pair for pair, played in self._results.items() if played.alike)
        return sorted({place for pair in pairs if pair in self._nets for place in pair})

    def _details(self, fault: GameFault, pair: tuple[int, int]) -> dict[str, Any]:
        both = [self._entrants[place] for place in pair]
        replay = fault.round and replay_command(both, self._terms, str(fault.round))
        return asdict(fault) | {"replay": replay}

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
