"""`charlie.arena`, and the steps that it shares with the command."""

import logging
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, fields, replace
from os import PathLike
from pathlib import Path
from typing import Any

from charlie.blackjack.arena.attempts import is_attempt
from charlie.blackjack.arena.feedback import check_feedback_folder
from charlie.blackjack.arena.outcomes import Arena, GameArena
from charlie.blackjack.arena.players import warnings_about
from charlie.blackjack.arena.report import check_arena_report
from charlie.blackjack.arena.run import run_arena
from charlie.blackjack.game.rules import Rules, RulesLike, as_rules
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.simulator.request import Request
from charlie.blackjack.simulator.run import one_or_more
from charlie.core.contract import DEFAULT_GAME
from charlie.core.errors import CharlieError, brief
from charlie.core.game import Game
from charlie.core.match_table import GameBotKind
from charlie.core.scalars import plain
from charlie.files.atomic import FilePath, check_apart, check_writable
from charlie.headless.arena import run_game_arena
from charlie.headless.entrants import Roster, entrants_from
from charlie.headless.own_histories import line_writer
from charlie.headless.python_table import configured_game
from charlie.headless.record_files import RecordFile
from charlie.headless.watching import Watching
from charlie.plugin.workers.supervisor import WorkerLimits

_LOG = logging.getLogger("charlie")
_MOST_SECONDS = 3600
_MOST_MEGABYTES = 1_048_576
_NARRATED_ROUNDS = 10


@dataclass(frozen=True, slots=True)
class Outputs:
    """The files that a run is to write. `feedback` is a folder."""

    reports: Sequence[Path] = ()
    grades: Path | None = None
    feedback: Path | None = None
    record: Path | None = None

    def named(self) -> list[tuple[str, Path]]:
        others = {"the grades": self.grades, "the feedback": self.feedback, "a record": self.record}
        reports = [("a report", path) for path in self.reports]
        return reports + [(role, path) for role, path in others.items() if path]

    def check(self) -> None:
        for path in self.reports:
            check_arena_report(path)
        if self.grades:
            check_writable(self.grades, (".csv",))
        if self.feedback:
            check_feedback_folder(self.feedback)
        if self.record:
            check_writable(self.record)

    def write(self, result: Arena | GameArena) -> None:
        if self.grades:
            result.write_grades(self.grades)
        if self.feedback:
            result.write_feedback(self.feedback)
        for path in self.reports:
            result.write_report(path)


def arena(
    bots: object,
    rounds: int | float | None = None,
    *,
    rules: RulesLike = None,
    game: str = DEFAULT_GAME,
    seed: int | None = None,
    only: str | Iterable[str] = (),
    decision_seconds: float = 1.0,
    memory: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    report: FilePath | Iterable[FilePath] | None = None,
    grades: FilePath | None = None,
    feedback: FilePath | None = None,
    record: FilePath | None = None,
    progress: Callable[[float], object] | None = None,
    narrate: Callable[[str], object] | None = None,
) -> Arena | GameArena:
    """Deal every bot the same cards, and rank them.

    `bots` is one or several specs, files, folders, archives, classes or instances. The other
    arguments are the command's options. For a guest game, `rules` maps its keys to values.
    `progress` is called with the share that is done, and `narrate` with each line of the story.

    >>> [each.bot for each in arena(["random", "basic"], 500, seed=1).standings]
    ['basic', 'random']
    """
    for name, callback in (("progress", progress), ("narrate", narrate)):
        if not (callback is None or callable(callback)):
            raise CharlieError(f"{name} is a function, such as print, not {brief(callback)}")
    reports = () if report is None else one_or_more(report)
    request = Request(rounds, seed, workers=workers, scheduler=scheduler, reports=reports)
    paths = (_path(path) for path in (grades, feedback, record))
    outputs = Outputs([Path(path) for path in reports], *paths)
    registry = BlackjackRegistry.discover()
    result = hold_arena(
        one_or_more(bots),
        as_rules(rules) if game == DEFAULT_GAME else configured_game(game, rules, registry),
        request,
        limits_from(plain(decision_seconds), plain(memory), ("decision_seconds", "memory")),
        outputs,
        one_or_more(only),
        Watching(narrate=narrate),
        progress or (lambda share: None),
    )
    outputs.write(result)
    return result


def _path(given: object) -> Path | None:
    if not isinstance(given, str | PathLike | None):
        raise CharlieError(f"grades, feedback and record are paths, not {brief(given)}")
    return None if given is None else Path(given)


def limits_from(seconds: Any, megabytes: Any, names: tuple[str, str]) -> WorkerLimits:
    """An outside bot's limits. `names` are what the user calls the two."""
    if type(seconds) not in (int, float) or not 0 < seconds <= _MOST_SECONDS:
        given = f"{seconds:g}" if type(seconds) is float else brief(seconds)
        raise CharlieError(f"{names[0]} is above 0 and at most {_MOST_SECONDS}, not {given}")
    if megabytes is None:
        return WorkerLimits(seconds)
    if type(megabytes) is not int or not 0 < megabytes <= _MOST_MEGABYTES:
        given = f"{megabytes:,}" if type(megabytes) is int else brief(megabytes)
        raise CharlieError(
            f"{names[1]} is in megabytes, and at most {_MOST_MEGABYTES:,}, not {given}"
        )
    return WorkerLimits(seconds, megabytes)


def hold_arena(
    sources: Sequence[object],
    game: Rules | Game,
    request: Request,
    limits: WorkerLimits,
    outputs: Outputs,
    only: Collection[str],
    watching: Watching,
    progress: Callable[[float], object],
    warn: Callable[[str], object] = _LOG.warning,
) -> Arena | GameArena:
    """Check the outputs, find the bots and play them. Only the record is written here."""
    outputs.check()
    if watching.narrate and not (watching.replay or request.rounds):
        request = replace(request, rounds=_NARRATED_ROUNDS)
    registry, written = BlackjackRegistry.discover(), [path for _, path in outputs.named()]
    kind = Kind.BOT if isinstance(game, Rules) else GameBotKind(game)
    with (
        entrants_from(sources, kind, registry, written, only, is_attempt) as entrants,
        _recording(outputs, entrants, watching, game) as watching,
    ):
        if isinstance(game, Rules):
            for entrant in entrants:
                for line in warnings_about(entrant, game, registry):
                    warn(line)
            found = run_arena(entrants, game, request, limits, progress, watching)
            return Arena(*(getattr(found, each.name) for each in fields(found)))
        rounds, seed = int(request.rounds or game.usual_rounds), request.pick_seed()
        where = request.workers, request.scheduler
        figures = run_game_arena(game, entrants, rounds, seed, limits, *where, progress, watching)
        measures = game.arena_measures
        return GameArena(game.title, figures, figures["identical"], entrants.skipped, measures)


@contextmanager
def _recording(
    outputs: Outputs, entrants: Roster, watching: Watching, game: Rules | Game
) -> Iterator[Watching]:
    """Refuse an output that would replace a bot or a download, and then open any record."""
    inputs = [("a bot", path) for each in entrants for path in (each.spec.path, *each.files)]
    inputs += [("a download", each.source) for each in entrants if Path(each.source).is_file()]
    check_apart(outputs.named(), inputs)
    with ExitStack() as stack:
        if outputs.record:
            file = stack.enter_context(
                closing(RecordFile(outputs.record, line_writer(outputs.record, game)))
            )
            watching = replace(watching, record=file.write)
        yield watching
