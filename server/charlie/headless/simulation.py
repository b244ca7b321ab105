"""Simulating a guest game: its bots at one table, and what each of them wins."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from charlie.core.game import Game
from charlie.core.match_rounds import MatchRound, check_player_count
from charlie.core.money import CENTS
from charlie.headless.moments import Moments
from charlie.headless.table import BotTable
from charlie.plugin.errors import PluginError, quit_debugger
from charlie.plugin.maker import PluginMaker
from charlie.plugin.registry import Registry
from charlie.plugin.specs import Spec
from charlie.plugin.tracebacks import describe_with_line


@dataclass(slots=True)
class _SeatSums:
    nets: Moments = field(default_factory=Moments)
    wins: int = 0
    draws: int = 0
    figures: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))

    def summary(self, bot: str) -> dict[str, Any]:
        rounds, mean, se = self.nets.count or 1, self.nets.mean, self.nets.se
        return {
            **{name: total / rounds for name, total in self.figures.items()},
            "bot": bot,
            "net_cents": self.nets.total,
            "chips_per_round": None if mean is None else mean / CENTS,
            "se": None if se is None else se / CENTS,
            "wins": self.wins / rounds,
            "draws": self.draws / rounds,
        }


def simulate_game(
    game: Game,
    bots: Sequence[str],
    rounds: int,
    seed: int,
    registry: Registry,
    progress: Callable[[int], object] = lambda rounds: None,
    record: Callable[[list[dict[str, Any]]], object] | None = None,
) -> dict[str, Any]:
    """Play the rounds, or until Ctrl-C. A bot's first fault ends the run with `PluginError`.

    After each round, `progress` is given the number played, and `record` the round's record.
    A recorded round in which a bot fails is played out first, so that it is the last record.
    """
    check_player_count(len(bots), range(game.min_players, game.max_players + 1))
    table = game.open_table(PluginMaker(registry), Random(f"{seed}/cards"))
    sums, played, interrupted = [_SeatSums() for _ in bots], 0, False
    failures: list[PluginError] = []
    finishes_round = False

    def fail(seat: int, error: BaseException) -> None:
        failure = PluginError(
            f"the bot {bots[seat]!r} in seat {seat + 1} failed in round {played + 1:,} "
            f"of seed {seed}: {describe_with_line(error)}"
        )
        failure.__cause__ = error
        if not finishes_round or quit_debugger(error):
            raise failure
        failures.append(failure)

    seated = [(bot, table.make_bot(Spec.parse(bot))) for bot in bots]
    playing, started = BotTable(table, seated, str(seed), fail), time.perf_counter()
    finishes_round = record is not None
    try:
        while played < rounds:
            round_ = playing.play_round()
            if record and failures:
                record([table.record(round_) | {"note": str(failures[0])}])
                raise failures[0]
            _add(round_, sums)
            played += 1
            progress(played)
            if record:
                record([table.record(round_)])
    except KeyboardInterrupt:
        interrupted = True
    return {
        "version": 1,
        "game": game.name,
        "rules": game.describe()["settings"],
        "seed": seed,
        "rounds": played,
        "seconds": time.perf_counter() - started,
        "interrupted": interrupted,
        "seats": [each.summary(bot) for each, bot in zip(sums, bots, strict=True)],
    }


def _add(round_: MatchRound, sums: list[_SeatSums]) -> None:
    figures = round_.outcome()
    for place, net in enumerate(figures.pop("net_cents")):
        seat = sums[round_.stakes[place].seat]
        seat.nets.add(net)
        seat.wins += net > 0
        seat.draws += net == 0
        for name, values in figures.items():
            seat.figures[name] += values[place]
