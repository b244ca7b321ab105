"""Running bots across lists of rules and options, on common shoes."""

import logging
import math
import shlex
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any

from charlie.blackjack.analysis.sweep_results import Sweep, SweepRow, as_typed
from charlie.blackjack.game.rules import Rules, RulesLike, as_rules
from charlie.blackjack.plugins.base import Bot
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.simulator.request import Request
from charlie.blackjack.simulator.run import Interrupted, one_or_more, run
from charlie.blackjack.simulator.setup import Setup, Source, label_of, make, spec_of
from charlie.core.errors import CharlieError, brief
from charlie.core.scalars import plain
from charlie.headless.executors import can_travel, open_executor, usable_cores

MAX_CELLS = 2000
DEFAULT_ROUNDS = 1_000_000
# Fewer rounds than this are played before other processes could start.
_ROUNDS_WORTH_PROCESSES = 10_000_000

_LOG = logging.getLogger("charlie")


class SweepInterrupted(KeyboardInterrupt):
    """Ctrl-C during a sweep. `result` holds the cells that were finished."""

    def __init__(self, result: Sweep) -> None:
        super().__init__(f"stopped after {len(result.rows):,} cells, which are in `.result`")
        self.result = result


@dataclass(frozen=True, slots=True)
class _Cell:
    given: str
    varied: dict[str, Any]
    setup: Setup


def sweep(
    bots: Source[Bot] | Iterable[Source[Bot]] = "basic",
    rounds: int | float | None = None,
    *,
    rules: RulesLike = "classic",
    vary: Mapping[str, Iterable[Any]] | None = None,
    options: Mapping[str, Iterable[Any]] | None = None,
    seed: int | None = None,
    min_bet: int = 5,
    max_bet: int = 500,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Sweep:
    """Play each bot alone, under every choice of the rules in `vary` and of its `options`.

    Each maps a key to its values; the key `preset` of `vary` takes whole sets of rules. `progress`
    is given the cells finished, and their number. Ctrl-C raises a `KeyboardInterrupt` whose
    `result` has those cells.
    """
    started, base = time.perf_counter(), as_rules(rules)
    request = Request(
        DEFAULT_ROUNDS if rounds is None else rounds, seed, workers=workers, scheduler=scheduler
    )
    seed, bots = request.pick_seed(), one_or_more(bots)
    rule_lists, option_lists = _lists("vary", vary), _lists("options", options)
    table = Setup(
        base,
        ["basic"],
        min_bet=plain(min_bet),
        max_bet=plain(max_bet),
        luck_free=True,
        numbered_shoes=True,
    )
    cells = _cells(table, bots, rule_lists, option_lists)

    many = len(cells) >= (workers or usable_cores()) > 1
    long = len(cells) * request.most_rounds >= _ROUNDS_WORTH_PROCESSES or workers is not None
    by_cell = scheduler is not None or (
        many and long and not any(c.setup.instances() for c in cells) and can_travel(cells)
    )
    if scheduler is not None:
        cells = [replace(cell, setup=cell.setup.with_absolute_paths()) for cell in cells]
    play = partial(
        _play, replace(request, seed=seed, workers=1 if by_cell else workers, scheduler=None)
    )
    rows: list[SweepRow] = []
    notes: dict[str, None] = {}
    interrupted = False
    try:
        with open_executor(workers if by_cell else 1, scheduler) as executor:
            for row, own_notes in executor.map(play, cells):
                rows.append(row)
                for note in own_notes:
                    if note not in notes:
                        notes[note] = None
                        _LOG.warning(note)
                if progress:
                    progress(len(rows), len(cells))
    except KeyboardInterrupt:
        interrupted = True
    command = _command(table, bots, rule_lists, option_lists, request.most_rounds, seed)
    seconds = time.perf_counter() - started
    result = Sweep(
        base, request.most_rounds, seed, seconds, tuple(rows), tuple(notes), command, interrupted
    )
    if interrupted:
        raise SweepInterrupted(result)
    return result


def _lists(name: str, given: Mapping[str, Iterable[Any]] | None) -> dict[str, Sequence[Any]]:
    if not isinstance(given, Mapping | None):
        raise CharlieError(f"{name} maps each key to a list of values, not {brief(given)}")
    lists: dict[str, Sequence[Any]] = {}
    for key, values in (given or {}).items():
        if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
            values = [values]
        lists[key] = values if isinstance(values, Sequence) else list(values)
        if not lists[key]:
            raise CharlieError(f"{key} has no values to sweep")
    return lists


def _cells(
    table: Setup,
    bots: Sequence[Any],
    rule_lists: Mapping[str, Sequence[Any]],
    option_lists: Mapping[str, Sequence[Any]],
) -> list[_Cell]:
    """Every cell, in order. Any bad rule or option is found here, before a round is played."""
    sizes = [len(each) for each in (bots, *rule_lists.values(), *option_lists.values())]
    if not 1 <= math.prod(sizes) <= MAX_CELLS:
        raise CharlieError(
            f"a sweep has 1 to {MAX_CELLS:,} cells, but this one has {math.prod(sizes):,} "
            f"({' x '.join(f'{size:,}' for size in sizes)})"
        )
    games = [(changes, _rules_with(table.rules, changes)) for changes in _choices(rule_lists)]
    registry, cells = BlackjackRegistry.discover(), []
    for bot, options in product(bots, _choices(option_lists)):
        source = _with_options(bot, options)
        make(Kind.BOT, source, registry)
        for changes, rules in games:
            cells.append(
                _Cell(label_of(bot), options | changes, replace(table, rules=rules, bots=[source]))
            )
    return cells


def _choices(lists: Mapping[str, Sequence[Any]]) -> list[dict[str, Any]]:
    return [
        dict(zip(lists, map(plain, values), strict=True)) for values in product(*lists.values())
    ]


def _rules_with(base: Rules, changes: Mapping[str, Any]) -> Rules:
    rest = {key: value for key, value in changes.items() if key != "preset"}
    return Rules.preset(changes["preset"], **rest) if "preset" in changes else base.replace(**rest)


def _with_options(bot: Any, options: Mapping[str, Any]) -> Any:
    if not options:
        return bot
    if (spec := spec_of(bot)) is None:
        raise CharlieError(f"options need a spec, but {label_of(bot)} is given as Python")
    merged = spec.options | dict(options)
    written = ",".join(f"{key}={as_typed(value)}" for key, value in merged.items())
    return replace(spec, options=merged, text=f"{replace(spec, options={}, text='')}:{written}")


def _play(request: Request, cell: _Cell) -> tuple[SweepRow, tuple[str, ...]]:
    result = run(cell.setup, request, warn=lambda note: None)
    if result.interrupted:
        raise Interrupted(result)
    row = SweepRow(cell.given, cell.varied, result.rules, result.engine, result.seats[0])
    return row, result.notes


def _command(
    table: Setup,
    bots: Sequence[Any],
    rule_lists: Mapping[str, Sequence[Any]],
    option_lists: Mapping[str, Sequence[Any]],
    rounds: int,
    seed: int,
) -> str:
    rules = {key: [value] for key, value in table.rules.changes().items()} | dict(rule_lists)
    words = [word for bot in bots for word in ("--bot", label_of(bot))]
    words += [word for preset in rules.pop("preset", ()) for word in ("--preset", preset)]
    for flag, lists in (("--rule", rules), ("--option", option_lists)):
        for key, values in lists.items():
            words += [flag, f"{key}={','.join(map(as_typed, values))}"]
    rest = f"--min-bet {table.min_bet} --max-bet {table.max_bet} --rounds {rounds} --seed {seed}"
    return f"charlie sweep {shlex.join(words)} {rest}"
