"""A guest game at a table with no server, where bankrolls never run out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from charlie.core.bots import GameTurn
from charlie.core.contract import Agent
from charlie.core.events import BetPlaced, Event, Seated, Told, seen_by
from charlie.core.game import Game
from charlie.core.match_events import CardsHeld
from charlie.core.match_rounds import MatchRound, check_player_count
from charlie.core.money import CENTS, MAX_CHIPS, Bet
from charlie.core.session import Session
from charlie.plugin.errors import PLUGIN_FAULTS
from charlie.plugin.maker import PluginMaker
from charlie.plugin.registry import Registry


@dataclass(slots=True)
class _Heard:
    """What one seat has heard of a round. It catches up only when the seat must decide."""

    stack_cents: int
    log: tuple[Event, ...] = ()
    cards: tuple[str | None, ...] = ()
    board: tuple[str | None, ...] = ()


class GuestTable:
    """Steps a session, and asks each seat's bot for its moves. The caller plays a seat with none.

    `on_fault` gets a seat and its bot's error; if it returns, silence plays. `told` has the latest
    round's events with their secrets, and `turns` has what each of its decisions was made from.
    """

    def __init__(
        self,
        game: Game,
        bots: Sequence[tuple[str, Agent | None]],
        on_fault: Callable[[int, BaseException], object],
    ) -> None:
        check_player_count(len(bots), range(game.min_players, game.max_players + 1))
        self.told: list[Told] = []
        self.turns: list[GameTurn] = []
        self.names = {seat: name for seat, (name, _) in enumerate(bots)}
        self._game, self._on_fault = game, on_fault
        self._agents = [agent for _, agent in bots]
        self._observers = [(n, bot) for n, bot in enumerate(self._agents) if bot and bot.observes]
        # Each seat has a stream of its own, so that a bot's coin flips move nobody else's.
        self._cards, self._randoms = Random(), [Random() for _ in bots]
        self._open_table()
        for seat, agent in enumerate(self._agents):
            if agent:
                self._ask(seat, agent.prepare)
        cents = MAX_CHIPS * CENTS
        self._pass_on([Seated(n, f"bot-{n}", name, True, cents) for n, name in self.names.items()])

    @property
    def round(self) -> MatchRound:
        """The round that began last."""
        return self._session.round

    def start_afresh(self, seed: str) -> None:
        """Seed the cards and the bots' randomness. Stacks are new, and seat 0 has first place."""
        self._cards.seed(f"{seed}/cards")
        for seat, random in enumerate(self._randoms):
            random.seed(f"{seed}/seat {seat}")
        self._open_table()

    def fix_deal(self, seed: str) -> None:
        """Give the next round the cards of this seed, and new stacks."""
        self._cards.seed(seed)
        for seat in self.names:
            self._table.vacate(seat)

    def deal(self) -> GameTurn | None:
        """Begin a round, and play on to the caller's turn. It gives `None` at the round's end."""
        table, session = self._table, self._session
        opening = session.open_betting()
        bets = [table.standing_bet(seat) or self._most for seat in self.names]
        if self._observers:
            self._pass_on([*opening, *(BetPlaced(n, bet.chips, {}) for n, bet in enumerate(bets))])
        stakes = [table.stake(seat, bet, MAX_CHIPS * CENTS) for seat, bet in enumerate(bets)]
        session.begin(stakes)
        self._heard = [_Heard(stake.cents) for stake in stakes]  # type: ignore[attr-defined]
        self.told, self.turns = [], []
        return self._go_on(session.deal())

    def play(self, answer: object) -> GameTurn | None:
        """Answer the caller's turn, with `None` for silence, and play on as `deal` does."""
        return self._go_on(self._session.play(answer))

    def record(self) -> dict[str, Any]:
        """The record of the round that has just ended."""
        return self._table.record(self.round)

    def turn_of(self, seat: int) -> GameTurn:
        """The round as a seat knows it. Unless that seat must decide, it has no actions."""
        heard, offer = self._heard[seat], self._session.round.turn
        news = [seen_by(seat, each) for each in self.told[len(heard.log) :]]
        for event in news:
            if type(event) is CardsHeld:
                if event.seat == seat:
                    heard.cards = tuple(event.cards)
                elif event.seat is None:
                    heard.board = tuple(event.cards)
        heard.log += tuple(news)
        is_asked = offer is not None and offer.seat == seat
        return GameTurn(
            seat,
            heard.cards,
            heard.board,
            offer.actions if offer and is_asked else (),
            dict(offer.amounts) if offer and is_asked else {},
            heard.stack_cents,
            heard.log,
            self._game.settings,
            self._randoms[seat],
        )

    def _open_table(self) -> None:
        self._table = self._game.open_table(PluginMaker(Registry()), self._cards)
        self._session: Session[MatchRound] = Session(self._table.dealing)
        self._most = Bet(self._table.limits.max_bet)

    def _go_on(self, told: Sequence[Told]) -> GameTurn | None:
        session, round_ = self._session, self._session.round
        while True:
            self.told += told
            if self._observers:
                self._pass_on(told)
            if (offer := round_.turn) is None:
                break
            turn, agent = self.turn_of(offer.seat), self._agents[offer.seat]
            self.turns.append(turn)
            if agent is None:
                return turn
            told = session.play(self._ask(offer.seat, agent.move, turn))
        ending = session.settle()
        self.told += ending
        self._pass_on(ending)
        session.finish()
        return None

    def _pass_on(self, told: Sequence[Told]) -> None:
        for seat, agent in self._observers:
            for each in told:
                self._ask(seat, agent.observe, seen_by(seat, each))

    def _ask(self, seat: int, method: Callable[..., object], *arguments: object) -> object:
        try:
            return method(*arguments)
        except PLUGIN_FAULTS as error:
            self._on_fault(seat, error)
            return None
