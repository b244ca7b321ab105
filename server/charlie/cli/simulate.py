"""`charlie simulate`."""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from charlie.cli import games
from charlie.cli.interrupts import INTERRUPTED
from charlie.cli.options import (
    AsJson,
    GameName,
    Preset,
    RuleChanges,
    Scheduler,
    Seed,
    Workers,
    optional_count,
    parse_count,
    rules_from,
)
from charlie.cli.output import (
    plugin_prints_aside,
    print_json,
    printable,
    progress_bar,
)
from charlie.core.contract import DEFAULT_GAME
from charlie.core.errors import BadBet, CharlieError, brief

if TYPE_CHECKING:
    from charlie.blackjack.simulator.setup import Setup
    from charlie.house.settings import TableConfig

_NARRATED_ROUNDS = 10
_PROGRESS_STEPS = 1000


class Engine(StrEnum):
    AUTO = "auto"
    EVENTS = "events"
    FAST = "fast"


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
    precision: Annotated[
        float | None,
        _option("--precision", "EV", "Play until each 95% interval is within ± this, or --rounds."),
    ] = None,
    game: GameName = DEFAULT_GAME,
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
        str | None, _option("--min-bet", "CHIPS", "The table's minimum. [default: 5]")
    ] = None,
    max_bet: Annotated[
        str | None, _option("--max-bet", "CHIPS", "The table's maximum. [default: 500]")
    ] = None,
    table: Annotated[
        str | None, _option("--table", "ID", "Start from a table in charlie.toml.")
    ] = None,
    config: Annotated[
        Path | None, _option("--config", "FILE", "The file that holds --table.")
    ] = None,
    engine: Annotated[Engine, typer.Option(help="What plays the rounds.")] = Engine.AUTO,
    workers: Workers = None,
    scheduler: Scheduler = None,
    bankroll: Annotated[
        str | None, _option("--bankroll", "CHIPS", "For the risk of ruin and the best ramp.")
    ] = None,
    spread: Annotated[
        str | None, _option("--spread", "N", "The best ramp's top bet over its lowest.")
    ] = None,
    reports: Annotated[
        list[Path] | None,
        _option("--report", "FILE", "Write .html, .png, .csv or .json. Repeatable."),
    ] = None,
    record: Annotated[
        Path | None, _option("--record", "FILE", "Write every round, for charlie replay.")
    ] = None,
    luck_free: Annotated[
        bool, typer.Option("--luck-free", help="Add figures without the luck of the cards.")
    ] = False,
    narrate: Annotated[bool, typer.Option("--narrate", help="Tell each hand.")] = False,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Play bots against the dealer or each other, and measure what each wins."""
    from charlie.blackjack.simulator.request import Request
    from charlie.blackjack.simulator.run import run, write_reports
    from charlie.cli.simulate_output import print_simulation, print_warning
    from charlie.plugin.registry import Registry

    request = Request(
        rounds=optional_count(rounds, "--rounds") or (_NARRATED_ROUNDS if narrate else None),
        seed=seed,
        precision=precision,
        engine=engine.value,
        workers=optional_count(workers, "--workers"),
        scheduler=scheduler,
        bankroll=optional_count(bankroll, "--bankroll"),
        spread=optional_count(spread, "--spread"),
        record=record,
        reports=reports or (),
    )
    listed = _listed_table(table, config)
    if listed and game not in (DEFAULT_GAME, listed.game.name):
        raise CharlieError(f"the table {listed.id!r} plays {listed.game.name}, not {game}")
    if (game := listed.game.name if listed else game) != DEFAULT_GAME:
        games.refuse_blackjack_options(
            game,
            {
                "--precision": precision,
                "--preset": preset,
                "--side-bet": side_bets,
                "--shoe-plugin": shoe,
                "--min-bet": min_bet,
                "--max-bet": max_bet,
                "--engine fast": engine is Engine.FAST,
                "--bankroll": bankroll,
                "--spread": spread,
                "--report": reports,
                "--luck-free": luck_free,
            },
        )
        registry = Registry.discover()
        guest = games.guest_game(game, rule, registry, listed.game if listed else None)
        games.simulate_guest(guest, registry, bots or [], request, as_json, narrate)
        return
    setup = _table_setup(listed)
    given: dict[str, Any] = {
        "bots": bots,
        "shoe": shoe,
        "min_bet": optional_count(min_bet, "--min-bet"),
        "max_bet": optional_count(max_bet, "--max-bet"),
    }
    setup = replace(
        setup,
        rules=rules_from(preset, rule, setup.rules),
        luck_free=luck_free,
        side_bets=_read_side_bets(side_bets or []),
        **{key: value for key, value in given.items() if value not in (None, [])},
    )
    tell = (lambda line: print(printable(line))) if narrate else None
    with (
        plugin_prints_aside(as_json),
        progress_bar("Playing", _PROGRESS_STEPS, shown=not narrate) as progress,
    ):
        result = run(
            setup,
            request,
            lambda _, share: progress(int(share * _PROGRESS_STEPS)),
            tell,
            print_warning,
        )
    try:
        if as_json:
            print_json(result.to_dict())
        else:
            if narrate:
                print()
            print_simulation(result)
    finally:
        write_reports(result, request)  # A closed pipe must not cost a long run its reports.
    if result.interrupted:
        raise typer.Exit(INTERRUPTED)


def _listed_table(table_id: str | None, config: Path | None) -> "TableConfig | None":
    if table_id is None:
        if config is not None:
            raise CharlieError("--config needs --table, to say which of its tables to play")
        return None
    from charlie.house.config import load_config

    return load_config(config).table(table_id)


def _table_setup(table: "TableConfig | None") -> "Setup":
    from charlie.blackjack.game.rules import Rules
    from charlie.blackjack.simulator.setup import Setup

    if table is None:
        return Setup(Rules(), ["basic"])
    from charlie.blackjack.live.game import Blackjack

    assert isinstance(table.game, Blackjack)
    terms = table.game.terms
    return Setup(
        terms.rules,
        table.bots or ["basic"],
        terms.shoe,
        offered_side_bets=terms.side_bets,
        min_bet=terms.limits.min_bet,
        max_bet=terms.limits.max_bet,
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
