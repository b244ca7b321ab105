"""The exact EV of a bot that goes by its hand and the upcard, and where it loses.

Such a bot is the best chart with some plays changed. It is asked about every set of cards that
either can reach, so it may tell 10 6 from 9 7, and a split hand from a dealt one.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from charlie.blackjack.game.actions import INSURANCE_ACTIONS, Action
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.offers import offers_insurance
from charlie.blackjack.game.rule_tables import RANK_CARDS
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.plugins.base import Bot
from charlie.blackjack.solver.best_chart import best_chart
from charlie.blackjack.solver.hands import (
    BUST,
    FIRST_HANDS,
    GRAPH,
    TEN,
    hand_of,
    node_of,
    ranks_of,
)
from charlie.blackjack.solver.matchup import Matchup, matchups
from charlie.blackjack.solver.questioning import Questioner, without_global_randomness
from charlie.blackjack.solver.score import NO_COST, Mistake, Score, Spot, column_value
from charlie.blackjack.solver.splits import second_cards, split_offers
from charlie.blackjack.strategy.chart import Chart
from charlie.plugin.errors import PLUGIN_FAULTS, PluginError
from charlie.plugin.tracebacks import describe_with_line

_LETTERS = {
    Action.HIT: "H",
    Action.STAND: "S",
    Action.DOUBLE: "D",
    Action.SPLIT: "P",
    Action.SURRENDER: "R",
}


def score_bot(bot: Bot, rules: Rules, shoe: Sequence[int]) -> Score:
    """Raises `NotByHand` if the bot goes by anything more, and `PluginError` if it fails."""
    try:
        bot.prepare(rules)
    except PLUGIN_FAULTS as error:
        raise PluginError(f"preparing: {describe_with_line(error)}") from error
    best, questioner = best_chart(rules, tuple(shoe)), Questioner(bot, rules)
    questioner.check_bets_and_events()
    with without_global_randomness():
        columns = [(chance, _Column(questioner, best, m)) for chance, m in matchups(rules, shoe)]
    questioner.check_answers_repeat()
    mistakes = [mistake for chance, column in columns for mistake in column.mistakes(chance)]
    return Score(
        sum(chance * column.value for chance, column in columns),
        sum(chance * column.best_value for chance, column in columns),
        tuple(sorted((m for m in mistakes if m.cost > NO_COST), key=lambda m: -m.cost)),
    )


class _Column:
    """A bot's play against one upcard."""

    def __init__(self, questioner: Questioner, best: Chart, matchup: Matchup) -> None:
        self._questioner = questioner
        self._best = best
        self._matchup = matchup
        self._upcard = RANK_CARDS[matchup.upcard]
        self._visited: set[tuple[Spot, bool]] = set()
        self._answers: dict[Spot, Action] = {}
        # By the chart's cell: the bot's and the chart's play, where they differ.
        self._changes: defaultdict[tuple[str, str], dict[Spot, tuple[Action, Action]]]
        self._changes = defaultdict(dict)
        for ranks in matchup.first_hands():
            self._visit(Spot(FIRST_HANDS[ranks]), matchup.offers(ranks), reached=True)
        self._insurance = self._insurance_value()
        self.best_value = column_value(best, matchup)
        self.value = column_value(best, matchup, self._answers) + self._insurance

    def mistakes(self, chance: float) -> Iterator[Mistake]:
        """What the bot's plays in each cell would alone cost the best chart."""
        for (row, upcard), changes in self._changes.items():
            plays = {spot: own for spot, (own, _) in changes.items()}
            cost = self.best_value - column_value(self._best, self._matchup, plays)
            played, best = (
                "/".join(dict.fromkeys(map(_LETTERS.__getitem__, actions)))
                for actions in zip(*changes.values(), strict=True)
            )
            yield Mistake(row, upcard, played, best, chance * cost)
        yield Mistake("Insurance", self._upcard.rank, "Yes", "No", -chance * self._insurance)

    def _visit(self, spot: Spot, offered: tuple[Action, ...], *, reached: bool) -> None:
        """Ask about a hand and those after it. It is `reached` if the bot's own play leads here."""
        if not offered or {(spot, True), (spot, reached)} & self._visited:
            return
        self._visited.add((spot, reached))
        hand = _hand_at(spot)
        usual = self._best.action(hand, self._upcard, offered)
        try:
            own = self._answers.get(spot) or self._questioner.ask(hand, self._upcard, offered)
        except PluginError:
            if reached:
                raise
            own = usual  # A bot need not know how to play a hand that it never holds.
        else:
            self._answers[spot] = own
        if own is not usual:
            self._changes[self._best.cell(hand, self._upcard, offered)][spot] = own, usual
        for action in dict.fromkeys((own, usual)):
            for later, later_offered in self._after(spot, action):
                self._visit(later, later_offered, reached=reached and action is own)

    def _after(self, spot: Spot, action: Action) -> Iterator[tuple[Spot, tuple[Action, ...]]]:
        """The decisions that a play can lead to, with their offers."""
        matchup = self._matchup
        if action is Action.HIT:
            for rank, node in enumerate(GRAPH.child[spot.node].tolist()):
                in_shoe = matchup.shoe[rank] > GRAPH.held[spot.node, rank]
                if in_shoe and node != BUST and matchup.terms.may_hit[node]:
                    yield Spot(node, spot.split_rank), (Action.HIT, Action.STAND)
        elif action is Action.SPLIT:
            rank = ranks_of(spot.node)[0]
            resplit_offers = matchup.offers((rank, rank), 2)
            for card in second_cards(matchup, rank, 2):
                # Only a resplit can lead to a pair that is one too many to be split.
                if card == rank and Action.SPLIT in resplit_offers and not spot.may_resplit:
                    yield Spot(spot.node, rank, may_resplit=True), resplit_offers
                elif len(offered := split_offers(matchup, rank, card)) > 1:
                    yield Spot(node_of((rank, card)), rank), offered

    def _insurance_value(self) -> float:
        """Insurance stakes half of the bet at 2 to 1, on a card that may as well be drawn now."""
        matchup, value = self._matchup, 0.0
        if offers_insurance(self._upcard, matchup.rules):
            for ranks, chance in matchup.first_hands().items():
                answer = self._questioner.ask(hand_of(ranks), self._upcard, INSURANCE_ACTIONS)
                if answer is Action.INSURE:
                    value += chance * (3 * matchup.blackjack_chance(FIRST_HANDS[ranks]) - 1) / 2
        return value


def _hand_at(spot: Spot) -> Hand:
    """Cards for a spot. A split hand starts with the card that was split."""
    ranks = sorted(ranks_of(spot.node), key=lambda rank: (rank != spot.split_rank, TEN - rank))
    return hand_of(ranks, from_split=spot.split_rank is not None)
