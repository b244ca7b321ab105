"""No-limit hold'em as a game of the house."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from charlie import CharlieError, games
from charlie_holdem import wording
from charlie_holdem.baselines import CallerBot, RandomBot
from charlie_holdem.betting import MOST_PLAYERS
from charlie_holdem.cards import DECK
from charlie_holdem.events import EVENTS
from charlie_holdem.learning import command
from charlie_holdem.match import HandResult, QuietMatch
from charlie_holdem.phh.fields import looks_like_phh
from charlie_holdem.phh.playing import replay_hands
from charlie_holdem.phh.writing import phh_table
from charlie_holdem.settings import Settings, blind_places
from charlie_holdem.tight import TightBot
from charlie_holdem.told_match import ToldMatch
from charlie_holdem.trained import RegressorBot, SavedPlayer
from charlie_holdem.turn import Bot, Turn, turn_from


class Holdem(games.Game):
    """No-limit Texas hold'em: two cards of your own, five to share, and bets up to your stack."""

    title = "Hold'em"
    deck = DECK
    max_players = MOST_PLAYERS
    Settings = Settings
    keeps_stacks = deals_in_order = True
    browser_folder = Path(__file__).parent / "web"
    history_extension = "phhs"
    events = EVENTS
    bot_template = Path(__file__).parent / "templates"
    Bot = Bot
    bots: ClassVar[Mapping[str, Callable[..., games.GameBot]]] = {
        "random": RandomBot,
        "caller": CallerBot,
        "tight": TightBot,
        "regressor": RegressorBot,
        ".safetensors": SavedPlayer,
    }
    default_advisor = "tight"
    trainers: ClassVar[Mapping[str, Callable[..., object]]] = {"regressor": command.regressor}

    def __init__(self, name: str, settings: Any) -> None:
        super().__init__(name, settings)
        # A cent won in each hand is this many big blinds in a hundred hands.
        self._per_100: float = 100 / (settings.big_blind * games.CENTS)
        self.measures = (games.Measure("bb_per_100", "bb/100", "+.1f", self._as_dealt),)

    @property
    def arena_measures(self) -> Sequence[games.Measure]:
        return (
            games.Measure("bb_per_100", "bb/100", "+.1f", self._by_equity),
            games.Measure("bb_per_100_as_dealt", "As dealt", "+.1f", self._as_dealt),
        )

    @property
    def limits(self) -> games.BetLimits:
        return games.BetLimits(self.settings.min_buy_in, self.settings.stake)

    def start(self, players: list[games.Player], cards: list[str]) -> ToldMatch:
        return ToldMatch(self.settings, players, cards)

    def playing_order(self, seats: list[int], before: Sequence[int]) -> list[int]:
        """The button moves to the next seat that is dealt in, whoever has come or gone."""
        if not before:
            return seats
        at = bisect_right(seats, before[-1]) % len(seats)
        big_blind = before[blind_places(len(before))[1]]
        # When a table drops to two, the button goes where it spares a second big blind in a row.
        if len(seats) == 2 and big_blind in seats:
            at = seats.index(big_blind)
        return seats[at + 1 :] + seats[: at + 1]

    def start_quickly(self, players: list[games.Player], cards: list[str]) -> QuietMatch:
        return QuietMatch(self.settings, players, cards)

    def turn(self, turn: games.GameTurn) -> Turn:
        return turn_from(turn)

    def narrate(
        self, event: games.Event, names: Mapping[int, str], log: Sequence[games.Event]
    ) -> str | None:
        return wording.line_for(event, names, log, self.settings)

    def describe_turn(self, turn: games.GameTurn, names: Mapping[int, str]) -> list[str]:
        return wording.table_in_words(turn_from(turn), names)

    def explain(self, turn: games.GameTurn, move: games.Move) -> str:
        return wording.hint_in_words(turn_from(turn), move)

    def write_history(self, seen: games.SeenRound) -> str:
        return phh_table(seen, self.settings)

    @classmethod
    def is_history(cls, name: str, start: str) -> bool:
        return looks_like_phh(name, start)

    @classmethod
    def replay_history(
        cls, text: str, narrate: Callable[[str], object]
    ) -> Iterator[dict[str, Any] | CharlieError]:
        return replay_hands(text, narrate)

    def _as_dealt(self, result: games.Result, seat: int) -> float:
        return result.net_cents[seat] * self._per_100

    def _by_equity(self, result: games.Result, seat: int) -> float:
        from charlie_holdem.odds import expected_nets

        assert isinstance(result, HandResult)
        nets = expected_nets(result.all_in) if result.all_in else result.net_cents
        return nets[seat] * self._per_100
