"""Taking a bot, an advisor or a side bet through rigged and shuffled rounds at one table."""

from collections.abc import Iterable
from functools import partial
from random import Random
from typing import Any

from charlie.blackjack.checking.cases import CASES, TABLES, RiggedCards
from charlie.blackjack.checking.probe import Probe
from charlie.blackjack.game.actions import INSURANCE_ACTIONS, Action, silent_action
from charlie.blackjack.game.cards import DECK, Card
from charlie.blackjack.game.events import BetPlaced, BettingOpened, Event, Seated, Shuffled
from charlie.blackjack.game.round import Round
from charlie.blackjack.game.stakes import Stake
from charlie.blackjack.game.turn import Betting, Turn
from charlie.blackjack.plugins.base import Advisor, Bot, SideBet, overrides
from charlie.blackjack.plugins.calls import ask_action, ask_advice, ask_bet, judge_side_bet
from charlie.blackjack.plugins.pack import Pack
from charlie.blackjack.simulator.playbooks import ask_playbook
from charlie.blackjack.simulator.setup import Setup
from charlie.core.money import CENTS, BetLimits
from charlie.plugin.registry import Kind, Registry

SHUFFLED_ROUNDS = 60
_BANKROLL_CENTS = 10_000 * CENTS


class CheckingTable:
    """The plugin has seat 0. After a fault it stands, or bets the minimum, and play goes on."""

    def __init__(self, probe: Probe, plugin: Any, registry: Registry, seed: int) -> None:
        self._probe = probe
        self._plugin = plugin
        self._rules = TABLES[probe.table]
        self._random = Random(f"{seed}/{probe.table}/seat")
        self._limits = BetLimits(side_bets=registry.names(Kind.SIDE_BET))
        shoe = registry.create_shoe("standard")
        self._pack = Pack(shoe, self._rules, Random(f"{seed}/{probe.table}/shoe"))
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
            ids = pack.new_round([stake])
            cards = RiggedCards(case.cards(rules))
            round_ = Round(rules, [stake], cards, ids.number, ids.next_hand_id - 1, ids.next_turn)
            self._play(round_, case.plays.split())
        pack.call_for_shuffle()
        for _ in range(SHUFFLED_ROUNDS):
            stakes = [Stake(0, self._open(), _BANKROLL_CENTS), Stake(1, 5, _BANKROLL_CENTS)]
            self._play(pack.new_round(stakes), [])
        probe.round = None
        # The richest and poorest shoes, and the very last cards, which shuffling seldom reaches.
        cards_by_value = sorted(DECK * rules.decks, key=lambda card: (card.value - 2) % 10)
        for order in (cards_by_value, cards_by_value[::-1]):
            for left in (len(order) // 2, 3):
                self._bet(order[:-left], _BANKROLL_CENTS, self._limits)

    def _open(self) -> int:
        self._probe.round = None
        shuffled: Shuffled | None = self._pack.shuffle_if_due()
        self._tell([shuffled, BettingOpened()] if shuffled else [BettingOpened()])
        return self._bet(self._pack.discards, _BANKROLL_CENTS, self._limits)

    def _bet(self, seen: list[Card], cents: int, limits: BetLimits) -> int:
        if not overrides(self._plugin, "bet"):
            return limits.min_bet
        low, high, sides = limits.min_bet, limits.max_bet, tuple(limits.side_bets)
        betting = Betting(self._rules, tuple(seen), cents, self._random, low, high, sides)
        doing = f"betting {low} to {high} with {cents // CENTS:,} chips, {len(seen)} cards seen"
        bet = self._probe.call("bet", doing, partial(ask_bet, self._plugin, betting, limits))
        return bet.chips if bet else low

    def _play(self, round_: Round, forced: list[str]) -> None:
        probe, plugin = self._probe, self._plugin
        self._tell(BetPlaced(stake.seat, stake.chips, {}) for stake in round_.stakes)
        probe.round = round_
        self._tell(round_.deal())
        while offer := round_.turn:
            turn = round_.turn_for(self._pack.discards, self._random)
            action: str = self._ask(turn) if offer.seat == 0 else silent_action(offer.actions)
            if forced and forced[0] in offer.actions:
                action = forced.pop(0)
            self._tell(round_.play(action))
        if not round_.voided:
            if isinstance(plugin, SideBet):
                finished = round_.as_seen_by(round_.stakes[0])
                doing = f"judging {' '.join(finished.first_cards)} against {finished.upcard}"
                probe.call("winning_line", doing, partial(judge_side_bet, plugin, finished, 1))
            self._tell(round_.settle())
        self._pack.discard(round_)
        probe.send({"round": 1})

    def _ask(self, turn: Turn) -> Action:
        plugin, offered = self._plugin, turn.actions
        insuring = offered == INSURANCE_ACTIONS
        doing = f"{'insuring' if insuring else 'playing'} {turn.hand} against {turn.upcard}"
        doing += " after a split" * turn.hand.from_split
        if isinstance(plugin, Bot):
            method = "insure" if insuring else "play"
            action = self._probe.call(method, doing, partial(ask_action, plugin, turn))
            return action or silent_action(offered)
        if isinstance(plugin, Advisor):
            self._probe.call("advise", doing, partial(ask_advice, plugin, turn))
        return self._random.choice(offered)

    def _tell(self, events: Iterable[Event]) -> None:
        if self._observes:
            for event in events:
                hear = partial(self._plugin.observe, event)
                self._probe.call("observe", f"hearing {event.type}", hear)
