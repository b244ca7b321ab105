"""The event engine: bots play through the same session as a live table."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from random import Random
from typing import Any

from charlie.blackjack.analysis.tally import SeatTally, Tally
from charlie.blackjack.game.actions import INSURANCE_ACTIONS, Action, Outcome
from charlie.blackjack.game.events import BetPlaced, Event, Restaked, Seated, Shuffled
from charlie.blackjack.game.records import record_of
from charlie.blackjack.game.round import Round
from charlie.blackjack.game.rules import MAX_SEATS, MOST_BETS_IN_A_ROUND
from charlie.blackjack.game.side_bets import SideBetResult
from charlie.blackjack.game.stakes import Stake
from charlie.blackjack.game.turn import Betting
from charlie.blackjack.plugins.base import Bot, overrides
from charlie.blackjack.plugins.calls import ask_action, ask_bet, judge_side_bet
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.pack import Pack
from charlie.blackjack.simulator.chunks import Chunk
from charlie.blackjack.simulator.playbooks import ask_playbook
from charlie.blackjack.simulator.setup import NobodyBet, RunPlugins, Setup, SideBets, label_of
from charlie.blackjack.strategy.counts import HI_LO, Count
from charlie.core.events import Told, seen_by
from charlie.core.money import CENTS
from charlie.core.session import Session
from charlie.plugin.errors import PLUGIN_FAULTS, PluginError
from charlie.plugin.tracebacks import describe_with_line

BANKROLL_CENTS = 1_000_000 * CENTS


class PluginFailed(PluginError):
    """A plugin raised or broke the rules in the middle of a simulation."""


class RunningCount:
    """A count of the discards, kept up round by round. `value` is the one to bet by."""

    __slots__ = ("count", "running", "tags", "value")

    def __init__(self, count: Count) -> None:
        self.count = count
        self.tags = (0, *count.tags)  # By a card's value.
        self.running: float = count.initial
        self.value = 0


class Seat:
    """A bot, its money and its results."""

    __slots__ = (
        "bankroll_cents",
        "bot",
        "chooses_bets",
        "count",
        "index",
        "label",
        "net_cents",
        "outcomes",
        "random",
        "results",
        "side_bets",
        "unplayed",
    )
    count: RunningCount

    def __init__(self, index: int, label: str, bot: Bot, random: Random, cents: int) -> None:
        self.index = index
        self.label = label
        self.bot = bot
        self.random = random
        self.bankroll_cents = cents
        self.net_cents = 0
        self.chooses_bets = overrides(bot, "bet")
        self._start_tally()

    def add(self, stake: Stake) -> None:
        """Count the seat's part in a settled round."""
        net = main_net = stake.net_cents
        self.bankroll_cents += net
        self.net_cents += net
        for name in stake.side_results:
            side_net = stake.side_results[name].net_cents
            main_net -= side_net
            self.side_bets.setdefault(name, Tally()).add(stake.side_bets[name] * CENTS, side_net)
        self.results[self.count.value, stake.chips, main_net, net] += 1
        for hand in stake.hands:
            self.outcomes[hand.outcome] += 1

    def take_tally(self) -> SeatTally:
        """The sums since they were last taken."""
        tally = SeatTally(side_bets=self.side_bets, counts=Counter(self.unplayed))
        tally.outcomes.update({outcome: n for outcome, n in self.outcomes.items() if outcome})
        for (count, chips, main_net, net), times in self.results.items():
            tally.counts[count] += times
            _add(tally.total, times, chips * CENTS, net)
            _add(tally.main, times, chips * CENTS, main_net)
            _add(tally.by_count.setdefault(count, Tally()), times, chips * CENTS, main_net)
        self._start_tally()
        return tally

    def _start_tally(self) -> None:
        # Rounds end in few ways, and counting those is far quicker than keeping every sum.
        self.results: defaultdict[tuple[int, int, int, int], int] = defaultdict(int)
        self.unplayed: defaultdict[int, int] = defaultdict(int)
        self.outcomes: defaultdict[Outcome | None, int] = defaultdict(int)
        self.side_bets: dict[str, Tally] = {}

    def __str__(self) -> str:
        return f"the bot {self.label!r} in seat {self.index + 1}"


class HeadlessTable:
    """Plays rounds as fast as its bots answer, with a chunk's random streams.

    Every public event is appended to `log`, and every settled round's record to `records`.
    """

    def __init__(
        self,
        setup: Setup,
        run_plugins: RunPlugins,
        chunk: Chunk,
        log: list[Event] | None = None,
        records: list[dict[str, Any]] | None = None,
    ) -> None:
        self._round_number = chunk.start
        self._void_rounds = 0
        self._setup = setup
        self._seed = chunk.seed
        self._log = log
        self._records = records
        self._side_bets = SideBets(setup, run_plugins.registry)
        stakes = MOST_BETS_IN_A_ROUND + len(self._side_bets.names)
        self._enough_cents = setup.max_bet * CENTS * stakes
        self._fresh_cents = max(BANKROLL_CENTS, 100 * self._enough_cents)
        # Separate streams, so that a bot's coin flips neither move nor reveal the cards.
        shoe = run_plugins.make(Kind.SHOE, setup.shoe)
        self._pack = Pack(shoe, setup.rules, Random(f"{chunk.stream}/shoe"), self._judge)
        self._session = Session(self._pack)
        self.seats = [
            Seat(
                index,
                label_of(source),
                run_plugins.make(Kind.BOT, source),
                Random(f"{chunk.stream}/seat {index}"),
                self._fresh_cents,
            )
            for index, source in enumerate(setup.bots)
        ]
        counts: dict[Count, RunningCount] = {}
        for seat in self.seats:
            try:
                run_plugins.prepare(seat.bot, setup.rules)
                playbook = ask_playbook(seat.bot, setup)
            except PLUGIN_FAULTS as error:
                raise self._failure(seat, "preparing", error) from error
            count = playbook.count if playbook else HI_LO
            seat.count = counts.setdefault(count, RunningCount(count))
        self._counts = list(counts.values())
        # One instance in two seats must not count each card twice.
        observers = {id(s.bot): s for s in self.seats if overrides(s.bot, "observe")}
        self._observers = list(observers.values())
        self._hear = self._announce if observers or log is not None else None
        self._announce(
            Seated(seat.index, f"bot-{seat.index}", seat.label, True, seat.bankroll_cents)
            for seat in self.seats
        )

    def play(self, rounds: int) -> None:
        """Play on. A round that every seat sits out counts, deals nothing, and ends the shoe."""
        try:
            for _ in range(rounds):
                self._round_number += 1
                self._play_round()
        except (PluginFailed, NobodyBet):
            raise
        except PLUGIN_FAULTS as error:
            # Calls to the other plugins are guarded one by one, which is too slow for each card.
            shoe = f"the shoe {label_of(self._setup.shoe)!r}"
            raise self._failure(shoe, "dealing", error) from error

    def take_tallies(self) -> tuple[list[SeatTally], int]:
        """Each seat's sums, and the void rounds, since they were last taken."""
        void_rounds, self._void_rounds = self._void_rounds, 0
        return [seat.take_tally() for seat in self.seats], void_rounds

    def _play_round(self) -> None:
        pack, seats = self._pack, self.seats
        opening = self._session.open_betting()
        if self._hear:
            self._hear(opening)
        for kept in self._counts:
            if isinstance(opening[0], Shuffled):
                kept.running = kept.count.start(pack.rules.decks, pack.composition)
            kept.value = kept.count.value(kept.running, len(pack.cards) - len(pack.seen))
        stakes: list[Stake] = []
        for seat in seats:
            # Only a companion comes after the last seat, and it gives way to a full table.
            if len(stakes) < MAX_SEATS and (stake := self._take_bet(seat)):
                stakes.append(stake)
            else:
                seat.unplayed[seat.count.value] += 1
        if not stakes:
            if self._setup.stop_if_nobody_bets:
                raise NobodyBet
            pack.call_for_shuffle()
            return
        earlier = len(pack.seen)
        round_ = self._session.play_round(stakes, self._decide, self._hear)
        self._add_up(round_)
        for kept in self._counts:
            tags, running = kept.tags, kept.running
            for card in pack.seen[earlier:]:
                running += tags[card.value]
            kept.running = running

    def _decide(self, round_: Round) -> Action:
        assert round_.turn is not None
        seat = self.seats[round_.turn.seat]
        turn = round_.turn_for(seat.random)
        try:
            return ask_action(seat.bot, turn)
        except PLUGIN_FAULTS as error:
            verb = "insuring" if turn.actions == INSURANCE_ACTIONS else "playing"
            raise self._failure(seat, f"{verb} {turn.hand} against {turn.upcard}", error) from error

    def _take_bet(self, seat: Seat) -> Stake | None:
        if seat.bankroll_cents < self._enough_cents:
            seat.bankroll_cents = self._fresh_cents
            self._announce([Restaked(seat.index, seat.bankroll_cents)])
        setup, side_bets = self._setup, self._side_bets
        chips, sides = setup.min_bet, side_bets.placed
        if seat.chooses_bets:
            betting = Betting(
                setup.rules,
                tuple(self._pack.seen),
                seat.bankroll_cents,
                seat.random,
                setup.min_bet,
                setup.max_bet,
                side_bets.names,
                self._pack.composition,
            )
            try:
                bet = ask_bet(seat.bot, betting, side_bets.limits)
            except PLUGIN_FAULTS as error:
                raise self._failure(seat, "betting", error) from error
            if bet is None:
                return None
            chips, sides = bet.chips, {**sides, **bet.side_bets}
        if self._hear:
            self._announce([BetPlaced(seat.index, chips, dict(sides))])
        return Stake(seat.index, chips, seat.bankroll_cents, sides)

    def _judge(self, round_: Round, stake: Stake, name: str) -> SideBetResult:
        finished = round_.as_seen_by(stake)
        try:
            return judge_side_bet(self._side_bets[name], finished, stake.side_bets[name])
        except PLUGIN_FAULTS as error:
            doing = f"judging {' '.join(finished.first_cards)} against {finished.upcard}"
            raise self._failure(f"the side bet {name!r}", doing, error) from error

    def _add_up(self, round_: Round) -> None:
        self._void_rounds += round_.voided
        for stake in round_.stakes:
            seat = self.seats[stake.seat]
            if round_.voided:
                seat.unplayed[seat.count.value] += 1
            else:
                seat.add(stake)
        if self._records is not None and not round_.voided:
            self._records.append(record_of(round_))

    def _announce(self, told: Iterable[Told]) -> None:
        for each in told:
            event = seen_by(None, each)
            if self._log is not None:
                self._log.append(event)
            for seat in self._observers:
                try:
                    seat.bot.observe(event)
                except PLUGIN_FAULTS as error:
                    raise self._failure(seat, f"observing {event.type}", error) from error

    def _failure(self, who: object, doing: str, error: BaseException) -> PluginFailed:
        cause = describe_with_line(error)
        return PluginFailed(
            f"{who} failed in round {self._round_number:,} of seed {self._seed}, {doing}: {cause}"
        )


def _add(tally: Tally, times: int, bet: int, net: int) -> None:
    tally.rounds += times
    tally.bets += times * bet
    tally.net += times * net
    tally.bets_squared += times * bet * bet
    tally.net_squared += times * net * net
    tally.net_times_bets += times * net * bet
