"""The event engine: bots play through the same session as a live table."""

from collections.abc import Iterable
from contextlib import suppress
from random import Random
from typing import Any

from charlie.blackjack.analysis.tally import LuckFreeTally, SeatTally
from charlie.blackjack.game.actions import INSURANCE_ACTIONS, Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.events import BetPlaced, Event, Restaked, Seated, Shuffled
from charlie.blackjack.game.records import record_of
from charlie.blackjack.game.round import Round
from charlie.blackjack.game.rules import MAX_BOXES, MAX_SEATS, MOST_BETS_IN_A_ROUND
from charlie.blackjack.game.side_bets import STAKE_RETURNED, SideBetResult
from charlie.blackjack.game.stakes import Stake, share_bankroll
from charlie.blackjack.game.turn import Betting
from charlie.blackjack.plugins.base import overrides
from charlie.blackjack.plugins.calls import ask_action, ask_bet, custom_paytables, judge_side_bet
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.pack import Pack
from charlie.blackjack.simulator.chunks import Chunk
from charlie.blackjack.simulator.engine_seat import RunningCount, Seat
from charlie.blackjack.simulator.playbooks import ask_playbook
from charlie.blackjack.simulator.setup import NobodyBet, RunPlugins, Setup, SideBets, label_of
from charlie.blackjack.strategy.chart import Chart
from charlie.blackjack.strategy.counts import HI_LO, Count
from charlie.core.errors import IllegalAction
from charlie.core.events import Told, seen_by
from charlie.core.money import CENTS, Bet
from charlie.core.session import Session
from charlie.plugin.errors import PLUGIN_FAULTS, PluginError, quit_debugger
from charlie.plugin.tracebacks import describe_with_line

BANKROLL_CENTS = 1_000_000 * CENTS


class PluginFailed(PluginError):
    """A plugin raised or broke the rules in the middle of a simulation."""


class _NumberedPack(Pack):
    """A pack whose nth shoe is the same, whatever was played from the shoes before."""

    stream = ""
    _shoes = 0

    def _shuffle(self, cards: list[Card]) -> None:
        if len(cards) == len(self.cards):
            self._shoes += 1
            self._random.seed(f"{self.stream}/shoe {self._shoes}")
        super()._shuffle(cards)


class HeadlessTable:
    """Plays rounds as fast as its bots answer, with a chunk's random streams.

    Every public event is appended to `log`, and every settled round's record to `records`. So is
    that of a round in which a plugin fails, which is played out in silence.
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
        self._has_failed = False
        self._setup = setup
        self._seed = chunk.seed
        self._log = log
        self._records = records
        self._side_bets = SideBets(setup, run_plugins.registry)
        stakes = MOST_BETS_IN_A_ROUND + len(self._side_bets.names)
        self._enough_cents = setup.max_bet * CENTS * stakes * MAX_BOXES
        self._fresh_cents = max(BANKROLL_CENTS, 100 * self._enough_cents // MAX_BOXES)
        # Separate streams, so that a bot's coin flips neither move nor reveal the cards.
        shoe = run_plugins.make(Kind.SHOE, setup.shoe)
        kind = _NumberedPack if setup.numbered_shoes else Pack
        self._pack = kind(shoe, setup.rules, Random(f"{chunk.stream}/shoe"), self._judge)
        if isinstance(self._pack, _NumberedPack):
            self._pack.stream = chunk.stream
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
        # The seat that holds each place. A seat's further boxes get new places as they need them.
        self._owners = list(self.seats)
        counts: dict[Count, RunningCount] = {}
        charts: list[Chart | None] = []
        for seat in self.seats:
            try:
                run_plugins.prepare(seat.bot, setup.rules)
                playbook = ask_playbook(seat.bot, setup)
            except PLUGIN_FAULTS as error:
                raise self._failure(seat, "preparing", error) from error
            count = playbook.count if playbook else HI_LO
            seat.count = counts.setdefault(count, RunningCount(count))
            charts.append(playbook.usual_chart if playbook else None)
            if playbook and playbook.side_bets_from is not None:
                seat.side_bets_from = playbook.side_bets_from
        self._counts = list(counts.values())
        self._luck = None
        if setup.luck_free:
            from charlie.blackjack.simulator.luck_keeping import LuckKeeper

            self._luck = LuckKeeper(setup.rules, charts)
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

    def luck_free_tallies(self) -> list[LuckFreeTally]:
        """Each seat's sums without luck, if the setup asks for them. Call it once, at the end."""
        return self._luck.tallies() if self._luck else []

    def _play_round(self) -> None:
        pack = self._pack
        opening = self._session.open_betting()
        if self._hear:
            self._hear(opening)
        shuffled, earlier = isinstance(opening[0], Shuffled), len(pack.seen)
        for kept in self._counts:
            if shuffled:
                kept.points = kept.count.first_points(
                    pack.rules.decks, pack.composition, betting=True
                )
            kept.value = kept.count.value_of_points(kept.points, len(pack.cards) - earlier)
        stakes: list[Stake] = []
        for seat in self.seats:
            # Only a companion can find the table full, and it gives way.
            if not (len(stakes) < MAX_SEATS and self._take_bet(seat, stakes)):
                seat.unplayed[seat.count.value] += 1
        round_ = None
        if stakes:
            try:
                round_ = self._session.play_round(stakes, self._decide, self._hear)
            except PluginFailed as failure:
                if self._record_failed_round(failure):
                    failure.args = (f"{failure}\nThat round is the last in the record.",)
                raise
            self._add_up(round_)
        elif self._setup.stop_if_nobody_bets:
            raise NobodyBet
        else:
            pack.call_for_shuffle()
        if self._luck:
            counts, owners = [s.count.value for s in self.seats], [s.index for s in self._owners]
            self._luck.add(round_, shuffled, counts, owners)
        for kept in self._counts:
            kept.points += sum(map(kept.by_card.__getitem__, pack.seen[earlier:]))

    def _decide(self, round_: Round) -> Action:
        assert round_.turn is not None
        seat = self._owners[round_.turn.seat]
        turn = round_.turn_for(seat.random)
        try:
            return ask_action(seat.bot, turn)
        except PLUGIN_FAULTS as error:
            verb = "insuring" if turn.actions == INSURANCE_ACTIONS else "playing"
            raise self._failure(seat, f"{verb} {turn.hand} against {turn.upcard}", error) from error

    def _take_bet(self, seat: Seat, stakes: list[Stake]) -> bool:
        """Add the seat's boxes to `stakes`, and say whether it bet."""
        if seat.bankroll_cents < self._enough_cents:
            seat.bankroll_cents = self._fresh_cents
            self._announce([Restaked(seat.index, seat.bankroll_cents)])
        chips, boxes = self._setup.min_bet, 1
        sides = self._side_bets.placed if seat.count.value >= seat.side_bets_from else {}
        if seat.chooses_bets:
            if (bet := self._ask_for_bet(seat, len(stakes))) is None:
                return False
            chips, boxes, sides = bet.chips, bet.boxes, {**sides, **bet.side_bets}
            while len(seat.places) < boxes:
                self._add_place(seat)
        for place in seat.places[:boxes]:
            if self._hear:
                self._announce([BetPlaced(place, chips, dict(sides))])
            stakes.append(Stake(place, chips, seat.bankroll_cents, sides))
        if boxes > 1:
            share_bankroll(stakes[-boxes:])
        return True

    def _ask_for_bet(self, seat: Seat, places_taken: int) -> Bet | None:
        setup, side_bets = self._setup, self._side_bets
        # Each later seat is left one place.
        free = MAX_SEATS - places_taken - max(setup.reported_seats - 1 - seat.index, 0)
        betting = Betting(
            setup.rules,
            tuple(self._pack.seen),
            seat.bankroll_cents,
            seat.random,
            setup.min_bet,
            setup.max_bet,
            side_bets.names,
            self._pack.composition,
            min(free, MAX_BOXES),
        )
        try:
            return ask_bet(seat.bot, betting, side_bets.limits)
        except PLUGIN_FAULTS as error:
            raise self._failure(seat, "betting", error) from error

    def _add_place(self, seat: Seat) -> None:
        place = len(self._owners)
        self._owners.append(seat)
        seat.places.append(place)
        name = f"{seat.label}, box {len(seat.places)}"
        self._announce([Seated(place, f"bot-{place}", name, True, 0, seat.index)])

    def _judge(self, round_: Round, stake: Stake, name: str) -> SideBetResult:
        finished = round_.as_seen_by(stake)
        try:
            return judge_side_bet(self._side_bets[name], finished, stake.side_bets[name])
        except PLUGIN_FAULTS as error:
            if self._has_failed:
                return STAKE_RETURNED
            doing = f"judging {' '.join(finished.first_cards)} against {finished.upcard}"
            raise self._failure(f"the side bet {name!r}", doing, error) from error

    def _add_up(self, round_: Round) -> None:
        self._void_rounds += round_.voided
        stakes, first = round_.stakes, 0
        for last, stake in enumerate(stakes, 1):
            seat = self._owners[stake.seat]
            # A seat's boxes are side by side.
            if last == len(stakes) or self._owners[stakes[last].seat] is not seat:
                if round_.voided:
                    seat.unplayed[seat.count.value] += 1
                else:
                    seat.add(stakes[first:last])
                first = last
        if self._records is not None and not round_.voided:
            self._records.append(self._record_of(round_))

    def _record_of(self, round_: Round) -> dict[str, Any]:
        return record_of(round_) | custom_paytables(self._side_bets.made)

    def _record_failed_round(self, failure: PluginFailed) -> bool:
        """Finish the round with every seat standing, and say whether it could be recorded."""
        if self._records is None:
            return False
        session, self._has_failed = self._session, True
        try:
            while session.round.turn:
                session.play(None)
        except PLUGIN_FAULTS:
            return False  # The shoe has failed too, and the first fault is the one to report.
        with suppress(IllegalAction):  # A bot may have failed on hearing the round's result.
            session.settle()
        if not session.round.voided:
            self._records.append(self._record_of(session.round) | {"note": str(failure)})
        return not session.round.voided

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
        when = f"round {self._round_number:,} of seed {self._seed}"
        if quit_debugger(error):
            return PluginFailed(f"the run stopped in {when}: {cause}")
        return PluginFailed(f"{who} failed in {when}, {doing}: {cause}")
