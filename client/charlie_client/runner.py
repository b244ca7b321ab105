"""Running a bot in a player's seat: `run_bot`, and what differs between blackjack and a guest."""

import sys
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from charlie.blackjack.game import events as ev
from charlie.blackjack.game.cards import Card
from charlie.blackjack.plugins.base import Bot, overrides
from charlie.blackjack.plugins.calls import ask_action, ask_bet
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.protocol.messages import Snapshot
from charlie.core.bots import GameBot, turn_in
from charlie.core.errors import brief
from charlie.core.match_table import MatchBot
from charlie.core.money import CENTS, Bet, BetLimits
from charlie.plugin.errors import PluginError
from charlie.plugin.factories import check_methods
from charlie.protocol.messages import GameSnapshot
from charlie_client.bot_seat import BotSeat, Summary, WatchedBot
from charlie_client.client import Client
from charlie_client.errors import ClientError
from charlie_client.game_table import GameConnection
from charlie_client.table import TableConnection

MISSED_HAND = -1


def _to_stderr(text: str) -> None:
    print(text, file=sys.stderr)


async def run_bot(
    bot: Bot | GameBot | WatchedBot,
    client: Client,
    table_id: str,
    rounds: int | None = None,
    *,
    human: bool = False,
    seed: int | None = None,
    summary: Summary | None = None,
    on_round: Callable[[Summary], object] | None = None,
    warn: Callable[[str], object] = _to_stderr,
) -> Summary:
    """Play `rounds` rounds, or until cancelled. A `summary` that is passed in is kept current."""
    seat_class: type[BotSeat[Any]]
    table: Any
    reloader = None
    if isinstance(bot, WatchedBot):
        bot, reloader = bot.bot, bot.reloader
    if isinstance(bot, Bot):
        check_methods("the bot", Kind.BOT, bot)
        seat_class, table = _BlackjackSeat, client.table(table_id)
    elif isinstance(bot, GameBot):
        seat_class, table = _GuestGameSeat, client.game_table(table_id)
    else:
        raise PluginError(f"run_bot takes a bot's instance, as in MyBot(), not {brief(bot)}")
    if client.token is None:
        raise ClientError("a seat needs an account: call `guest`, `register` or `login` first")
    summary = summary or Summary()
    async with table:
        seat = seat_class(bot, client, table, summary, Random(seed), human, warn, reloader)
        await seat.prepare()
        await table.sit()
        async for update in table:
            before = summary.rounds
            await seat.handle(update)
            if on_round and summary.rounds > before:
                on_round(summary)
            if summary.stopped or (rounds is not None and summary.rounds >= rounds):
                break
    return summary


class _BlackjackSeat(BotSeat[TableConnection]):
    _seen: list[Card] | None = None

    def _prepare_bot(self, bot: Any) -> None:
        bot.prepare(self.table.info.rules)

    def _bet_question(self, bankroll_cents: int) -> Callable[[], Bet | None]:
        table, info = self.table, self.table.info
        assert table.seat is not None
        limits = BetLimits(info.min_bet, info.max_bet, [each.name for each in info.side_bets])
        betting = table.view.betting_for(table.seat, info.rules, limits, self.random)
        # The view has yet to hear of a fresh stake.
        betting.bankroll_cents = bankroll_cents
        return partial(ask_bet, self.bot, betting, limits)

    def _turn_question(self) -> Callable[[], object]:
        turn = self.table.view.turn_for(self.table.info.rules, self.random)
        return partial(ask_action, self.bot, turn)

    def _net_cents(self) -> int | None:
        mine = self.table.mine
        if not (mine and mine.hands):
            return None
        hands = sum(hand.net_cents or 0 for hand in mine.hands)
        sides = sum(side.net_cents or 0 for side in mine.side_bets.values())
        return hands + sides + (mine.insurance_net_cents or 0)

    def _missed(self, snapshot: Snapshot) -> list[ev.Event]:
        state, known = snapshot.state, self._seen
        missed: list[ev.Event] = []
        if known is None:
            missed += [
                ev.Seated(s.seat, s.player_id, s.name, s.bot, s.balance_cents) for s in state.seats
            ]
        if known is None or state.seen[: len(known)] != known:
            cards = state.cards_in_shoe + len(state.seen)
            missed.append(ev.Shuffled(cards, False, state.commitment, state.composition))
            known = []
        return missed + [ev.CardDealt(MISSED_HAND, card) for card in state.seen[len(known) :]]

    async def _observe(self, events: list[ev.Event]) -> None:
        self._seen = self.table.view.seen
        await super()._observe(events)

    def _bot_observes(self) -> bool:
        return overrides(self.bot, "observe")


class _GuestGameSeat(BotSeat[GameConnection]):
    """The game must be installed here too, since it makes its bots' turns."""

    def _prepare_bot(self, bot: Any) -> None:
        from charlie.plugin.registry import Registry

        info = self.table.info
        game: Any = Registry.discover().game(info.game)
        self._game = game.configure(info.game, info.settings, None)
        if not isinstance(bot, self._game.Bot):
            raise PluginError(f"{type(bot).__name__} does not play {info.game}")
        MatchBot(self._game, bot).prepare()

    def _bet_question(self, bankroll_cents: int) -> Callable[[], Bet | None]:
        return partial(Bet, min(self.table.info.max_bet, bankroll_cents // CENTS))

    def _turn_question(self) -> Callable[[], object]:
        turn = turn_in(self.table.view, self._game.settings, self.random)
        return partial(MatchBot(self._game, self.bot).move, turn)

    def _net_cents(self) -> int | None:
        return self.table.mine.net_cents if self.table.mine else None

    def _missed(self, snapshot: GameSnapshot) -> list[ev.Event]:
        """The round so far. It starts with `MatchStarted`, at which a bot forgets the last."""
        return snapshot.state.log if snapshot.state.phase == "playing" else []
