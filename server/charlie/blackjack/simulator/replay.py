"""Playing round records on the same round object as every table."""

import io
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.events import Event
from charlie.blackjack.game.records import result_of
from charlie.blackjack.game.round import Round
from charlie.blackjack.game.side_bets import STAKE_RETURNED, SideBetResult
from charlie.blackjack.game.stakes import Stake
from charlie.blackjack.game.turn import Turn
from charlie.blackjack.plugins.base import SideBet
from charlie.blackjack.plugins.calls import judge_side_bet
from charlie.blackjack.simulator.record_fields import Script, read_script
from charlie.core.errors import BadRecord, CharlieError, IllegalAction, unknown
from charlie.headless.record_files import parse_line, record_lines
from charlie.plugin.errors import PLUGIN_FAULTS, PluginError, describe_fault
from charlie.plugin.registry import Kind, Registry

_UNUSED_RANDOM = Random(0)


@dataclass(frozen=True, slots=True)
class Decision:
    """What a seat faced on the turn numbered `number`, and what it played."""

    seat: int
    number: int
    turn: Turn
    played: Action


@dataclass(frozen=True, slots=True)
class Retelling:
    """A settled round, with all that happened on the way."""

    round: Round
    events: list[Event]
    decisions: list[Decision]


class _ListedCards:
    """A record's cards, in order and once only."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self.draw = partial(next, iter(cards), None)

    def reshuffle_discards(self) -> int:
        return 0


def replay_record(record: Mapping[str, Any], registry: Registry) -> Round:
    """The settled round that a record describes.

    Raises `IllegalAction` for a play that is not offered, `BadRecord` for any other fault in the
    record, and `PluginError` if a side bet fails.
    """
    script = read_script(record)
    side_bets = _side_bets_named(script.stakes, registry)
    round_ = _play_out(script).round
    round_.settle(
        {
            (stake.seat, name): _judge(name, side_bets[name], round_, stake)
            for stake in round_.stakes
            for name in stake.side_bets
        }
    )
    return round_


def retell_record(record: Mapping[str, Any]) -> Retelling:
    """Replay a record that the house stored. Side bets are paid as it says, so no plugin runs.

    A side bet whose result is not under `expect` shows as returned.
    """
    told = _play_out(read_script(record))
    results = {
        (stake.seat, name): STAKE_RETURNED
        for stake in told.round.stakes
        for name in stake.side_bets
    }
    for seat, paid in enumerate(record["expect"].get("side_bets", ())):
        for name, result in paid.items():
            results[seat, name] = SideBetResult(result["line"], result["net_cents"])
    told.events.extend(told.round.settle(results))
    return told


def replay_file(stream: io.BufferedReader, registry: Registry) -> Iterator[dict[str, Any]]:
    """Each record's result or `error`, as the records arrive."""
    for number, line in record_lines(stream):
        try:
            if (record := parse_line(line)) is not None:
                yield result_of(replay_record(record, registry))
        except CharlieError as error:
            yield {"error": {"code": error.code, "message": f"line {number}: {error}"}}


def _play_out(script: Script) -> Retelling:
    round_ = Round(script.rules, script.stakes, _ListedCards(script.cards))
    events, decisions = list(round_.deal()), []
    for made, action in enumerate(script.plays):
        if round_.voided:
            break
        if round_.turn is None:
            raise BadRecord(
                f"too many plays: the round is over before play {made + 1} ({action}) "
                f"of {len(script.plays)}"
            )
        faced = round_.turn_for((), _UNUSED_RANDOM)
        decisions.append(Decision(round_.turn.seat, round_.turn.turn, faced, action))
        try:
            events += round_.play(action)
        except IllegalAction as error:
            raise IllegalAction(f"play {made + 1}, for {_hand_to_act(round_)}: {error}") from None
    if round_.voided:
        raise BadRecord(f"too few cards: the round needs more than the {len(script.cards)} given")
    if round_.turn is not None:
        raise BadRecord(
            f"too few plays: {_hand_to_act(round_)} must still choose from "
            + ", ".join(round_.turn.actions)
        )
    return Retelling(round_, events, decisions)


def _hand_to_act(round_: Round) -> str:
    turn = round_.turn
    assert turn is not None
    hand = next(hand for hand in round_.stakes[turn.seat].hands if hand.hand_id == turn.hand_id)
    return f"seat {turn.seat} with {hand.freeze()}"


def _side_bets_named(stakes: list[Stake], registry: Registry) -> dict[str, SideBet]:
    side_bets = {}
    for name in dict.fromkeys(name for stake in stakes for name in stake.side_bets):
        # Records are passed around, so one must never be able to name a file to run.
        if name not in (known := registry.names(Kind.SIDE_BET)):
            raise BadRecord(unknown("side bet", name, known))
        side_bets[name] = registry.create_side_bet(name)
    return side_bets


def _judge(name: str, side_bet: SideBet, round_: Round, stake: Stake) -> SideBetResult:
    try:
        return judge_side_bet(side_bet, round_.as_seen_by(stake), stake.side_bets[name])
    except PLUGIN_FAULTS as error:
        raise PluginError(f"the side bet {name} failed: {describe_fault(error)}") from error
