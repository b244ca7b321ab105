"""What a counting system plays, and whether the count justifies a play off the chart."""

from collections.abc import Sequence
from dataclasses import replace

from charlie.blackjack.coaching.methods import Method, method_for
from charlie.blackjack.coaching.mistakes import cost_of
from charlie.blackjack.coaching.prices import exact_prices, prices
from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.turn import Turn
from charlie.blackjack.protocol.coach import CoachSettings, SystemPlay
from charlie.blackjack.protocol.history import CountPlay
from charlie.blackjack.strategy.playbook import Playbook

# A play by one of these is right for anyone who is not being coached in another.
_COMMON = (CoachSettings(system="hi-lo"), CoachSettings(system="ko"))


def action_at(
    playbook: Playbook, count: int, hand: Hand, upcard: Card, offered: tuple[Action, ...]
) -> Action:
    """The playbook's play at a count, insurance included."""
    if Action.INSURE in offered:
        return Action.INSURE if playbook.insures_at(count) else Action.DECLINE
    return playbook.chart_at(count).action(hand, upcard, offered)


def indices_for(playbook: Playbook, turn: Turn) -> list[int]:
    """The counts at which the play of this decision changes."""
    decision = turn.hand, turn.upcard, turn.actions
    return [
        n
        for n in (*playbook.charts_from, playbook.insure_at)
        if n is not None
        and action_at(playbook, n, *decision) is not action_at(playbook, n - 1, *decision)
    ]


def system_play(method: Method, turn: Turn) -> SystemPlay:
    """What the player's system does here, and which other plays pass."""
    count, exact = (each.at(turn) for each in method.counts)
    index = min(
        indices_for(method.playbook, turn), key=lambda n: abs(n - 0.5 - count), default=None
    )
    action, by_exact_count = (
        action_at(method.playbook, n, turn.hand, turn.upcard, turn.actions) for n in (count, exact)
    )
    accepted = {action, by_exact_count}
    # Where the count has no say, a play that is as good for these exact cards passes too.
    if index is None and (evs := prices(turn.rules, turn.hand, turn.upcard, turn.actions)):
        accepted.update(other for other in evs if not cost_of(other, action, evs))
    return SystemPlay(method.name, method.count.true_count, count, index, action, sorted(accepted))


def count_play(
    turn: Turn, played: Action, by_chart: Action, own: Sequence[CoachSettings] = ()
) -> CountPlay | None:
    """The first reason for `played`: a system's index, or the exact cards that were left."""
    for settings in (*own, *_COMMON):
        method = method_for(settings, turn.rules)
        judged, exact = method.counts
        for count in (each.at(turn) for each in ((judged, exact) if settings in own else (exact,))):
            if played is action_at(method.playbook, count, turn.hand, turn.upcard, turn.actions):
                return CountPlay(method.name, count)
    return CountPlay("exact", None) if exact_cost(turn, played, by_chart) == 0 else None


def exact_cost(turn: Turn, played: Action, advised: Action) -> float | None:
    """What `played` gives up with the cards that were left, or `None` if they were too few."""
    # Only these two are priced, because an offered split takes far longer than the rest.
    compared = turn if Action.INSURE in turn.actions else replace(turn, actions=(played, advised))
    evs = exact_prices(compared)
    return None if evs is None else cost_of(played, advised, evs)
