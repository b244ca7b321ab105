"""Running an arena from entrants to standings."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import accumulate, combinations, groupby

from charlie.blackjack.analysis.figures import prospects, variance_of
from charlie.blackjack.analysis.tally import Tally
from charlie.blackjack.arena.costs import Costs
from charlie.blackjack.arena.heats import (
    HEAT_ROUNDS,
    MOST_OUTPUT,
    Heat,
    HeatResult,
    cut_into_heats,
    play_heat,
    rounds_per_shoe,
)
from charlie.blackjack.arena.results import (
    FEWEST_SHOES,
    Difference,
    FaultReport,
    LuckFree,
    Standing,
    Standings,
    Status,
)
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.simulator.request import Request
from charlie.core.errors import CharlieError
from charlie.core.money import CENTS
from charlie.headless.entrants import Entrant, Roster
from charlie.headless.executors import open_executor, usable_cores
from charlie.headless.moments import Z95
from charlie.headless.pairing import ShoeSums
from charlie.headless.submissions.roster import groups_alike
from charlie.headless.watching import Watching, replay_command, terms_of
from charlie.plugin.workers.supervisor import MOST_FAULTS, WorkerLimits

_SAMPLED_ROUNDS = 3000  # A round has one decision and a little more.
_PATH_POINTS = 200
_WORTH_PROCESSES = 50_000
_STATUSES: tuple[Status, ...] = ("ranked", "never bet", "unseated", "broken")


@dataclass(slots=True)
class _Record:
    """An entrant's heats so far. `steps` has the cents won in each stretch of its path."""

    place: int
    entrant: Entrant
    steps: list[int]
    rounds: int = 0
    sat_out: int = 0
    net_squared: int = 0
    costs: Costs = field(default_factory=Costs)
    faults: list[FaultReport] = field(default_factory=list)
    broken: bool = False
    output: str = ""
    digest: str = ""

    @property
    def out(self) -> bool:
        return self.broken or len(self.faults) >= MOST_FAULTS

    @property
    def status(self) -> Status:
        if self.out:
            return "broken" if self.broken else "unseated"
        return "ranked" if self.rounds else "never bet"

    def add(self, heat: HeatResult, step: int) -> None:
        self.rounds += heat.rounds
        self.sat_out += heat.sat_out
        self.net_squared += heat.net_squared
        self.costs.absorb(heat.costs)
        self.faults = (self.faults + heat.faults)[:MOST_FAULTS]
        self.broken = heat.broken
        self.digest += heat.digest.hex()
        self.output = (self.output + heat.output)[:MOST_OUTPUT]
        for shoe, net in zip(heat.shoes, heat.nets, strict=True):
            self.steps[shoe // step] += net


def run_arena(
    entrants: Roster,
    rules: Rules,
    request: Request,
    limits: WorkerLimits,
    progress: Callable[[float], object] = lambda share: None,
    watching: Watching | None = None,
) -> Standings:
    """Every entrant plays the same shoes, enough of them for about the rounds requested."""
    started, seed, rounds = time.perf_counter(), request.pick_seed(), request.most_rounds
    shoes = math.ceil(rounds / rounds_per_shoe(rules))
    step = math.ceil(shoes / _PATH_POINTS)
    path_shoes = [*range(0, shoes, step), shoes]
    records = [_Record(n, each, [0] * (len(path_shoes) - 1)) for n, each in enumerate(entrants)]
    sums, luck_free = ShoeSums(len(records)), ShoeSums(len(records))
    watching = watching or Watching()
    wanted, replay = watching.wanted(), watching.replay
    if replay and replay[0] > shoes:
        raise CharlieError(f"there is no shoe {replay[0]:,}: {rounds:,} rounds take {shoes:,}")
    sampled = 0 if replay else _SAMPLED_ROUNDS / rounds
    heats = (
        Heat(record.place, record.entrant, some, rules, seed, sampled, limits, wanted)
        for some in cut_into_heats(shoes, rules)
        if not replay or replay[0] - 1 in some
        for record in records
        if not record.out
    )
    with open_executor(_workers(request, len(records)), request.scheduler) as executor:
        for some, results in groupby(executor.map(play_heat, heats), lambda heat: heat.shoes):
            played, without_luck = {}, {}
            for result in results:
                # A heat that was started ahead does not count for a bot that is out by now.
                if not records[result.place].out:
                    records[result.place].add(result, step)
                    watching.show(result.records, result.story)
                    played[result.place] = result.nets, result.bets
                    without_luck[result.place] = result.luck_free_nets, result.bets
                progress((some.start + len(some) * (result.place + 1) / len(records)) / shoes)
            sums.add(len(some), played)
            luck_free.add(len(some), without_luck)
    terms = terms_of(rules.changes(), seed, rounds, limits)
    for record in records:
        record.faults = [_with_replays(fault, record.entrant, terms) for fault in record.faults]
    standings, pairs = _rank(records, sums, luck_free)
    alike = groups_alike((r.entrant.label, r.digest) for r in records if r.status == "ranked")
    seconds = time.perf_counter() - started
    return Standings(
        rules, seed, rounds, shoes, seconds, standings, pairs, path_shoes, alike, entrants.skipped
    )


def _with_replays(fault: FaultReport, entrant: Entrant, terms: list[str]) -> FaultReport:
    if fault.shoe is None:
        return fault
    own = replace(entrant, source=entrant.own_name, only="")
    teachers, authors = (
        replay_command([each], terms, f"{fault.shoe}:{fault.round}") for each in (entrant, own)
    )
    return replace(fault, replay=teachers, own_replay=authors)


def _workers(request: Request, bots: int) -> int | None:
    if request.workers or request.scheduler:
        return request.workers
    if bots * request.most_rounds < _WORTH_PROCESSES:
        return 1
    return min(usable_cores(), bots * math.ceil(request.most_rounds / HEAT_ROUNDS))


def _rank(
    records: list[_Record], sums: ShoeSums, luck_free: ShoeSums
) -> tuple[list[Standing], list[Difference]]:
    evs = [sums.ev(r.place) if r.status == "ranked" else (None, None) for r in records]
    order = sorted(records, key=lambda r: (_STATUSES.index(r.status), -(evs[r.place][0] or 0)))
    ranked = [(rank, r) for rank, r in enumerate(order, start=1) if r.status == "ranked"]
    pairs = [_compare(sums, luck_free, *one, *other) for one, other in combinations(ranked, 2)]
    leads = {pair.rank: pair for pair in pairs if pair.other_rank == pair.rank + 1}
    standings = [
        Standing(
            rank=rank,
            bot=record.entrant.label,
            status=record.status,
            ev=evs[record.place][0],
            se=evs[record.place][1],
            faults=len(record.faults),
            rounds=record.rounds,
            sat_out=record.sat_out,
            net_cents=sums.totals(record.place)[0],
            initial_bets_cents=sums.totals(record.place)[1],
            lead=leads.get(rank),
            cost=record.costs.mean,
            cost_se=record.costs.se,
            decisions_sampled=record.costs.decisions,
            habits=record.costs.habits(),
            fault_reports=record.faults,
            path=list(accumulate(record.steps, initial=0)),
            output=record.entrant.with_own_paths(record.output),
            luck_free=_luck_free(record, sums, luck_free) if record.status == "ranked" else None,
            **record.entrant.facts(),
        )
        for rank, record in enumerate(order, start=1)
    ]
    return standings, pairs


def _luck_free(record: _Record, sums: ShoeSums, luck_free: ShoeSums) -> LuckFree:
    (ev, se), dealt = luck_free.ev(record.place), record.rounds + record.sat_out
    win = luck_free.totals(record.place)[0] / dealt / CENTS
    real = Tally(record.rounds, net=sums.totals(record.place)[0], net_squared=record.net_squared)
    variance = variance_of(real, dealt)
    score = prospects(win, variance, dealt, bankroll=1).score if variance else None
    return LuckFree(ev or 0.0, se, 100 * win, score)


def _compare(
    sums: ShoeSums, luck_free: ShoeSums, rank: int, one: _Record, other_rank: int, other: _Record
) -> Difference:
    gap, se = sums.difference(one.place, other.place)
    low, high = (None, None) if se is None else (gap - Z95 * se, gap + Z95 * se)
    apart = sums.shoes >= FEWEST_SHOES and low is not None and low > 0
    return Difference(
        one.entrant.label,
        rank,
        other.entrant.label,
        other_rank,
        gap,
        se,
        low,
        high,
        apart,
        *luck_free.difference(one.place, other.place),
    )
