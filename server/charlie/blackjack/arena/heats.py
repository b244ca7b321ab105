"""One bot playing a run of shoes, many at a time so that its decisions travel in batches."""

import math
from array import array
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random

from charlie.blackjack.arena.costs import Costs
from charlie.blackjack.arena.players import LIMITS, Answer, Player, Question, seated
from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.events import BetPlaced, Restaked, Seated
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
from charlie.plugin.errors import PluginError
from charlie.plugin.workers.supervisor import Fault, WorkerLimits

HEAT_ROUNDS = 125_000  # Enough that starting a worker is a small part of a heat.
MOST_OUTPUT = 2000

_TABLES = 32
_CARDS_IN_A_ROUND = 5.42
_ENOUGH_CENTS = MOST_BETS_IN_A_ROUND * LIMITS.max_bet * CENTS
_SEAT, _STAND_IN_SEAT = 0, 1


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


@dataclass(slots=True)
class HeatResult:
    """The arrays are by shoe: its cents won, bet, and won without luck."""

    place: int
    shoes: range
    nets: "array[int]"
    bets: "array[int]"
    luck_free_nets: "array[int]"
    net_squared: int = 0
    rounds: int = 0
    sat_out: int = 0
    costs: Costs = field(default_factory=Costs)
    faults: list[Fault] = field(default_factory=list)
    broken: bool = False
    output: str = ""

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
    try:
        with seated(heat.entrant.spec, heat.rules, registry, heat.limits, result.hear) as player:
            sample = _play(heat, player, registry, result)
            result.faults = list(player.faults)
    except PluginError as error:
        reason, _, traceback = str(error).partition("\n")
        result.broken, result.faults = True, [Fault(reason, traceback)]
        return result
    for turn, action in sample:
        result.costs.price(turn, action)
    return result


def _play(
    heat: Heat, player: Player, registry: BlackjackRegistry, result: HeatResult
) -> list[tuple[Turn, Action]]:
    """Keep every table moving, and give back a sample of the bot's decisions."""
    keys = range(min(_TABLES, len(heat.shoes)))
    tables = [_Table(key, heat, player, registry, result).play() for key in keys]
    questions = [(key, asked) for key in keys if (asked := next(tables[key], None)) is not None]
    chance, share = Random(f"{heat.seed}/sample {heat.shoes.start}").random, heat.sampled
    sample = []
    while questions:
        answers = player.ask(questions)
        if player.retired:
            return []
        answered, questions = zip(questions, answers, strict=True), []
        for (key, question), answer in answered:
            if type(answer) is Action and chance() < share and isinstance(question, Turn):
                sample.append((question, answer))
            try:
                questions.append((key, tables[key].send(answer)))
            except StopIteration:
                continue
    return sample


class _Table:
    """One instance of the bot, heads-up, and the shoes that fall to it."""

    def __init__(
        self, key: int, heat: Heat, player: Player, registry: BlackjackRegistry, result: HeatResult
    ) -> None:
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
        tell([Seated(_SEAT, "bot-0", heat.entrant.label, True, bankroll)])
        tell([Seated(_STAND_IN_SEAT, "bot-1", "stand-in", True, bankroll)])
        shoes, log, bets_by_round = range(key, len(heat.shoes), _TABLES), DealLog(), []
        for index in shoes:
            self._cards.seed(f"{heat.seed}/shoe {heat.shoes[index]}")
            pack.call_for_shuffle()
            net = bets = played = sat_out = 0
            while True:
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
                round_ = session.begin([stake])
                tell([BetPlaced(stake.seat, stake.chips, {}), *session.deal()])
                while round_.turn is not None:
                    if chips:
                        answer = yield round_.turn_for(unused)
                    else:
                        answer = _stand_in(round_)
                    tell(session.play(answer if isinstance(answer, Action) else None))
                tell(session.settle())
                session.finish()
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
        deals = log.deals()
        luck = meter_for(heat.rules, (None, None)).luck_in(deals)[:, _SEAT] * bets_by_round
        for index, cents in zip(shoes, by_shoe(deals, luck).tolist(), strict=True):
            result.luck_free_nets[index] = result.nets[index] - round(cents)

    def _tell(self, told: Sequence[Told]) -> None:
        if self._player.observes:
            self._player.tell(self._key, [seen_by(_SEAT, each) for each in told])


def _stand_in(round_: Round) -> Action | None:
    """While the bot sits out, someone else plays, so that cards go by for it to count."""
    assert round_.turn is not None
    stops_at = 17 if round_.upcard.value not in range(2, 7) else 12
    draws = round_.stakes[0].hands[0].total < stops_at and Action.HIT in round_.turn.actions
    return Action.HIT if draws else None
