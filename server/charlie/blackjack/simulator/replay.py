"""Playing blackjack's round records through the same session as every table."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from random import Random
from typing import Any, cast

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.events import Event
from charlie.blackjack.game.listed_cards import ListedCards
from charlie.blackjack.game.records import result_of
from charlie.blackjack.game.round import Round, SideBetJudge
from charlie.blackjack.game.side_bets import STAKE_RETURNED, SideBetResult
from charlie.blackjack.game.stakes import Stake
from charlie.blackjack.game.turn import Turn
from charlie.blackjack.plugins.calls import judge_side_bet
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.simulator.record_fields import Script, read_script
from charlie.core.contract import Audited, PluginFinder
from charlie.core.errors import BadRecord, unknown
from charlie.core.replay import replay_plays
from charlie.core.session import Session
from charlie.plugin.errors import PLUGIN_FAULTS, PluginError, describe_fault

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


def replay_record(record: Mapping[str, Any], plugins: PluginFinder) -> Round:
    """The settled round that a record describes.

    Raises `IllegalAction` for a play that is not offered, `BadRecord` for any other fault in the
    record, and `PluginError` if a side bet fails.
    """
    script, side_bets = read_script(record), {}
    for name in dict.fromkeys(name for stake in script.stakes for name in stake.side_bets):
        # Records are passed around, so one must never be able to name a file to run.
        if name not in (known := plugins.names(Kind.SIDE_BET)):
            raise BadRecord(unknown("side bet", name, known))
        side_bets[name] = plugins.create(Kind.SIDE_BET, name)

    def judge(round_: Round, stake: Stake, name: str) -> SideBetResult:
        try:
            finished, paytable = round_.as_seen_by(stake), script.paytables.get(name)
            return judge_side_bet(side_bets[name], finished, stake.side_bets[name], paytable)
        except PLUGIN_FAULTS as error:
            raise PluginError(f"the side bet {name} failed: {describe_fault(error)}") from error

    return _play_out(script, judge).round


def retell_record(record: Mapping[str, Any]) -> Retelling:
    """Replay a record that the house stored. Side bets are paid as it says, so no plugin runs.

    A side bet whose result is not under `expect` shows as returned.
    """

    def as_stored(round_: Round, stake: Stake, name: str) -> SideBetResult:
        paid = dict(enumerate(record["expect"].get("side_bets", ()))).get(stake.seat, {})
        if name not in paid:
            return STAKE_RETURNED
        return SideBetResult(paid[name]["line"], paid[name]["net_cents"])

    return _play_out(read_script(record), as_stored)


def audit_record(record: Mapping[str, Any], plugins: PluginFinder) -> Audited:
    """Check a stored round against its result, with its side bets judged again where possible."""
    audited, round_, stored = Audited(), retell_record(record).round, record["expect"]
    audited.compare(result_of(round_), stored)
    for stake in round_.stakes:
        for name, chips in stake.side_bets.items():
            paid = SideBetResult(**stored["side_bets"][stake.seat][name])
            # The house returns the stake when a plugin fails, which no replay can repeat.
            side_bet = None if paid == STAKE_RETURNED else _installed_side_bet(name, plugins)
            if side_bet is None:
                audited.as_stored += 1
                continue
            audited.judged += 1
            which = f"the side bet {name} at position {stake.seat}"
            try:
                paytable = record.get("paytables", {}).get(name)
                due = judge_side_bet(side_bet, round_.as_seen_by(stake), chips, paytable)
            except PLUGIN_FAULTS as error:
                audited.faults.append(f"{which} cannot be judged: {describe_fault(error)}")
                continue
            if due != paid:
                audited.faults.append(
                    f"{which} replays to {asdict(due)}, but {asdict(paid)} is stored"
                )
    return audited


def _installed_side_bet(name: str, plugins: PluginFinder) -> Any:
    try:
        return plugins.create(Kind.SIDE_BET, name) if name in plugins.names(Kind.SIDE_BET) else None
    except PluginError:
        return None


def _play_out(script: Script, judge: SideBetJudge) -> Retelling:
    session, decisions = Session(ListedCards(script.rules, script.cards, judge)), []

    def note(round_: Round, action: Action) -> None:
        assert round_.turn is not None
        faced = round_.turn_for(_UNUSED_RANDOM)
        decisions.append(Decision(round_.turn.seat, round_.turn.turn, faced, action))

    events = replay_plays(session, script.stakes, script.plays, note)
    if session.round.voided:
        raise BadRecord(f"too few cards: the round needs more than the {len(script.cards)} given")
    return Retelling(session.round, cast(list[Event], events), decisions)
