"""Two bots of a guest game playing each deal from both sides."""

from contextlib import ExitStack
from dataclasses import dataclass, field
from hashlib import sha256
from random import Random
from typing import Any

from charlie.core.bots import GameTurn
from charlie.core.contract import Agent
from charlie.core.events import Event
from charlie.core.game import Game
from charlie.core.match_table import MatchAgent
from charlie.core.money import format_chips
from charlie.core.moves import Move
from charlie.headless.entrants import Entrant
from charlie.headless.table import BotTable
from charlie.headless.watching import Wanted
from charlie.plugin.errors import PluginError, describe_fault
from charlie.plugin.maker import PluginMaker
from charlie.plugin.registry import Registry
from charlie.plugin.workers.supervisor import MOST_FAULTS, WorkerLimits


@dataclass(frozen=True, slots=True)
class Matchup:
    """Where an entrant is `None`, moves are picked at random, to put the other to varied tests."""

    game: Game
    entrants: tuple[Entrant, Entrant | None]
    deals: int
    seed: int
    limits: WorkerLimits
    wanted: Wanted = field(default_factory=Wanted)


@dataclass(frozen=True, slots=True)
class GameFault:
    """What went wrong, and where. A bot that never loaded has no round."""

    reason: str
    round: int | None = None
    hand: str | None = None


@dataclass(slots=True)
class Played:
    """The first bot's cents on each deal, over all its sides, and each bot's faults.

    The bots are `alike` if every deal had the same moves from each side. `digest` stands for all
    the moves.
    """

    nets: list[int] = field(default_factory=list)
    faults: tuple[list[GameFault], list[GameFault]] = field(default_factory=lambda: ([], []))
    broken: list[bool] = field(default_factory=lambda: [False, False])
    alike: bool = True
    digest: str = ""
    records: list[dict[str, Any]] = field(default_factory=list)
    story: list[str] = field(default_factory=list)


def seats_for(game: Game) -> int:
    """The two bots take every other seat, so each must have as many as the other."""
    return game.min_players + game.min_players % 2


class _AtRandom(MatchAgent):
    observes = False

    def prepare(self) -> None:
        """It needs nothing."""

    def observe(self, event: Event) -> None:
        """It hears nothing."""

    def move(self, turn: GameTurn) -> Move:
        action = turn.random.choice(turn.actions)
        amounts = turn.amounts.get(action)
        return Move(action, turn.random.choice(amounts.as_range()) if amounts else None)


class _Watched(MatchAgent):
    """Passes everything on to a bot, and keeps its latest turn. It adds its moves to `moves`."""

    def __init__(
        self, game: Game, bot: Agent, name: str, moves: list[tuple[str, GameTurn, object]]
    ) -> None:
        super().__init__(game)
        self.observes = bot.observes
        self.turn: GameTurn | None = None
        self._bot, self._name, self._moves = bot, name, moves

    def prepare(self) -> None:
        self._bot.prepare()

    def observe(self, event: Event) -> None:
        self._bot.observe(event)

    def move(self, turn: GameTurn) -> Move:
        self.turn = turn
        move = self._bot.move(turn)
        assert isinstance(move, Move)
        self._moves.append((self._name, turn, move))
        return move


def play_matchup(matchup: Matchup) -> Played:
    played, registry, game = Played(), Registry.discover(), matchup.game
    with ExitStack() as workers:
        bots: list[tuple[str, Agent]] = []
        for seat in range(seats_for(game)):
            entrant, seed = matchup.entrants[seat % 2], f"{matchup.seed}/seat {seat}"
            if entrant is None:
                bots.append(("chance", _AtRandom(game)))
                continue
            maker = PluginMaker(registry, matchup.limits, on_output=lambda _: None, seed=seed)
            try:
                if entrant.problem:
                    raise PluginError(entrant.problem)
                bots.append((entrant.label, maker.game_bot(game, entrant.spec)))
                workers.callback(bots[-1][1].close)
            except PluginError as error:
                played.faults[seat % 2].append(GameFault(entrant.with_own_paths(str(error))))
                played.broken[seat % 2] = True
        if not any(played.broken):
            _Match(matchup, bots, registry, played).play()
    return played


class _Match:
    """The table of a matchup, which fills in `played`."""

    def __init__(
        self, matchup: Matchup, bots: list[tuple[str, Agent]], registry: Registry, played: Played
    ) -> None:
        self._matchup, self._played, self._cards, self._round = matchup, played, Random(), 1
        self._names = [name for name, _ in bots]
        self._moves: list[tuple[str, GameTurn, object]] = []
        self._bots = [_Watched(matchup.game, bot, name, self._moves) for name, bot in bots]
        self._table = matchup.game.open_table(PluginMaker(registry), self._cards)
        seated = list(zip(self._names, self._bots, strict=True))
        self._playing = BotTable(self._table, seated, str(matchup.seed), self._note_fault)

    def play(self) -> None:
        matchup, played, digest = self._matchup, self._played, sha256()
        last = matchup.wanted.replay[0] if matchup.wanted.replay else None
        for deal in range(matchup.deals):
            # The first place moves on each round, so the same shuffle is met from every side.
            rounds = [self._play_round(deal) for _ in self._bots]
            moves = [" ".join(map(str, each.moves)) for each in rounds]
            played.alike &= len(set(moves)) == 1
            digest.update(repr(moves).encode())
            if any(len(faults) >= MOST_FAULTS for faults in played.faults):
                break
            played.nets.append(
                sum(s.net_cents for r in rounds for s in r.stakes if s.seat % 2 == 0)
            )
            if last and self._round > last:
                break
        played.digest = digest.hexdigest()

    def _play_round(self, deal: int) -> Any:
        self._cards.seed(f"{self._matchup.seed}/deal {deal}")
        for seat, bot in enumerate(self._bots):
            self._table.vacate(seat)
            bot.turn = None
        round_, wanted = self._playing.play_round(), self._matchup.wanted
        if wanted.records and not round_.voided:
            about = {"name": " against ".join(self._names[:2]), "note": f"round {self._round}"}
            self._played.records.append(self._table.record(round_) | about)
        if wanted.tells(self._round):
            self._played.story += [
                f"Round {self._round}: {' against '.join(self._names[:2])}",
                *(f"  {name} holds {_hand_in(turn)}: {_said(m)}" for name, turn, m in self._moves),
                *(
                    f"  {self._names[each.seat]} {format_chips(each.net_cents, signed=True)}"
                    for each in round_.stakes
                ),
            ]
        self._moves.clear()
        self._round += 1
        return round_

    def _note_fault(self, seat: int, error: BaseException) -> None:
        entrant, turn = self._matchup.entrants[seat % 2], self._bots[seat].turn
        reason = describe_fault(error)
        reason = entrant.with_own_paths(reason) if entrant else reason
        self._played.faults[seat % 2].append(
            GameFault(reason, self._round, _hand_in(turn) if turn else None)
        )
        if turn:
            self._moves.append((self._names[seat], turn, f"fault: {reason.splitlines()[0]}"))


def _hand_in(turn: GameTurn) -> str:
    own, board = (" ".join(card or "??" for card in cards) for cards in (turn.cards, turn.board))
    return (own or "no cards") + (f", with {board} on the table" if board else "")


def _said(move: object) -> str:
    if not isinstance(move, Move):
        return str(move)
    return move.action + ("" if move.cents is None else f" {format_chips(move.cents)}")
