"""The arena of a guest game: every bot against every other, on the same deals from each side."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from itertools import combinations, product
from typing import Any

from charlie.core.errors import CharlieError
from charlie.core.game import Game
from charlie.core.measures import Measure
from charlie.headless.entrants import Entrant, Roster
from charlie.headless.estimates import estimates
from charlie.headless.executors import open_executor, usable_cores
from charlie.headless.matchups import ByDeal, GameFault, Matchup, Played, play_matchup, seats_for
from charlie.headless.moments import Moments
from charlie.headless.submissions.roster import groups_alike
from charlie.headless.watching import Watching, replay_command, terms_of
from charlie.plugin.specs import Spec
from charlie.plugin.workers.supervisor import MOST_FAULTS, RETIRED, WorkerLimits

# A check of a bot plays one deal for this many rounds of the game's usual run.
_ROUNDS_A_CHECKED_DEAL = 50
# A pairing is cut into tasks by its length alone, so that any number of workers plays it alike.
_FEWEST_DEALS_A_TASK = 125
_MOST_TASKS = 16
_STATUSES = ("ranked", "unseated", "broken")


def run_game_arena(
    game: Game,
    entrants: Roster,
    rounds: int,
    seed: int,
    limits: WorkerLimits,
    workers: int | None,
    scheduler: str | None,
    progress: Callable[[float], object],
    watching: Watching,
) -> dict[str, Any]:
    """Standings and a cross table, by the game's measures. Each pair plays about `rounds`."""
    if len(entrants) < 2:
        raise CharlieError(f"bots face each other at {game.name}, so name at least two")
    started, seats = time.perf_counter(), seats_for(game)
    if seats > game.max_players:
        raise CharlieError(f"the arena needs an even number of seats, which {game.name} lacks")
    deals, pairs = math.ceil(rounds / seats), list(combinations(range(len(entrants)), 2))
    size = max(_FEWEST_DEALS_A_TASK, math.ceil(deals / _MOST_TASKS))
    parts = [range(start, min(start + size, deals)) for start in range(0, deals, size)]
    if watching.replay:
        parts = [part for part in parts if (watching.replay[0] - 1) // seats in part]
    results = {pair: Played() for pair in pairs}
    sent: deque[tuple[int, int]] = deque()

    def matchups() -> Iterator[Matchup]:
        for (one, other), part in product(pairs, parts):
            if not results[one, other].is_cut_short:
                sent.append((one, other))
                both = (entrants[one], entrants[other])
                yield Matchup(game, both, part, seed, limits, watching.wanted())

    settings = game.describe()["settings"]
    usual = game.settings.model_dump(exclude_defaults=True)
    changes = {key: value for key, value in settings.items() if key in usual}
    terms = [f"--game={game.name}", *terms_of(changes, seed, rounds, limits)]
    tasks = len(pairs) * len(parts)
    if not (workers or scheduler):
        workers = max(min(usable_cores(), tasks), 1)
    with open_executor(workers, scheduler) as executor:
        for done, played in enumerate(executor.map(play_matchup, matchups()), 1):
            # A task that was started ahead does not count for a pairing that is over by now.
            if not (pairing := results[sent.popleft()]).is_cut_short:
                watching.show(played.records, played.story)
                pairing.absorb(played)
            progress(done / tasks)
        table = _CrossTable(entrants, results, game.arena_measures, terms)
        # Two timid bots may never test each other, so those that look alike also meet random moves.
        suspects = [] if watching.replay else table.places_alike()
        checked = _checked_deals(game)
        probes = [Matchup(game, (entrants[n], None), checked, seed, limits) for n in suspects]
        probed = zip(suspects, executor.map(play_matchup, probes), strict=True)
        identical = groups_alike((entrants[place].label, played.digest) for place, played in probed)
    return {
        "version": 1,
        "game": game.name,
        "rules": settings,
        "seed": seed,
        "rounds": deals * seats,
        "seconds": time.perf_counter() - started,
        "ranked_by": game.arena_measures[0].name,
        "standings": table.standings(),
        "pairs": table.pairs(),
        "identical": identical,
        "skipped": [each.to_dict() for each in entrants.skipped],
    }


def faults_of_bot(game: Game, spec: Spec, seed: int) -> list[str]:
    """What goes wrong when a bot plays against itself for a while, as it would in the arena."""
    entrant = Entrant(str(spec), spec)
    both, deals = (entrant, entrant), _checked_deals(game)
    played = play_matchup(Matchup(game, both, deals, seed, WorkerLimits()))
    found: dict[str, str] = {}
    for fault in (*played.faults[0], *played.faults[1]):
        if reason := fault.reason.removesuffix(RETIRED.reason).rstrip():
            # The cards or actions that a refusal names do not make it another fault.
            key = "refusal" if "; choose " in reason else reason
            place = f"\nIn round {fault.round}, holding {fault.hand}." if fault.hand else ""
            found.setdefault(key, reason + place)
    return list(found.values())


def _checked_deals(game: Game) -> range:
    return range(math.ceil(game.usual_rounds / _ROUNDS_A_CHECKED_DEAL))


class _CrossTable:
    """The pairings' results. A bot that is out counts neither for nor against any other."""

    def __init__(
        self,
        entrants: Sequence[Entrant],
        results: dict[tuple[int, int], Played],
        measures: Sequence[Measure],
        terms: Sequence[str],
    ) -> None:
        self._entrants, self._results, self._terms = entrants, results, terms
        self._labels = [entrant.label for entrant in entrants]
        self._measures = measures
        self._faults: list[list[tuple[GameFault, tuple[int, int]]]] = [[] for _ in entrants]
        self._statuses = ["ranked"] * len(entrants)
        for pair, played in results.items():
            for side, place in enumerate(pair):
                self._faults[place] += [(fault, pair) for fault in played.faults[side]]
                if played.broken[side]:
                    self._statuses[place] = "broken"
                elif len(played.faults[side]) >= MOST_FAULTS:
                    self._statuses[place] = "unseated"
        self._values: dict[tuple[int, int], ByDeal] = {}
        self._net_cents = [0] * len(entrants)
        for (one, other), played in results.items():
            if self._statuses[one] == self._statuses[other] == "ranked":
                self._values[one, other], self._values[other, one] = played.values
                self._net_cents[one] += played.net_cents[0]
                self._net_cents[other] += played.net_cents[1]

    def standings(self) -> list[dict[str, Any]]:
        rows = []
        for place, label in enumerate(self._labels):
            against = [values for (one, _), values in self._values.items() if one == place]
            first_of_each = {f.reason: (f, pair) for f, pair in reversed(self._faults[place])}
            reasons = list(dict.fromkeys(fault.reason for fault, _ in self._faults[place]))
            rows.append(
                {
                    "bot": label,
                    "status": self._statuses[place],
                    **self._estimate(against),
                    "net_cents": self._net_cents[place],
                    "faults": len(self._faults[place]),
                    "fault_reports": reasons,
                    "fault_details": [self._details(*first_of_each[each]) for each in reasons],
                    **self._entrants[place].facts(),
                }
            )
        first = self._measures[0].name
        rows.sort(key=lambda row: (_STATUSES.index(str(row["status"])), -(row[first] or 0)))
        return [{"rank": rank, **row} for rank, row in enumerate(rows, 1)]

    def pairs(self) -> list[dict[str, Any]]:
        return [
            {"bot": self._labels[one], "other": self._labels[other], **self._estimate([values])}
            for (one, other), values in sorted(self._values.items())
        ]

    def places_alike(self) -> list[int]:
        """The ranked bots that made the same moves as one of their opponents, when they met."""
        pairs = (pair for pair, played in self._results.items() if played.alike)
        return sorted({place for pair in pairs if pair in self._values for place in pair})

    def _details(self, fault: GameFault, pair: tuple[int, int]) -> dict[str, Any]:
        both = [self._entrants[place] for place in pair]
        replay = fault.round and replay_command(both, self._terms, str(fault.round))
        return asdict(fault) | {"replay": replay}

    def _estimate(self, against: Sequence[ByDeal]) -> dict[str, Any]:
        """Every pairing has the same deals, so errors are taken over whole deals."""
        moments = {}
        for name in against[0] if against else ():
            by_deal = zip(*(each.get(name, ()) for each in against), strict=False)
            moments[name] = Moments.of([sum(values) / len(against) for values in by_deal])
        return estimates(self._measures, moments)
