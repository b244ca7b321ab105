"""The event engine: bots play the same round object that a live table does."""

import traceback
from collections.abc import Iterable
from pathlib import Path
from random import Random

from charlie.game.actions import INSURANCE_ACTIONS
from charlie.game.errors import CharlieError
from charlie.game.events import BetPlaced, BettingOpened, Event, Restaked, Seated
from charlie.game.money import CENTS
from charlie.game.round import Round
from charlie.game.side_bets import SideBetResult
from charlie.game.stakes import Stake
from charlie.game.turn import Betting
from charlie.plugin.base import Bot
from charlie.plugin.calls import ask_action, ask_bet, judge_side_bet
from charlie.plugin.errors import PLUGIN_FAULTS, PluginError, describe_fault
from charlie.plugin.pack import Pack
from charlie.plugin.registry import Kind, Registry
from charlie.simulator.setup import Setup, SideBets, label_of, make
from charlie.simulator.tally import SeatTally, Tally

BANKROLL_CENTS = 1_000_000 * CENTS
_MOST_BETS_IN_A_ROUND = 9  # Four doubled hands and insurance.


class PluginFailed(PluginError):
    """A plugin raised or broke the rules in the middle of a simulation."""


class Seat:
    """A bot, its money and its results."""

    __slots__ = ("bankroll_cents", "bot", "chooses_bets", "index", "label", "random", "tally")

    def __init__(self, index: int, label: str, bot: Bot, random: Random, cents: int) -> None:
        self.index = index
        self.label = label
        self.bot = bot
        self.random = random
        self.bankroll_cents = cents
        self.chooses_bets = _overrides(bot.bet, Bot.bet)
        self.tally = SeatTally()

    def __str__(self) -> str:
        return f"the bot {self.label!r} in seat {self.index + 1}"


class HeadlessTable:
    """Plays rounds as fast as its bots answer. Every public event is appended to `log`, if any."""

    def __init__(
        self, setup: Setup, registry: Registry, seed: int, log: list[Event] | None = None
    ) -> None:
        self.rounds = self.void_rounds = 0
        self._setup = setup
        self._seed = seed
        self._log = log
        self._side_bets = SideBets(setup, registry)
        stakes = _MOST_BETS_IN_A_ROUND + len(self._side_bets.names)
        self._enough_cents = setup.max_bet * CENTS * stakes
        self._fresh_cents = max(BANKROLL_CENTS, 100 * self._enough_cents)
        # Separate streams, so that a bot's coin flips neither move nor reveal the cards.
        shoe = make(Kind.SHOE, setup.shoe, registry)
        self._pack = Pack(shoe, setup.rules, Random(f"{seed}/shoe"))
        self.seats = [
            Seat(
                index,
                label_of(source),
                make(Kind.BOT, source, registry),
                Random(f"{seed}/seat {index}"),
                self._fresh_cents,
            )
            for index, source in enumerate(setup.bots)
        ]
        for seat in self.seats:
            try:
                seat.bot.prepare(setup.rules)
            except PLUGIN_FAULTS as error:
                raise self._failure(seat, "preparing", error) from error
        # One instance in two seats must not count each card twice.
        observers = {id(s.bot): s for s in self.seats if _overrides(s.bot.observe, Bot.observe)}
        self._observers = list(observers.values())
        self._heard = bool(observers) or log is not None
        self._announce(
            Seated(seat.index, f"bot-{seat.index}", seat.label, True, seat.bankroll_cents)
            for seat in self.seats
        )

    def play(self, rounds: int) -> None:
        """Play on for `rounds` rounds. One that every seat sits out counts, and uses no card."""
        try:
            for _ in range(rounds):
                self.rounds += 1
                self._play_round()
        except PluginFailed:
            raise
        except PLUGIN_FAULTS as error:
            # Calls to the other plugins are guarded one by one, which is too slow for each card.
            shoe = f"the shoe {label_of(self._setup.shoe)!r}"
            raise self._failure(shoe, "dealing", error) from error

    def _play_round(self) -> None:
        pack, heard, seats = self._pack, self._heard, self.seats
        shuffled = pack.shuffle_if_due()
        if heard:
            self._announce([shuffled, BettingOpened()] if shuffled else [BettingOpened()])
        stakes = []
        for seat in seats:
            if stake := self._take_bet(seat):
                stakes.append(stake)
        if not stakes:
            return
        round_ = pack.new_round(stakes)
        events = round_.deal()
        while True:
            if heard:
                self._announce(events)
            if round_.turn is None:
                break
            seat = seats[round_.turn.seat]
            turn = round_.turn_for(pack.discards, seat.random)
            try:
                action = ask_action(seat.bot, turn)
            except PLUGIN_FAULTS as error:
                verb = "insuring" if turn.actions == INSURANCE_ACTIONS else "playing"
                doing = f"{verb} {turn.hand} against {turn.upcard}"
                raise self._failure(seat, doing, error) from error
            events = round_.play(action)
        if round_.voided:
            self.void_rounds += 1
        else:
            self._settle(round_)
        pack.discard(round_)

    def _take_bet(self, seat: Seat) -> Stake | None:
        if seat.bankroll_cents < self._enough_cents:
            seat.bankroll_cents = self._fresh_cents
            self._announce([Restaked(seat.index, seat.bankroll_cents)])
        setup, side_bets = self._setup, self._side_bets
        chips, sides = setup.min_bet, side_bets.placed
        if seat.chooses_bets:
            betting = Betting(
                setup.rules,
                tuple(self._pack.discards),
                seat.bankroll_cents,
                seat.random,
                setup.min_bet,
                setup.max_bet,
                side_bets.names,
            )
            try:
                bet = ask_bet(seat.bot, betting, side_bets.limits)
            except PLUGIN_FAULTS as error:
                raise self._failure(seat, "betting", error) from error
            if bet is None:
                return None
            chips, sides = bet.chips, {**sides, **bet.side_bets}
        if self._heard:
            self._announce([BetPlaced(seat.index, chips, dict(sides))])
        return Stake(seat.index, chips, seat.bankroll_cents, sides)

    def _settle(self, round_: Round) -> None:
        results: dict[tuple[int, str], SideBetResult] = {}
        for stake in round_.stakes:
            if stake.side_bets:
                self._judge_side_bets(round_, stake, results)
        events = round_.settle(results)
        for stake in round_.stakes:
            seat, bet, net = self.seats[stake.seat], stake.chips * CENTS, stake.net_cents
            seat.bankroll_cents += net
            seat.tally.total.add(bet, net)
            for name in stake.side_bets:
                net -= results[stake.seat, name].net_cents
            seat.tally.main.add(bet, net)
        if self._heard:
            self._announce(events)

    def _judge_side_bets(
        self, round_: Round, stake: Stake, results: dict[tuple[int, str], SideBetResult]
    ) -> None:
        finished = round_.as_seen_by(stake)
        tallies = self.seats[stake.seat].tally.side_bets
        for name, chips in stake.side_bets.items():
            try:
                result = judge_side_bet(self._side_bets[name], finished, chips)
            except PLUGIN_FAULTS as error:
                doing = f"judging {' '.join(finished.first_cards)} against {finished.upcard}"
                raise self._failure(f"the side bet {name!r}", doing, error) from error
            results[stake.seat, name] = result
            if name not in tallies:
                tallies[name] = Tally()
            tallies[name].add(chips * CENTS, result.net_cents)

    def _announce(self, events: Iterable[Event]) -> None:
        for event in events:
            if self._log is not None:
                self._log.append(event)
            for seat in self._observers:
                try:
                    seat.bot.observe(event)
                except PLUGIN_FAULTS as error:
                    raise self._failure(seat, f"observing {event.type}", error) from error

    def _failure(self, who: object, doing: str, error: BaseException) -> PluginFailed:
        cause = describe_fault(error)
        if not isinstance(error, CharlieError):
            frame = traceback.extract_tb(error.__traceback__)[-1]
            cause += f" ({Path(frame.filename).name}, line {frame.lineno})"
        return PluginFailed(
            f"{who} failed in round {self.rounds:,} of seed {self._seed}, {doing}: {cause}"
        )


def _overrides(method: object, default: object) -> bool:
    return getattr(method, "__func__", None) is not default
