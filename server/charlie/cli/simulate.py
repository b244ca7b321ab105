"""`charlie simulate`."""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from charlie.cli.options import AsJson, Preset, RuleChanges, Seed, parse_count, rules_from
from charlie.cli.output import (
    plugin_prints_aside,
    print_json,
    print_table,
    printable,
    progress_bar,
)
from charlie.game.errors import BadBet, CharlieError, brief
from charlie.game.money import format_chips

if TYPE_CHECKING:
    from charlie.simulator.results import BetResult, Simulation
    from charlie.simulator.setup import Setup


class Engine(StrEnum):
    AUTO = "auto"
    EVENTS = "events"


def _option(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help)


def simulate(
    bots: Annotated[
        list[str] | None,
        _option("--bot", "SPEC", "Seat a bot. Repeat for up to seven. [default: basic]"),
    ] = None,
    rounds: Annotated[
        str | None,
        _option("--rounds", "N", "Such as 5000, 1e6 or 1M. [default: 100k; 10 if narrated]"),
    ] = None,
    preset: Preset = None,
    rule: RuleChanges = None,
    side_bets: Annotated[
        list[str] | None,
        _option("--side-bet", "NAME=CHIPS", "A side bet that every seat places. Repeatable."),
    ] = None,
    shoe: Annotated[
        str | None, _option("--shoe-plugin", "SPEC", "The shoe. [default: standard]")
    ] = None,
    min_bet: Annotated[
        int | None, _option("--min-bet", "CHIPS", "The table's minimum. [default: 5]")
    ] = None,
    max_bet: Annotated[
        int | None, _option("--max-bet", "CHIPS", "The table's maximum. [default: 500]")
    ] = None,
    table: Annotated[
        str | None, _option("--table", "ID", "Start from a table in charlie.toml.")
    ] = None,
    config: Annotated[
        Path | None, _option("--config", "FILE", "The file that holds --table.")
    ] = None,
    engine: Annotated[Engine, typer.Option(help="What plays the rounds.")] = Engine.AUTO,
    workers: Annotated[str, _option("--workers", "N", "Processes to use; only 1.")] = "1",
    narrate: Annotated[bool, typer.Option("--narrate", help="Tell each hand.")] = False,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Play bots against the dealer, and measure what each wins."""
    from charlie.simulator.run import run

    count = (10 if narrate else 100_000) if rounds is None else parse_count(rounds, "--rounds")
    if parse_count(workers, "--workers") > 1:
        raise CharlieError("the event engine runs in one process, so --workers must be 1")
    setup = _table_setup(table, config)
    given: dict[str, Any] = {"bots": bots, "shoe": shoe, "min_bet": min_bet, "max_bet": max_bet}
    setup = replace(
        setup,
        rules=rules_from(preset, rule, setup.rules),
        side_bets=_read_side_bets(side_bets or []),
        **{key: value for key, value in given.items() if value not in (None, [])},
    )
    tell = (lambda line: print(printable(line))) if narrate else None
    with (
        plugin_prints_aside(as_json),
        progress_bar("Playing", count, shown=not narrate) as progress,
    ):
        result = run(setup, count, seed, progress, tell)
    if as_json:
        print_json(result.to_dict())
        return
    if narrate:
        print()
    _print_result(result)


def _table_setup(table_id: str | None, config: Path | None) -> "Setup":
    from charlie.game.rules import Rules
    from charlie.simulator.setup import Setup

    if table_id is None:
        if config is not None:
            raise CharlieError("--config needs --table, to say which of its tables to play")
        return Setup(Rules(), ["basic"])
    from charlie.house.config import load_config

    table = load_config(config).table(table_id)
    return Setup(
        table.rules,
        table.bots or ["basic"],
        table.shoe,
        offered_side_bets=table.side_bets,
        min_bet=table.min_bet,
        max_bet=table.max_bet,
    )


def _read_side_bets(texts: list[str]) -> dict[Any, int]:
    side_bets = {}
    for text in texts:
        name, _, chips = text.rpartition("=")
        if not name:
            raise BadBet(f"--side-bet takes NAME=CHIPS, such as 21+3=5, not {brief(text)}")
        if name in side_bets:
            raise BadBet(f"the side bet {name} is given twice")
        side_bets[name] = parse_count(chips, f"--side-bet {name}")
    return side_bets


def _print_result(result: "Simulation") -> None:
    played = f"{result.rounds:,} in {result.seconds:.1f} s, on the {result.engine} engine"
    if result.void_rounds:
        played += f"; {result.void_rounds:,} void, for want of cards"
    facts = {"Rules": result.rules.describe(), "Shoe": result.shoe, "Seed": str(result.seed)}
    print_table([*facts.items(), ("Rounds", played)], "<<")
    rows = [["Seat", "Bot", "EV", "Std error", "SD", "Net", "Initial bets", "Rounds"]]
    for number, seat in enumerate(result.seats, start=1):
        rows.append([str(number), seat.bot, *_figures(seat)])
        if seat.side_bets:
            parts = [("main game", seat.main), *seat.side_bets.items()]
            rows += [["", f"  {name}", *_figures(part)] for name, part in parts]
    print()
    print_table(rows, "><>>>>>>")
    print("\nEV is net chips over initial bets, positive for the player. SD is per round, in bets.")


def _figures(result: "BetResult") -> list[str]:
    return [
        "-" if result.ev is None else f"{result.ev:+.3%}",
        "-" if result.se is None else f"±{result.se:.3%}",
        "-" if result.sd is None else f"{result.sd:.3f}",
        format_chips(result.net_cents, signed=True),
        format_chips(result.initial_bets_cents),
        f"{result.rounds_played:,}",
    ]
