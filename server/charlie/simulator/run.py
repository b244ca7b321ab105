"""Running a simulation from start to result."""

import secrets
import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from charlie.game.errors import BadRules, CharlieError, brief
from charlie.game.events import Event
from charlie.game.rules import Rules
from charlie.plugin.base import Bot, Shoe, SideBet
from charlie.plugin.registry import Registry
from charlie.simulator.engine import HeadlessTable
from charlie.simulator.narration import Narrator
from charlie.simulator.results import Simulation, seat_result
from charlie.simulator.setup import Setup, Source, label_of

_PROGRESS_SECONDS = 0.05


def simulate(
    bots: Source[Bot] | Iterable[Source[Bot]] = "basic",
    rounds: int | float = 100_000,
    *,
    rules: Rules | str | Mapping[str, Any] = "classic",
    seed: int | None = None,
    shoe: Source[Shoe] = "standard",
    side_bets: Mapping[Source[SideBet], int] | None = None,
    min_bet: int = 5,
    max_bet: int = 500,
    progress: Callable[[int], object] | None = None,
    narrate: Callable[[str], object] | None = None,
) -> Simulation:
    """Seat one to seven bots against the dealer, and measure what each wins.

    A plugin is given as a spec, a class or an instance. `rules` is a `Rules`, a preset's name, or
    changes to `classic`. Every seat places `side_bets`, which maps each to its chips. `progress`
    is called with the rounds played so far, and `narrate` with each line of the story.

    >>> result = simulate("dealer", 10, shoe="scripted:cards=T 9 T 8")
    >>> result.seats[0].ev, result.seats[0].net_cents
    (1.0, 5000)
    """
    several = isinstance(bots, Iterable) and not isinstance(bots, str | Bot)
    seated: Any = bots if several else [bots]
    if not isinstance(side_bets, Mapping | None):
        raise CharlieError(f"side_bets maps each side bet to its chips, not {brief(side_bets)}")
    setup = Setup(_rules(rules), tuple(seated), shoe, side_bets or {}, None, min_bet, max_bet)
    return run(setup, rounds, seed, progress, narrate)


def run(
    setup: Setup,
    rounds: int | float,
    seed: int | None = None,
    progress: Callable[[int], object] | None = None,
    narrate: Callable[[str], object] | None = None,
) -> Simulation:
    """Play `rounds` rounds at a new table."""
    if isinstance(rounds, bool) or not isinstance(rounds, int | float) or rounds < 1 or rounds % 1:
        raise CharlieError(f"rounds must be a whole number from 1, not {brief(rounds)}")
    if seed is None:
        seed = secrets.randbits(32)
    elif type(seed) is not int:
        raise CharlieError(f"a seed is a whole number, not {brief(seed)}")
    log: list[Event] = []
    narrator = Narrator()
    table = HeadlessTable(setup, Registry.discover(), seed, log if narrate else None)
    started, batch = time.perf_counter(), 1
    while table.rounds < rounds:
        try:
            table.play(min(batch, int(rounds) - table.rounds))
        finally:
            # The round in which a bot fails is the one that its author most wants to read.
            if narrate:
                for line in narrator.tell(log):
                    narrate(line)
                log.clear()
        if progress:
            progress(table.rounds)
        if not narrate:
            rate = table.rounds / (time.perf_counter() - started + 1e-6)
            batch = 1 + int(rate * _PROGRESS_SECONDS)
    return Simulation(
        rules=setup.rules,
        shoe=label_of(setup.shoe),
        seed=seed,
        engine="events",
        rounds=table.rounds,
        void_rounds=table.void_rounds,
        seconds=time.perf_counter() - started,
        seats=tuple(seat_result(seat.label, seat.tally) for seat in table.seats),
    )


def _rules(rules: object) -> Rules:
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str):
        return Rules.preset(rules)
    if isinstance(rules, Mapping):
        return Rules().replace(**{str(key): value for key, value in rules.items()})
    raise BadRules(f"rules are a Rules, a preset's name or a mapping, not {brief(rules)}")
