"""`charlie bot`"""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Annotated, Any

import typer

from charlie.cli.options import optional_count
from charlie.cli.output import plugin_prints_aside, print_json, printable
from charlie.core.contract import DEFAULT_GAME
from charlie.core.errors import CharlieError
from charlie.core.money import format_chips

if TYPE_CHECKING:
    from charlie_client import Summary

INTERRUPTED = 130


def bot(
    spec: Annotated[
        str | None,
        typer.Argument(help="A bot's name or file. Default: gerty, or the game's first."),
    ] = None,
    url: Annotated[str, typer.Option(help="The house.")] = "http://127.0.0.1:8000",
    table: Annotated[str | None, typer.Option(help="A table's id. Default: the first.")] = None,
    tournament: Annotated[
        str | None, typer.Option(metavar="ID", help="Enter this tournament, by its id or link.")
    ] = None,
    game: Annotated[str | None, typer.Option(help="Default: the table's, or blackjack.")] = None,
    rounds: Annotated[str | None, typer.Option(metavar="N", help="Default: until Ctrl-C.")] = None,
    name: Annotated[str | None, typer.Option(help="The guest's name. Default: the bot's.")] = None,
    token: Annotated[
        str | None, typer.Option(envvar="CHARLIE_TOKEN", help="Play as this account.")
    ] = None,
    human: Annotated[bool, typer.Option("--human", help="Pause like a person.")] = False,
    reload: Annotated[
        bool, typer.Option("--reload", help="Pick up edits to the bot's file between rounds.")
    ] = False,
    seed: Annotated[int | None, typer.Option(help="Seeds the bot's own randomness.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the summary as JSON.")] = False,
) -> None:
    """Put a bot in a player's seat at a running house."""
    import asyncio
    from dataclasses import asdict

    from charlie.cli.choosing_tables import check_game, choose_table
    from charlie.cli.tournament_entry import enter, house_and_id, result_in_words
    from charlie.protocol.bodies import MAX_NAME_LENGTH
    from charlie_client import Client, ClientError, Refused, Summary, run_bot
    from charlie_client.entrant import until_the_end

    count, summary = optional_count(rounds, "--rounds"), Summary()
    if tournament and (table or rounds):
        raise CharlieError("a tournament has its own tables and rounds; drop --table and --rounds")

    def warn(text: str) -> None:
        print(printable(text), file=sys.stderr)

    def make_bot(played: str) -> tuple[Any, str]:
        return _watched_bot(spec, played, warn) if reload else _make_bot(spec, played)

    async def play(player: Any, client: Client, table_id: str) -> None:
        on_round = _show_round if sys.stderr.isatty() else None
        await run_bot(
            player,
            client,
            table_id,
            count,
            human=human,
            seed=seed,
            summary=summary,
            on_round=on_round,
            warn=warn,
        )

    async def compete(house: str, tournament_id: str) -> None:
        async with Client(house, token) as client:
            played = (await client.tournament(tournament_id)).game
            check_game(tournament_id, played, game)
            player, own_name = make_bot(played)
            with ExitStack() as held:
                wanted = name or own_name[:MAX_NAME_LENGTH]
                status = await enter(client, tournament_id, wanted, may_number=not name, held=held)
                assert status.entry is not None
                warn(f"{status.entry.name} is in {status.name}. Watch at {status.watch_url}")
                playing = play(player, client, status.entry.table_id)
                warn(result_in_words(await until_the_end(playing, client, status, summary)))
            summary.table = tournament_id

    async def visit() -> None:
        # Where the game is known, a bad spec is reported without a house.
        made = make_bot(game or DEFAULT_GAME) if game or not table else None
        async with Client(url, token) as client:
            table_id, played = await choose_table(client, table, game)
            player, own_name = made or make_bot(played)
            try:
                await (client.me() if token else client.guest(name or own_name[:MAX_NAME_LENGTH]))
            except Refused as refused:
                if name or refused.code != "name_taken":
                    raise
                # A player has registered the bot's own name, so the house picks one.
                await client.guest()
            await play(player, client, table_id)

    def report() -> None:
        if as_json:
            print_json({"version": 1, **asdict(summary)})
        else:
            print(printable(_in_words(summary)))

    try:
        with plugin_prints_aside(as_json), _ready_for_debugger(warn):
            asyncio.run(compete(*house_and_id(tournament, url)) if tournament else visit())
    except KeyboardInterrupt:
        summary.stopped = "interrupted"
        report()
        raise typer.Exit(INTERRUPTED) from None
    except ClientError as error:
        if summary.rounds:
            summary.stopped = str(error)
            report()
        raise
    report()


def _make_bot(spec: str | None, game: str) -> tuple[Any, str]:
    """A bot of the game, and its own name."""
    from charlie.blackjack.plugins.registry import BlackjackRegistry
    from charlie.cli.games import guest_game
    from charlie.core.match_table import GameBotKind
    from charlie.plugin.specs import Spec

    registry = BlackjackRegistry.discover()
    if game == DEFAULT_GAME:
        parsed = Spec.parse(spec or "gerty")
        player: Any = registry.create_bot(parsed)
    else:
        guest = guest_game(game, None, registry)
        if not (spec := spec or next(iter(guest.bot_names()), None)):
            raise CharlieError(f"{game} has no bots of its own; name a bot's file")
        parsed = Spec.parse(spec)
        player = registry.create(GameBotKind(guest), parsed)
    return player, parsed.path.stem if parsed.path else parsed.name


def _watched_bot(spec: str | None, game: str, warn: Callable[[str], object]) -> tuple[Any, str]:
    """As `_make_bot`, for a bot that is made again when its files are edited."""
    from charlie.plugin.registry import Registry
    from charlie.plugin.reloading import Reloader
    from charlie.plugin.sources import main_files
    from charlie.plugin.specs import Spec
    from charlie_client.bot_seat import WatchedBot

    files = main_files(Registry.discover(), Spec.parse(spec)) if spec else []
    reloader = Reloader(str(spec), files, lambda: _make_bot(spec, game)[0], warn)
    player, own_name = _make_bot(spec, game)
    if not files:
        raise CharlieError(f"--reload watches a bot's file, and {own_name} has none; name yours")
    return WatchedBot(player, reloader), own_name


@contextmanager
def _ready_for_debugger(warn: Callable[[str], object]) -> Iterator[None]:
    """At a terminal, warn of the clock when the bot first starts a debugger."""
    from charlie.plugin.breakpoints import before_debugger

    with ExitStack() as stack:
        has_warned = False

        def get_ready() -> None:
            nonlocal has_warned
            if not has_warned:
                has_warned = True
                warn("The table's clock keeps running while the bot is in the debugger.")
                stack.callback(_terminal_restorer())

        if sys.stdin and sys.stdin.isatty():
            stack.enter_context(before_debugger(get_ready))
        yield


def _terminal_restorer() -> Callable[[], object]:
    """Ctrl-C ends the program under the debugger's thread, which may have turned the echo off."""
    if sys.platform == "win32":
        return lambda: None
    import termios

    settings = termios.tcgetattr(sys.stdin)
    return lambda: termios.tcsetattr(sys.stdin, termios.TCSANOW, settings)


def _show_round(summary: "Summary") -> None:
    net, balance = format_chips(summary.net_cents, signed=True), format_chips(summary.balance_cents)
    print(f"Round {summary.rounds:,}: {net} so far, {balance} chips", file=sys.stderr)


def _in_words(summary: "Summary") -> str:
    lines = [
        f"Played {summary.rounds_played:,} of {summary.rounds:,} rounds at {summary.table}: "
        f"bet {format_chips(summary.bet_cents)}, "
        f"net {format_chips(summary.net_cents, signed=True)}, "
        f"bankroll {format_chips(summary.balance_cents)}."
    ]
    notes = {
        "Fresh stakes": summary.fresh_stakes,
        "Faults": summary.faults,
        "Reconnections": summary.reconnections,
        "Stopped": summary.stopped,
    }
    return "\n".join(lines + [f"{label}: {note}" for label, note in notes.items() if note])
