"""A live blackjack table's cards and plugins."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any, cast
from urllib.parse import quote

from charlie.blackjack.coaching.prices import prices
from charlie.blackjack.coaching.shoe_notes import shoe_note
from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.records import record_of
from charlie.blackjack.game.round import Round
from charlie.blackjack.game.rules import MOST_BETS_IN_A_ROUND
from charlie.blackjack.game.side_bets import STAKE_RETURNED, SideBetResult
from charlie.blackjack.game.stakes import Stake, share_bankroll
from charlie.blackjack.game.turn import Betting, Turn
from charlie.blackjack.game.view import TableView
from charlie.blackjack.live.agent import BlackjackAgent
from charlie.blackjack.live.commitments import CommittedPack, ShoeCommitments
from charlie.blackjack.live.settings import TableTerms
from charlie.blackjack.plugins.base import SideBet
from charlie.blackjack.plugins.calls import as_advisor, custom_paytables, judge_side_bet
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.proxies import (
    IsolatedAdvisor,
    IsolatedBot,
    IsolatedShoe,
    IsolatedSideBet,
)
from charlie.blackjack.protocol.messages import PaytableLine, SideBetInfo
from charlie.blackjack.solver.cache import known_game, solved_game
from charlie.core.contract import GameTable, PluginSource
from charlie.core.errors import BadConfig, CharlieError
from charlie.core.events import Event, Told
from charlie.core.money import CENTS, Bet
from charlie.plugin.errors import PLUGIN_FAULTS, describe_fault
from charlie.plugin.specs import Spec
from charlie.plugin.workers.isolated import Isolated

log = logging.getLogger(__name__)


class BlackjackTable(GameTable):
    """A table needs its shoe, and does without a side bet that cannot be made.

    `solved` is its chart and edge, once they are known.
    """

    dealing: CommittedPack

    def __init__(self, terms: TableTerms, plugins: PluginSource, random: Random) -> None:
        self.rules = rules = terms.rules
        self.solved = known_game(rules)
        self.side_bets: dict[str, SideBet] = {}
        self._plugins = plugins
        self._side_bet_specs = terms.side_bets
        try:
            self._shoe = plugins.make(Kind.SHOE, terms.shoe, rules, IsolatedShoe)
        except CharlieError as error:
            raise BadConfig(f"table {plugins.table_id!r} has no shoe: {error}") from error
        try:
            for spec in terms.side_bets:
                self._add_side_bet(spec, terms.by_stranger)
        except CharlieError:
            self.close()
            raise
        self.dealing = CommittedPack(self._shoe, rules, random, self._judge)
        self.limits = replace(terms.limits, side_bets=tuple(self.side_bets))
        self.bot_reserve_cents = self.limits.min_bet * MOST_BETS_IN_A_ROUND * CENTS
        self.boxes = terms.boxes
        self.blocks = bool(self._in_workers())
        self._commitments = ShoeCommitments(self.dealing)

    def new_view(self) -> TableView:
        return TableView()

    def describe(self, view: TableView) -> dict[str, Any]:
        # The solved edge is for ordinary decks.
        edge = self.solved.edge if self.solved and not view.composition else None
        side_bets = [self._info_of(name) for name in self.side_bets]
        return {"side_bets": side_bets, "edge": edge}

    def stake(self, seat: int, bet: Bet, balance_cents: int) -> Stake:
        return Stake(seat, bet.chips, balance_cents, bet.side_bets)

    def share_bankroll(self, stakes: Sequence[Stake]) -> None:
        share_bankroll(stakes)

    def record(self, round_: Round) -> dict[str, Any]:
        record = record_of(round_, with_side_bets=True) | {"note": shoe_note(self.dealing)}
        return record | custom_paytables(self.side_bets) if "side_bets" in record else record

    def make_bot(self, spec: Spec) -> BlackjackAgent:
        bot = self._plugins.make(Kind.BOT, spec, self.rules, IsolatedBot)
        return BlackjackAgent(bot, self.rules, self.limits)

    def make_advisor(self, spec: Spec) -> BlackjackAgent:
        advisor = as_advisor(self._plugins.make(Kind.ADVISOR, spec, self.rules, IsolatedAdvisor))
        return BlackjackAgent(advisor, self.rules, self.limits)

    def betting(self, view: TableView, seat: int, random: Random) -> Betting:
        return view.betting_for(seat, self.rules, self.limits, random)

    def turn(self, view: TableView, random: Random) -> Turn:
        return view.turn_for(self.rules, random)

    def prices(self, turn: Turn) -> Mapping[Action, float] | None:
        return prices(turn.rules, turn.hand, turn.upcard, turn.actions)

    def slow_set_up(self) -> Callable[[], object] | None:
        return None if self.solved else self._solve

    def before_telling(self, told: Sequence[Told]) -> Sequence[Event]:
        return self._commitments.stamp(cast(Sequence[Event], told))

    def last_events(self, view: TableView) -> list[Event]:
        return self._commitments.close(view)

    def replaceable_plugins(self) -> Sequence[Spec]:
        """Its side bets. A shoe holds the cards, and has committed to their order."""
        return [spec for spec in self._side_bet_specs if spec.public_name in self.side_bets]

    def replace_plugin(self, spec: Spec) -> None:
        made = self._plugins.make(Kind.SIDE_BET, spec, self.rules, IsolatedSideBet)
        old, self.side_bets[spec.public_name] = self.side_bets[spec.public_name], made
        if isinstance(old, Isolated):
            old.worker.close()

    def close(self) -> None:
        for plugin in self._in_workers():
            plugin.worker.close()

    def _solve(self) -> None:
        self.solved = solved_game(self.rules)

    def _add_side_bet(self, spec: Spec, by_stranger: bool) -> None:
        try:
            made = self._plugins.make(Kind.SIDE_BET, spec, self.rules, IsolatedSideBet)
            # An outside plugin's author decides which options it takes from strangers.
            if by_stranger and not isinstance(made, Isolated) and custom_paytables({"": made}):
                raise BadConfig("a private table's side bets have their usual paytables")
        except CharlieError as error:
            self._plugins.do_without(spec, error)
        else:
            self.side_bets[spec.public_name] = made

    def _in_workers(self) -> list[Isolated]:
        plugins = (self._shoe, *self.side_bets.values())
        return [plugin for plugin in plugins if isinstance(plugin, Isolated)]

    def _info_of(self, name: str) -> SideBetInfo:
        info = side_bet_info(name, self.side_bets[name])
        if self.side_bets[name].view.module:
            path = f"{self._plugins.table_id}/side-bets/{quote(name, safe='')}"
            info.module = f"/api/v1/tables/{path}/view.js"
        return info

    def _judge(self, round_: Round, stake: Stake, name: str) -> SideBetResult:
        """A side bet that fails gives the stake back."""
        try:
            finished = round_.as_seen_by(stake)
            return judge_side_bet(self.side_bets[name], finished, stake.side_bets[name])
        except PLUGIN_FAULTS as error:
            who = f"side bet {name!r} at table {self._plugins.table_id!r}"
            traceback = None if isinstance(error, CharlieError) else error
            log.error("%s: %s", who, describe_fault(error), exc_info=traceback)
            return STAKE_RETURNED


def side_bet_info(name: str, side_bet: SideBet) -> SideBetInfo:
    """A side bet as clients are told of it."""
    view = side_bet.view
    paytable = [PaytableLine(line, pays) for line, pays in view.paytable.items()]
    return SideBetInfo(name, view.label, view.description, paytable)
