"""A guest game at a table with no server, where bankrolls never run out."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from charlie.core.bots import GameTurn
from charlie.core.contract import Agent
from charlie.core.events import BetPlaced, Event, Seated, Secret, Told, seen_by
from charlie.core.game import Game
from charlie.core.match import Player, Result
from charlie.core.match_events import CardsHeld
from charlie.core.match_rounds import (
    MatchRound,
    MatchStake,
    check_player_count,
    checked_result,
    shuffled,
)
from charlie.core.match_table import MatchBot
from charlie.core.money import CENTS, MAX_CHIPS, Bet
from charlie.core.moves import Move, offered_move
from charlie.core.session import Session
from charlie.plugin.errors import PLUGIN_FAULTS
from charlie.plugin.maker import PluginMaker
from charlie.plugin.registry import Registry


class _Heard:
    """What the seats have heard of a round: a spectator's log, and each seat's own secrets.

    Sorting the events once, and not once for each seat, is what keeps a full table quick.
    """

    def __init__(self, seats: int) -> None:
        self._public: list[Event] = []
        self._secrets: list[dict[int, Event]] = [{} for _ in range(seats)]
        # For each seat, and under `None` for the table, where its cards are told in the log.
        self._cards_at: dict[int | None, list[int]] = defaultdict(list)

    def hear(self, told: Sequence[Told]) -> None:
        for index, each in enumerate(told, len(self._public)):
            if isinstance(each, Secret):
                self._public.append(seen_by(None, each))
                each = self._secrets[each.seat][index] = seen_by(each.seat, each)
            else:
                self._public.append(each)
            if type(each) is CardsHeld:
                self._cards_at[each.seat].append(index)

    def log_of(self, seat: int) -> tuple[Event, ...]:
        log = self._public.copy()
        for index, event in self._secrets[seat].items():
            log[index] = event
        return tuple(log)

    def cards_of(self, holder: int | None, log: Sequence[Event]) -> tuple[str | None, ...]:
        """A seat's cards, or the table's, as the reader of this log was last told them."""
        for index in reversed(self._cards_at[holder]):
            if type(event := log[index]) is CardsHeld:
                return tuple(event.cards)
        return ()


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

    def deal(self, stacks_cents: Sequence[int] = ()) -> GameTurn | None:
        """Begin a round, and play on to the caller's turn. It gives `None` at the round's end.

        `stacks_cents` are what the seats begin with, in place of what they have or would bring.
        """
        table, session = self._table, self._session
        opening = session.open_betting()
        stakes: list[Any] = list(map(MatchStake, self.names, stacks_cents)) or [
            table.stake(seat, table.standing_bet(seat) or self._most, MAX_CHIPS * CENTS)
            for seat in self.names
        ]
        if self._observers:
            self._pass_on([*opening, *(BetPlaced(s.seat, s.cents // CENTS, {}) for s in stakes)])
        session.begin(stakes)
        self._stakes, self._heard = stakes, _Heard(len(stakes))
        self.told, self.turns = [], []
        return self._go_on(session.deal())

    def play(self, answer: object) -> GameTurn | None:
        """Answer the caller's turn, with `None` for silence, and play on as `deal` does."""
        return self._go_on(self._session.play(answer))

    def quick_results(self, stack_cents: int) -> Iterator[Result]:
        """The results that `deal` would give after `start_afresh`, with these stacks each round.

        Nothing is told, so it is only for a table that `can_play_quickly`.
        """
        game, seats, randoms = self._game, list(self.names), self._randoms
        stacks = dict.fromkeys(seats, stack_cents)
        bots = [agent.bot for agent in self._agents if isinstance(agent, MatchBot)]
        order: list[int] = []
        while True:
            order = game.playing_order(seats, order)
            players = [Player(seat, stack_cents) for seat in order]
            match = game.start_quickly(players, shuffled(game.deck, self._cards))
            match.deal()
            while match.result is None and (decision := match.decision):
                seat, turn = decision.seat, match.turn(randoms[decision.seat])
                try:
                    move = offered_move(bots[seat].play(turn), decision.actions, decision.amounts)
                except PLUGIN_FAULTS as error:
                    self._on_fault(seat, error)
                    move = Move(decision.silence)
                match.apply(seat, move)
            yield checked_result(match, stacks)

    @property
    def can_play_quickly(self) -> bool:
        is_offered = type(self._game).start_quickly is not Game.start_quickly
        return is_offered and all(type(a) is MatchBot and not a.observes for a in self._agents)

    def record(self) -> dict[str, Any]:
        """The record of the round that has just ended."""
        return self._table.record(self.round)

    def turn_of(self, seat: int) -> GameTurn:
        """The round as a seat knows it. Unless that seat must decide, it has no actions."""
        heard, offer = self._heard, self._session.round.turn
        log = heard.log_of(seat)
        is_asked = offer is not None and offer.seat == seat
        return GameTurn(
            seat,
            heard.cards_of(seat, log),
            heard.cards_of(None, log),
            offer.actions if offer and is_asked else (),
            dict(offer.amounts) if offer and is_asked else {},
            self._stakes[seat].cents,
            log,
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
            self._heard.hear(told)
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
        self._heard.hear(ending)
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
