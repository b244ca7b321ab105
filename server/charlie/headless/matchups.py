"""Two bots of a guest game playing each deal from both sides."""

from array import array
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

from charlie.core.bots import GameTurn
from charlie.core.contract import Agent
from charlie.core.events import Event
from charlie.core.game import Game
from charlie.core.match import Result
from charlie.core.match_rounds import MatchRound
from charlie.core.match_table import MatchAgent
from charlie.core.measures import values_by_round
from charlie.core.moves import Move
from charlie.core.wording import faces, story_of
from charlie.headless.entrants import Entrant
from charlie.headless.guest_table import GuestTable
from charlie.headless.watching import Wanted
from charlie.plugin.errors import PluginError, describe_fault
from charlie.plugin.maker import PluginMaker
from charlie.plugin.registry import Registry
from charlie.plugin.workers.supervisor import MOST_FAULTS, WorkerLimits

# By a figure's name, a bot's mean on each deal.
ByDeal = dict[str, "array[float]"]


@dataclass(frozen=True, slots=True)
class Matchup:
    """Some deals between two entrants, which get new instances for them.

    Where an entrant is `None`, moves are picked at random, to put the other to varied tests.
    """

    game: Game
    entrants: tuple[Entrant, Entrant | None]
    deals: range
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
    """Each bot's figures on each deal, its cents in all, and its faults.

    The bots are `alike` if every deal had the same moves from each side. `digest` stands for all
    the moves.
    """

    values: tuple[ByDeal, ByDeal] = field(default_factory=lambda: ({}, {}))
    net_cents: list[int] = field(default_factory=lambda: [0, 0])
    faults: tuple[list[GameFault], list[GameFault]] = field(default_factory=lambda: ([], []))
    broken: list[bool] = field(default_factory=lambda: [False, False])
    alike: bool = True
    digest: str = ""
    records: list[dict[str, Any]] = field(default_factory=list)
    story: list[str] = field(default_factory=list)

    @property
    def is_cut_short(self) -> bool:
        """Whether a bot is out, so that no more deals count."""
        return any(self.broken) or any(len(each) >= MOST_FAULTS for each in self.faults)

    def absorb(self, later: "Played") -> None:
        """Add the deals that follow these."""
        self.alike &= later.alike
        for side, values in enumerate(self.values):
            for name, more in later.values[side].items():
                values.setdefault(name, array("d")).extend(more)
            self.net_cents[side] += later.net_cents[side]
            self.faults[side].extend(later.faults[side][: MOST_FAULTS - len(self.faults[side])])
            self.broken[side] |= later.broken[side]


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


def play_matchup(matchup: Matchup) -> Played:
    played, registry, game = Played(), Registry.discover(), matchup.game
    with ExitStack() as workers:
        bots: list[tuple[str, Agent]] = []
        for seat in range(seats_for(game)):
            entrant = matchup.entrants[seat % 2]
            seed = f"{matchup.seed}/from deal {matchup.deals.start}/seat {seat}"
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
            _Match(matchup, bots, played).play()
    return played


class _Match:
    """The table of a matchup, which fills in `played`."""

    def __init__(self, matchup: Matchup, bots: list[tuple[str, Agent]], played: Played) -> None:
        self._matchup, self._played, self._seats = matchup, played, len(bots)
        self._round = matchup.deals.start * self._seats + 1
        self._title = " against ".join(name for name, _ in bots[:2])
        self._fault_lines: list[str] = []
        self._is_dealt = False
        self._table = GuestTable(matchup.game, bots, self._note_fault)
        self._table.start_afresh(f"{matchup.seed}/from deal {matchup.deals.start}")

    def play(self) -> None:
        matchup, played, digest = self._matchup, self._played, sha256()
        last = matchup.wanted.replay[0] if matchup.wanted.replay else None
        results: list[Result] = []
        for deal in matchup.deals:
            # The first place moves on each round, so the same shuffle is met from every side.
            rounds = [self._play_round(deal) for _ in range(self._seats)]
            moves = [" ".join(map(str, each.moves)) for each in rounds]
            played.alike &= len(set(moves)) == 1
            digest.update(repr(moves).encode())
            if played.is_cut_short:
                break
            results += [each.result for each in rounds]
            if last and self._round > last:
                break
        played.digest = digest.hexdigest()
        for side in (0, 1):
            self._add_up(side, results)

    def _add_up(self, side: int, results: Sequence[Result]) -> None:
        """Take the mean over each deal's rounds, and over the seats that the side holds."""
        measures, seats = self._matchup.game.arena_measures, self._seats
        own = [values_by_round(measures, results, seat) for seat in range(side, seats, 2)]
        self._played.net_cents[side] = int(sum(sum(each.pop("net_cents")) for each in own))
        for name in own[0]:
            sums = (
                sum(sum(each[name][start : start + seats]) for each in own)
                for start in range(0, len(results), seats)
            )
            self._played.values[side][name] = array("d", (s / (seats * len(own)) for s in sums))

    def _play_round(self, deal: int) -> MatchRound:
        table, wanted, self._is_dealt = self._table, self._matchup.wanted, True
        table.fix_deal(f"{self._matchup.seed}/deal {deal}")
        table.deal()
        if wanted.records:
            about = {"name": self._title, "note": f"round {self._round}"}
            self._played.records.append(table.record() | about)
        if wanted.tells(self._round):
            story = story_of(self._matchup.game, table.told, table.names)
            self._played.story += [f"Round {self._round}: {self._title}", *story]
            self._played.story += self._fault_lines
        self._fault_lines.clear()
        self._round += 1
        return table.round

    def _note_fault(self, seat: int, error: BaseException) -> None:
        entrant, reason = self._matchup.entrants[seat % 2], describe_fault(error)
        reason = entrant.with_own_paths(reason) if entrant else reason
        turns = [each for each in self._table.turns if each.seat == seat] if self._is_dealt else []
        hand = _hand_in(turns[-1]) if turns else None
        self._played.faults[seat % 2].append(GameFault(reason, self._round, hand))
        if hand:
            name = self._table.names[seat]
            self._fault_lines.append(f"  {name} holds {hand}: fault: {reason.splitlines()[0]}")


def _hand_in(turn: GameTurn) -> str:
    board = f", with {faces(turn.board)} on the table" if turn.board else ""
    return (faces(turn.cards) or "no cards") + board
