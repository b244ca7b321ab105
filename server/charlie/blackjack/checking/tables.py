"""Taking a bot, an advisor or a side bet through rigged and shuffled rounds at one table."""

from collections.abc import Iterable
from functools import partial
from random import Random
from typing import Any

from charlie.blackjack.checking.cases import CASES, TABLES, rigged
from charlie.blackjack.checking.probe import Probe
from charlie.blackjack.game.actions import INSURANCE_ACTIONS, Action
from charlie.blackjack.game.cards import DECK, Card
from charlie.blackjack.game.events import BetPlaced, Seated
from charlie.blackjack.game.round import Round
from charlie.blackjack.game.stakes import Stake
from charlie.blackjack.game.turn import Betting, Turn
from charlie.blackjack.plugins.base import Advisor, Bot, SideBet, overrides
from charlie.blackjack.plugins.calls import ask_action, ask_advice, ask_bet, judge_side_bet
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.pack import Pack
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.simulator.playbooks import ask_playbook
from charlie.blackjack.simulator.setup import Setup
from charlie.core.events import Told, seen_by
from charlie.core.money import CENTS, BetLimits
from charlie.core.session import Session

SHUFFLED_ROUNDS = 60
_BANKROLL_CENTS = 10_000 * CENTS


class CheckingTable:
    """The plugin has seat 0. After a fault it stands, or bets the minimum, and play goes on."""

    def __init__(self, probe: Probe, plugin: Any, registry: BlackjackRegistry, seed: int) -> None:
        self._probe = probe
        self._plugin = plugin
        self._rules = TABLES[probe.table]
        self._random = Random(f"{seed}/{probe.table}/seat")
        self._limits = BetLimits(side_bets=registry.names(Kind.SIDE_BET))
        shoe = registry.create_shoe("standard")
        self._pack = Pack(shoe, self._rules, Random(f"{seed}/{probe.table}/shoe"))
        self._session = Session(self._pack)
        self._observes = overrides(plugin, "observe")

    def run(self) -> None:
        probe, plugin, pack, rules = self._probe, self._plugin, self._pack, self._rules
        findings = probe.findings
        if not isinstance(plugin, SideBet):
            probe.call("prepare", "preparing", partial(plugin.prepare, rules), set_up=True)
        if isinstance(plugin, Bot):
            playbook = partial(ask_playbook, plugin, Setup(rules, [plugin]))
            probe.call("playbook", "making its playbook", playbook, set_up=True)
        if probe.findings > findings:
            return
        self._tell(Seated(seat, f"bot-{seat}", "Bot", True, _BANKROLL_CENTS) for seat in (0, 1))
        for case in CASES:
            pack.call_for_shuffle()
            chips = self._open()
            stake = Stake(0, chips, chips * CENTS + case.spare_cents)
            session = rigged(rules, case.cards(rules), pack.numbering)
            pack.discard(self._play(session, [stake], case.plays.split()))
        pack.call_for_shuffle()
        for _ in range(SHUFFLED_ROUNDS):
            stakes = [Stake(0, self._open(), _BANKROLL_CENTS), Stake(1, 5, _BANKROLL_CENTS)]
            self._play(self._session, stakes, [])
        probe.round = None
        # The richest and poorest shoes, and the very last cards, which shuffling seldom reaches.
        cards_by_value = sorted(DECK * rules.decks, key=lambda card: (card.value - 2) % 10)
        for order in (cards_by_value, cards_by_value[::-1]):
            for left in (len(order) // 2, 3):
                self._bet(order[:-left], _BANKROLL_CENTS, self._limits)

    def _open(self) -> int:
        self._probe.round = None
        self._tell(self._session.open_betting())
        return self._bet(self._pack.discards, _BANKROLL_CENTS, self._limits)

    def _bet(self, seen: list[Card], cents: int, limits: BetLimits) -> int:
        if not overrides(self._plugin, "bet"):
            return limits.min_bet
        low, high, sides = limits.min_bet, limits.max_bet, tuple(limits.side_bets)
        betting = Betting(self._rules, tuple(seen), cents, self._random, low, high, sides)
        doing = f"betting {low} to {high} with {cents // CENTS:,} chips, {len(seen)} cards seen"
        bet = self._probe.call("bet", doing, partial(ask_bet, self._plugin, betting, limits))
        return bet.chips if bet else low

    def _play(self, session: Session[Round], stakes: list[Stake], forced: list[str]) -> Round:
        probe, plugin = self._probe, self._plugin

        def decide(round_: Round) -> str | None:
            assert round_.turn is not None
            turn = round_.turn_for(self._random)
            action = self._ask(turn) if round_.turn.seat == 0 else None
            return forced.pop(0) if forced and forced[0] in turn.actions else action

        self._tell(BetPlaced(stake.seat, stake.chips, {}) for stake in stakes)
        probe.round = session.begin(stakes)
        round_ = session.play_out(decide, self._tell)
        if isinstance(plugin, SideBet) and not round_.voided:
            finished = round_.as_seen_by(stakes[0])
            doing = f"judging {' '.join(finished.first_cards)} against {finished.upcard}"
            probe.call("winning_line", doing, partial(judge_side_bet, plugin, finished, 1))
        probe.send({"round": 1})
        return round_

    def _ask(self, turn: Turn) -> Action | None:
        plugin, offered = self._plugin, turn.actions
        insuring = offered == INSURANCE_ACTIONS
        doing = f"{'insuring' if insuring else 'playing'} {turn.hand} against {turn.upcard}"
        doing += " after a split" * turn.hand.from_split
        if isinstance(plugin, Bot):
            method = "insure" if insuring else "play"
            return self._probe.call(method, doing, partial(ask_action, plugin, turn))
        if isinstance(plugin, Advisor):
            self._probe.call("advise", doing, partial(ask_advice, plugin, turn))
        return self._random.choice(offered)

    def _tell(self, told: Iterable[Told]) -> None:
        if self._observes:
            for event in (seen_by(0, each) for each in told):
                hear = partial(self._plugin.observe, event)
                self._probe.call("observe", f"hearing {event.type}", hear)
