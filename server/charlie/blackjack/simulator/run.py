"""Running a simulation from start to result."""

import logging
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from os import PathLike
from typing import Any

from charlie.blackjack.analysis.report import check_report_path, write_report
from charlie.blackjack.analysis.results import Simulation, seat_result
from charlie.blackjack.game.rules import RulesLike, as_rules
from charlie.blackjack.plugins.base import Bot, Shoe, SideBet
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.simulator.choice import Choice, choose_engine, fair_shoe_name
from charlie.blackjack.simulator.chunks import Gathered, path_step_for
from charlie.blackjack.simulator.describing import command_for, system_of
from charlie.blackjack.simulator.gathering import Gatherer
from charlie.blackjack.simulator.notes import (
    COMPANION_NOTE,
    NO_LUCK_FREE_NOTE,
    SIDE_BET_LUCK_NOTE,
    table_warnings,
)
from charlie.blackjack.simulator.playing import deals_at_random
from charlie.blackjack.simulator.request import Request
from charlie.blackjack.simulator.seats import SeatedBot, check_boxes, seat_bot
from charlie.blackjack.simulator.setup import (
    NobodyBet,
    RunPlugins,
    Setup,
    Source,
    label_of,
    spec_of,
)
from charlie.core.errors import CharlieError, brief
from charlie.core.scalars import plain
from charlie.files.atomic import check_apart, check_writable

_LOG = logging.getLogger("charlie")
_COMPANION = "basic"


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a simulation. `result` holds the rounds that were gathered."""

    def __init__(self, result: Simulation) -> None:
        super().__init__(f"stopped after {result.rounds:,} rounds, which are in `.result`")
        self.result = result


def simulate(
    bots: Source[Bot] | Iterable[Source[Bot]] = "basic",
    rounds: int | float | None = None,
    *,
    rules: RulesLike = "classic",
    seed: int | None = None,
    shoe: Source[Shoe] = "standard",
    side_bets: Mapping[Source[SideBet], int] | None = None,
    min_bet: int = 5,
    max_bet: int = 500,
    precision: float | None = None,
    engine: str = "auto",
    workers: int | None = None,
    scheduler: str | None = None,
    bankroll: int | None = None,
    spread: int | None = None,
    record: str | PathLike[str] | None = None,
    report: str | PathLike[str] | Iterable[str | PathLike[str]] | None = None,
    paths: bool = False,
    progress: Callable[[int], object] | None = None,
    narrate: Callable[[str], object] | None = None,
    luck_free: bool = False,
) -> Simulation:
    """Seat one to seven bots against the dealer, and measure what each wins.

    A plugin is given as a spec, a class or an instance. `rules` is a `Rules`, a preset's name, or
    changes to `classic`. Every seat places `side_bets`, which maps each to its chips. It plays
    100,000 rounds, or with `precision` until every 95% half-width is that small. `progress`
    is called with the rounds played so far, and `narrate` with each line of the story. Ctrl-C
    raises a `KeyboardInterrupt` whose `result` has the rounds that were gathered. The result's
    `notes` are also logged as warnings, which go to stderr unless logging is set up otherwise.
    With `luck_free`, each seat also gets figures from which the luck of the cards is taken out.

    >>> result = simulate("dealer", 10, shoe="scripted:cards=T 9 T 8")
    >>> result.seats[0].ev, result.seats[0].net_cents
    (1.0, 5000)
    """
    if not isinstance(side_bets, Mapping | None):
        raise CharlieError(f"side_bets maps each side bet to its chips, not {brief(side_bets)}")
    for name, callback in (("progress", progress), ("narrate", narrate)):
        if not (callback is None or callable(callback)):
            raise CharlieError(f"{name} is a function, such as print, not {brief(callback)}")
    sides = {source: plain(chips) for source, chips in (side_bets or {}).items()}
    setup = Setup(
        as_rules(rules), one_or_more(bots), shoe, sides, None, plain(min_bet), plain(max_bet)
    )
    setup = replace(setup, luck_free=bool(luck_free))
    request = Request(
        rounds=rounds,
        seed=seed,
        precision=precision,
        engine=engine,
        workers=workers,
        scheduler=scheduler,
        bankroll=bankroll,
        spread=spread,
        record=record,
        reports=() if report is None else one_or_more(report),
        paths=paths,
    )
    result = run(setup, request, (lambda done, _: progress(done)) if progress else None, narrate)
    write_reports(result, request)
    if result.interrupted:
        raise Interrupted(result)
    return result


def run(
    setup: Setup,
    request: Request,
    progress: Callable[[int, float], object] | None = None,
    narrate: Callable[[str], object] | None = None,
    warn: Callable[[str], object] = _LOG.warning,
) -> Simulation:
    """Play until the request is met, or until Ctrl-C. The reports are left to `write_reports`.

    `warn` is given each of the result's notes as soon as it is known.
    """
    _check_outputs(setup, request)
    seed = request.pick_seed()
    run_plugins = RunPlugins(BlackjackRegistry.discover())
    bots = [seat_bot(source, setup, run_plugins) for source in setup.bots]
    check_boxes(bots)
    command = command_for(setup, request, seed)
    notes = table_warnings(bots, setup, request.spread)
    if setup.luck_free and fair_shoe_name(setup) is None:
        run_plugins.make(Kind.SHOE, setup.shoe)  # A mistyped name is an error.
        notes.append(NO_LUCK_FREE_NOTE.format(shoe=label_of(setup.shoe)))
        setup = replace(setup, luck_free=False)
    elif setup.luck_free and setup.side_bets:
        notes.append(SIDE_BET_LUCK_NOTE)
    for note in notes:
        warn(note)

    def play(table: Setup, seated: list[SeatedBot]) -> tuple[Choice, Gathered, float, bool]:
        choice = choose_engine(request.engine, table, seated, run_plugins, narrate is not None)
        _warm_up(choice, request)
        gatherer = Gatherer(table, request, run_plugins, progress, narrate)
        started, interrupted = time.perf_counter(), False
        try:
            gatherer.gather(seed, choice.compiled)
        except KeyboardInterrupt:
            interrupted = True
        return choice, gatherer.so_far, time.perf_counter() - started, interrupted

    # A ramp shows whether a bot sits out. Any other `bet` shows it only in play, so the run is
    # tried as it was asked for, and starts again if a round comes in which nobody bets.
    needs_companion = all(each.sits_out for each in bots)
    if not needs_companion:
        may_start_again = _may_start_again(setup, bots, run_plugins)
        try:
            played = play(replace(setup, stop_if_nobody_bets=may_start_again), bots)
        except NobodyBet:
            needs_companion = True
            if narrate:
                narrate(f"The run starts again, with {_COMPANION} added to keep the cards moving")
    if needs_companion:
        notes.append(COMPANION_NOTE)
        warn(COMPANION_NOTE)
        table = replace(setup, bots=[*setup.bots, _COMPANION], companion=True)
        played = play(table, [*bots, seat_bot(_COMPANION, table, run_plugins)])
    choice, gathered, seconds, interrupted = played
    seats = tuple(
        seat_result(
            each.label,
            gathered.tallies[seat],
            min_bet=setup.min_bet,
            max_bet=setup.max_bet,
            bankroll=request.bankroll,
            spread=request.spread,
            paths=gathered.paths(seat),
            path_step=path_step_for(request.most_rounds),
            system=system_of(each, setup),
            counter=spec_of(source) if hasattr(each.bot, "takes_ramp_option") else None,
        )
        for seat, (source, each) in enumerate(zip(setup.bots, bots, strict=True))
    )
    return Simulation(
        rules=setup.rules,
        shoe=label_of(setup.shoe),
        seed=seed,
        engine=choice.engine,
        engine_reason=choice.reason,
        rounds=gathered.rounds,
        void_rounds=gathered.void_rounds,
        seconds=seconds,
        interrupted=interrupted,
        min_bet=setup.min_bet,
        max_bet=setup.max_bet,
        bankroll=request.bankroll,
        seats=seats,
        companion=_COMPANION if needs_companion else None,
        notes=tuple(notes),
        command=command,
    )


def write_reports(result: Simulation, request: Request) -> None:
    for path in request.reports:
        write_report(result, path)


def _check_outputs(setup: Setup, request: Request) -> None:
    if request.record is not None:
        check_writable(request.record)
    for path in request.reports:
        check_report_path(path)
    specs = filter(None, map(spec_of, (*setup.bots, setup.shoe, *setup.side_bets)))
    check_apart(
        [("the record", request.record), *(("a report", path) for path in request.reports)],
        [("a plugin", spec.path) for spec in specs],
    )


def _may_start_again(setup: Setup, bots: list[SeatedBot], run_plugins: RunPlugins) -> bool:
    """Whether a companion may yet be needed. A script of cards is written for the seats given."""
    if any(each.sits_out is False for each in bots):
        return False
    return isinstance(setup.shoe, Shoe) or deals_at_random(setup, run_plugins)


def _warm_up(choice: Choice, request: Request) -> None:
    """Compile in this thread, where Ctrl-C can stop it, and before the clock starts."""
    if choice.compiled and request.scheduler is None:
        choice.compiled.table.compile_for(request.most_rounds)


def one_or_more(given: Any) -> tuple[Any, ...]:
    several = isinstance(given, Iterable) and not isinstance(given, str | Bot)
    return tuple(given) if several else (given,)
