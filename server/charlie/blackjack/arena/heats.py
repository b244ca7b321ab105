"""One bot playing a run of shoes, many at a time so that its decisions travel in batches."""

import math
from array import array
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from random import Random
from typing import Any

from charlie.blackjack.arena.costs import Costs
from charlie.blackjack.arena.players import LIMITS, Answer, Player, Question, seated
from charlie.blackjack.arena.results import FaultReport
from charlie.blackjack.arena.round_notes import RoundNotes, hand_in
from charlie.blackjack.game.actions import INSURANCE_ACTIONS, Action
from charlie.blackjack.game.events import BetPlaced, Event, Restaked, Seated
from charlie.blackjack.game.round import Round
from charlie.blackjack.game.rules import MOST_BETS_IN_A_ROUND, Rules
from charlie.blackjack.game.stakes import Stake
from charlie.blackjack.game.turn import Betting, Turn
from charlie.blackjack.kernel.deal_log import DealLog
from charlie.blackjack.kernel.luck_sums import by_shoe
from charlie.blackjack.plugins.pack import Pack
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.simulator.engine import BANKROLL_CENTS
from charlie.blackjack.simulator.luck_keeping import meter_for
from charlie.core.events import Told, seen_by
from charlie.core.money import CENTS, Bet
from charlie.core.session import Session
from charlie.headless.entrants import Entrant
from charlie.headless.watching import Wanted
from charlie.plugin.errors import PluginError
from charlie.plugin.workers.supervisor import Fault, WorkerLimits

HEAT_ROUNDS = 125_000  # Enough that starting a worker is a small part of a heat.
MOST_OUTPUT = 2000

_TABLES = 32
_CARDS_IN_A_ROUND = 5.42
_ENOUGH_CENTS = MOST_BETS_IN_A_ROUND * LIMITS.max_bet * CENTS
_SEAT, _STAND_IN_SEAT = 0, 1
# The bot's method that each step of a worker calls.
_DURING = {"play": "play", "bet": "bet", "tell": "observe"}


@dataclass(frozen=True, slots=True)
class Heat:
    """`sampled` is the share of decisions that the solver prices."""

    place: int
    entrant: Entrant
    shoes: range
    rules: Rules
    seed: int
    sampled: float
    limits: WorkerLimits
    wanted: Wanted


@dataclass(slots=True)
class HeatResult:
    """The arrays are by shoe: its cents won, bet, and won without luck.

    `digest` stands for every bet and play that the bot made.
    """

    place: int
    shoes: range
    nets: "array[int]"
    bets: "array[int]"
    luck_free_nets: "array[int]"
    net_squared: int = 0
    rounds: int = 0
    sat_out: int = 0
    costs: Costs = field(default_factory=Costs)
    faults: list[FaultReport] = field(default_factory=list)
    broken: bool = False
    output: str = ""
    digest: bytes = b""
    records: list[dict[str, Any]] = field(default_factory=list)
    story: list[str] = field(default_factory=list)

    def hear(self, text: str) -> None:
        self.output += text[: MOST_OUTPUT - len(self.output)]


def rounds_per_shoe(rules: Rules) -> float:
    """About how many rounds a lone player gets. The last one runs past the cut card."""
    return max(rules.cut_card / _CARDS_IN_A_ROUND + 0.4, 1)


def cut_into_heats(shoes: int, rules: Rules) -> Iterator[range]:
    """The cuts depend on the rules alone, so the workers cannot change the answer."""
    size = math.ceil(HEAT_ROUNDS / rounds_per_shoe(rules))
    return (range(start, min(start + size, shoes)) for start in range(0, shoes, size))


def play_heat(heat: Heat) -> HeatResult:
    zeros = [0] * len(heat.shoes)
    nets, bets, luck_free_nets = (array("q", zeros) for _ in range(3))
    result = HeatResult(heat.place, heat.shoes, nets, bets, luck_free_nets)
    registry = BlackjackRegistry.discover()
    notes = RoundNotes(heat.entrant.label, heat.wanted)
    try:
        if heat.entrant.problem:
            raise PluginError(heat.entrant.problem)
        with seated(heat.entrant.spec, heat.rules, registry, heat.limits, result.hear) as player:
            sample = _play(heat, player, registry, result, notes)
    except PluginError as error:
        reason, _, traceback = heat.entrant.with_own_paths(str(error)).partition("\n")
        result.broken, result.faults = True, [FaultReport(reason, traceback)]
        return result
    for fault in result.faults:
        if fault.shoe and fault.round:
            with_hand = f" with {fault.hand}" if fault.hand else ""
            notes.add_fault((fault.shoe, fault.round), f"Fault{with_hand}: {fault.reason}")
    result.records, result.story = notes.records(), notes.story()
    for turn, action in sample:
        result.costs.price(turn, action)
    return result


def _play(
    heat: Heat, player: Player, registry: BlackjackRegistry, result: HeatResult, notes: RoundNotes
) -> list[tuple[Turn, Action]]:
    """Keep every table moving, and give back a sample of the bot's decisions."""
    keys = range(min(_TABLES, len(heat.shoes)))
    seats = [_Table(key, heat, player, registry, result, notes) for key in keys]
    tables = [seat.play() for seat in seats]
    questions = [(key, asked) for key in keys if (asked := next(tables[key], None)) is not None]
    chance, share = Random(f"{heat.seed}/sample {heat.shoes.start}").random, heat.sampled
    sample = []
    while questions:
        answers = player.ask(questions)
        if len(player.faults) > len(result.faults):
            asked_at = dict(questions)
            for fault in player.faults[len(result.faults) :]:
                at = fault.step[1] if fault.step else questions[0][0]
                result.faults.append(seats[at].report(fault, asked_at.get(at)))
        if player.retired:
            for seat in seats:
                seat.wind_up()
            return []
        answered, questions = zip(questions, answers, strict=True), []
        for (key, question), answer in answered:
            if type(answer) is Action and chance() < share and isinstance(question, Turn):
                sample.append((question, answer))
            try:
                questions.append((key, tables[key].send(answer)))
            except StopIteration:
                continue
        if (last := heat.wanted.replay) and all(seat.is_past(last) for seat in seats):
            break
    result.digest = sha256(b"".join(seat.decisions.digest() for seat in seats)).digest()
    return sample


class _Table:
    """One instance of the bot, heads-up, and the shoes that fall to it."""

    def __init__(
        self,
        key: int,
        heat: Heat,
        player: Player,
        registry: BlackjackRegistry,
        result: HeatResult,
        notes: RoundNotes,
    ) -> None:
        self.decisions = sha256()
        self._notes = notes
        self._place = self._faulted_at = 0, 0
        self._open_round: Round | None = None
        self._seating: list[Event] = [
            Seated(_SEAT, "bot-0", heat.entrant.label, True, BANKROLL_CENTS),
            Seated(_STAND_IN_SEAT, "bot-1", "stand-in", True, BANKROLL_CENTS),
        ]
        self._events: list[Event] = []
        self._key, self._heat, self._player, self._result = key, heat, player, result
        self._cards = Random(0)
        self._shoe = registry.create_shoe("standard")
        self._pack = Pack(self._shoe, heat.rules, self._cards)
        self._session = Session(self._pack)
        self._unused = Random(0)  # The player swaps in the instance's own.
        player.open(key, f"{heat.seed}/bot {heat.shoes[key]}")

    def play(self) -> Generator[Question, Answer, None]:
        """Yields each question for the bot, and is sent its answer."""
        key, heat, pack, result = self._key, self._heat, self._pack, self._result
        tell, unused = self._tell, self._unused
        chooses_bets, least, most = self._player.chooses_bets, LIMITS.min_bet, LIMITS.max_bet
        bankroll, session = BANKROLL_CENTS, self._session
        takes_notes, plays = heat.wanted.records or heat.wanted.story, list[str]()
        tell(self._seating)
        shoes, log, bets_by_round = range(key, len(heat.shoes), _TABLES), DealLog(), []
        for index in shoes:
            self._cards.seed(f"{heat.seed}/shoe {heat.shoes[index]}")
            pack.call_for_shuffle()
            net = bets = played = sat_out = 0
            shoe_number = heat.shoes[index] + 1
            while True:
                self._place = shoe_number, played + sat_out + 1
                if bankroll < _ENOUGH_CENTS:
                    bankroll = BANKROLL_CENTS
                    tell([Restaked(_SEAT, bankroll)])
                tell(session.open_betting())
                chips = least
                if chooses_bets:
                    seen = tuple(pack.seen)
                    bet = yield Betting(heat.rules, seen, bankroll, unused, least, most, ())
                    chips = bet.chips if isinstance(bet, Bet) else 0
                stake = Stake(_SEAT, chips, bankroll) if chips else Stake(_STAND_IN_SEAT, least)
                round_ = self._open_round = session.begin([stake])
                tell([BetPlaced(stake.seat, stake.chips, {}), *session.deal()])
                while round_.turn is not None:
                    if chips:
                        answer = yield round_.turn_for(unused)
                    else:
                        answer = _stand_in(round_)
                    tell(session.play(answer if isinstance(answer, Action) else None))
                tell(session.settle())
                session.finish()
                self._open_round = None
                plays += round_.plays
                if takes_notes:
                    self._note(round_)
                log.add(round_, played + sat_out == 0, (1, 0) if chips else (0, 1))
                bets_by_round.append(chips * CENTS)
                if chips and not round_.voided:
                    bankroll += stake.net_cents
                    result.net_squared += stake.net_cents**2
                    net, bets, played = net + stake.net_cents, bets + chips * CENTS, played + 1
                sat_out += not chips
                if pack.ran_dry or self._shoe.wants_shuffle():
                    break
            result.nets[index], result.bets[index] = net, bets
            result.rounds += played
            result.sat_out += sat_out
        self.decisions.update(" ".join(plays).encode() + array("q", bets_by_round).tobytes())
        deals = log.deals()
        luck = meter_for(heat.rules, (None, None)).luck_in(deals)[:, _SEAT] * bets_by_round
        for index, cents in zip(shoes, by_shoe(deals, luck).tolist(), strict=True):
            result.luck_free_nets[index] = result.nets[index] - round(cents)

    def report(self, fault: Fault, question: Question | None) -> FaultReport:
        """The fault, placed in the round that is being played."""
        own, self._faulted_at = self._heat.entrant.with_own_paths, self._place
        during, hand = _DURING.get(fault.step[0] if fault.step else "", "prepare"), None
        if during == "play" and isinstance(question, Turn):
            hand = hand_in(question)
            during = "insure" if question.actions == INSURANCE_ACTIONS else during
        return FaultReport(own(fault.reason), own(fault.traceback), during, hand, *self._place)

    def wind_up(self) -> None:
        """Stand for an unseated bot, so that the round of its last fault is told and recorded."""
        if (round_ := self._open_round) and self._faulted_at == self._place:
            while round_.turn is not None:
                self._tell(self._session.play(None))
            self._tell(self._session.settle())
            self._note(round_)

    def is_past(self, place: tuple[int, ...]) -> bool:
        """Whether it has finished the round, or will never play it."""
        return (place[0] - 1 - self._heat.shoes.start) % _TABLES != self._key or self._place > place

    def _note(self, round_: Round) -> None:
        bot_played = round_.stakes[0].seat == _SEAT
        self._notes.add(self._place, round_, bot_played, [*self._seating, *self._events])
        self._events.clear()

    def _tell(self, told: Sequence[Told]) -> None:
        if self._heat.wanted.story:
            self._events += [seen_by(_SEAT, each) for each in told]
        if self._player.observes:
            self._player.tell(self._key, [seen_by(_SEAT, each) for each in told])


def _stand_in(round_: Round) -> Action | None:
    """While the bot sits out, someone else plays, so that cards go by for it to count."""
    assert round_.turn is not None
    stops_at = 17 if round_.upcard.value not in range(2, 7) else 12
    draws = round_.stakes[0].hands[0].total < stops_at and Action.HIT in round_.turn.actions
    return Action.HIT if draws else None
