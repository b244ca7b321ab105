"""`charlie tournament`"""

import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from charlie.cli.options import (
    AsJson,
    GameName,
    Preset,
    RuleChanges,
    parse_count,
    rule_changes,
    rules_from,
)
from charlie.cli.output import print_json, print_table, printable
from charlie.cli.saved_guests import remember_token, remembered_token
from charlie.cli.tournament_entry import house_and_id
from charlie.core.contract import DEFAULT_GAME
from charlie.core.errors import CharlieError, unknown
from charlie.core.money import format_chips

if TYPE_CHECKING:
    from charlie.protocol.tournaments import TournamentStatus
    from charlie_client import Client

app = typer.Typer(
    help="Hold a live tournament at a running house.", no_args_is_help=True, rich_markup_mode=None
)

_HOUSE = "http://127.0.0.1:8000"
_STATES = {"waiting": "has not started", "finished": "is over"}
_LOOKING_AHEAD = (
    "Everyone gets the same cards, so a second entry could look ahead. "
    "--separate-shoes prevents that."
)

Id = Annotated[str, typer.Argument(metavar="ID", help="The tournament's id, or a link to it.")]
Url = Annotated[str, typer.Option("--url", help="The house.")]
Token = Annotated[
    str | None, typer.Option("--token", envvar="CHARLIE_TOKEN", help="Organise as this account.")
]


@app.command()
def new(
    url: Url = _HOUSE,
    rounds: Annotated[str, typer.Option(metavar="N", help="For each entrant.")] = "100",
    name: Annotated[str | None, typer.Option(help="Shown to entrants and onlookers.")] = None,
    game: GameName = DEFAULT_GAME,
    preset: Preset = None,
    rule: RuleChanges = None,
    chips: Annotated[str, typer.Option(metavar="N", help="What each starts with.")] = "1000",
    min_bet: Annotated[int | None, typer.Option(metavar="CHIPS", help="[default: 5]")] = None,
    max_bet: Annotated[int | None, typer.Option(metavar="CHIPS", help="[default: 500]")] = None,
    opponent: Annotated[
        list[str] | None, typer.Option(metavar="BOT", help="In a guest game. Repeatable.")
    ] = None,
    separate_shoes: Annotated[
        bool, typer.Option("--separate-shoes", help="Deal each entrant different cards.")
    ] = False,
    turn_seconds: Annotated[float, typer.Option(metavar="S", help="For a decision.")] = 30,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Fixes the cards, for anyone who knows it.")
    ] = None,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Make a tournament, and print the links to join it and to watch it."""
    limits = {"min_bet": min_bet, "max_bet": max_bet}
    settings = _settings(game, preset, rule) | {k: v for k, v in limits.items() if v is not None}
    terms = {
        "game": game,
        "settings": settings,
        "bots": opponent or [],
        "rounds": parse_count(rounds, "--rounds"),
        "chips": parse_count(chips, "--chips"),
        "turn_seconds": turn_seconds,
        "separate_shoes": separate_shoes,
        "seed": seed,
    } | ({"name": name} if name else {})

    async def create(client: "Client") -> "TournamentStatus":
        if not client.token:
            await client.guest()
        status = await client.new_tournament(**terms)
        remember_token(status.id, None, client.token)
        return status

    status = _ask(url, token, create)
    if as_json:
        _show(status, as_json)
    else:
        rows = [
            ["Tournament", status.id],
            ["Join", status.join_url],
            ["Watch", status.watch_url],
            ["Enter a bot", f"charlie bot FILE --tournament {status.join_url} --name NAME"],
            ["Start", f"charlie tournament start {status.join_url}"],
        ]
        print_table(rows, "<<")
    if not separate_shoes:
        print(_LOOKING_AHEAD, file=sys.stderr)


@app.command()
def start(tournament: Id, url: Url = _HOUSE, token: Token = None, as_json: AsJson = False) -> None:
    """Start play, or go on after a pause."""
    _steer(tournament, url, token, "start", as_json)


@app.command()
def pause(tournament: Id, url: Url = _HOUSE, token: Token = None, as_json: AsJson = False) -> None:
    """Stop dealing once the rounds in play are over."""
    _steer(tournament, url, token, "pause", as_json)


@app.command()
def end(tournament: Id, url: Url = _HOUSE, token: Token = None, as_json: AsJson = False) -> None:
    """End it now. Rounds in play do not count."""
    _steer(tournament, url, token, "end", as_json)


@app.command()
def remove(
    tournament: Id,
    name: Annotated[str, typer.Argument(metavar="NAME", help="As in the standings.")],
    url: Url = _HOUSE,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Remove an entrant."""
    url, tournament_id = house_and_id(tournament, url)

    async def remove_named(client: "Client") -> "TournamentStatus":
        entrants = (await client.tournament(tournament_id)).standings
        for each in entrants:
            if each.name.casefold() == name.strip().casefold():
                return await client.remove_entrant(tournament_id, each.number)
        raise CharlieError(unknown("entrant", name, [each.name for each in entrants]))

    _show(_ask(url, _organisers(tournament_id, token), remove_named), as_json)


@app.command()
def standings(
    tournament: Id,
    url: Url = _HOUSE,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write a CSV.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show the standings, with skill and luck once it is over."""
    from charlie.files.atomic import write_atomically
    from charlie.protocol.tournament_results import results_csv

    url, tournament_id = house_and_id(tournament, url)
    status = _ask(url, None, lambda client: client.tournament(tournament_id))
    if csv:
        write_atomically(csv, results_csv(status))
    _show(status, as_json)


def _settings(game: str, preset: str | None, changes: list[str] | None) -> dict[str, Any]:
    if game == DEFAULT_GAME:
        return {"rules": dict(rules_from(preset, changes).changes())}
    if preset:
        raise CharlieError(f"--preset is blackjack's; give the settings of {game} with --rule")
    return rule_changes(changes)


def _organisers(tournament_id: str, token: str | None) -> str:
    """The token of whoever made the tournament from this computer, or else the one given."""
    if found := remembered_token(tournament_id, None) or token:
        return found
    raise CharlieError(
        f"only the organiser can do that, and {tournament_id!r} was not made from this computer; "
        "use the computer or the browser that made it, or --token"
    )


def _steer(
    tournament: str,
    url: str,
    token: str | None,
    step: Literal["start", "pause", "end"],
    as_json: bool,
) -> None:
    url, tournament_id = house_and_id(tournament, url)

    async def steer(client: "Client") -> "TournamentStatus":
        # A mistyped id is named as such, before any word about who organises it.
        await client.tournament(tournament_id)
        client.token = _organisers(tournament_id, token)
        return await client.steer_tournament(tournament_id, step)

    _show(_ask(url, None, steer), as_json)


def _ask(
    url: str, token: str | None, question: Callable[["Client"], Awaitable["TournamentStatus"]]
) -> "TournamentStatus":
    import asyncio

    from charlie_client import Client

    async def ask() -> "TournamentStatus":
        async with Client(url, token) as client:
            return await question(client)

    return asyncio.run(ask())


def _show(status: "TournamentStatus", as_json: bool) -> None:
    from dataclasses import asdict

    if as_json:
        print_json({"version": 1, **asdict(status)})
        return
    state = _STATES.get(status.state, f"is {status.state}")
    print(printable(f"{status.name} {state}: {status.rounds:,} rounds of {status.game}.\n"))
    rows = [["Rank", "Name", "Chips", "Rounds", "Status", "Edge", "Skill", "Luck"]]
    for each in status.standings:
        parts = (each.edge_cents, each.skill_cents, each.luck_cents)
        rows.append(
            [
                *(str(each.rank), each.name, format_chips(each.chips_cents), f"{each.rounds:,}"),
                "unfinished" if status.finished and each.status == "playing" else each.status,
                *("" if cents is None else format_chips(cents, signed=True) for cents in parts),
            ]
        )
    columns = 8 if any(each.skill_cents is not None for each in status.standings) else 5
    if status.standings:
        print_table([row[:columns] for row in rows], "><>><>>>"[:columns])
    else:
        print(f"Nobody has joined. The link is {printable(status.join_url)}")
    if status.finished and not status.graded:
        print("\nThe decisions are still being priced. Ask again shortly for skill and luck.")
