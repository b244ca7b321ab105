"""Playing a recorded round again through a session."""

from collections.abc import Callable, Sequence
from typing import Any

from charlie.core.errors import BadRecord, IllegalAction
from charlie.core.events import Told
from charlie.core.session import RoundT, Session, Stake

RECORD_VERSION = 1


def replay_plays(
    session: Session[RoundT],
    stakes: Sequence[Stake],
    plays: Sequence[Any],
    before_each: Callable[[RoundT, Any], object] | None = None,
    explain: Callable[[RoundT, Any, Sequence[Told]], str | None] | None = None,
) -> list[Told]:
    """The events of a round in which exactly `plays` are made. It may end void, out of cards.

    Raises `IllegalAction` for a play that is not offered, and `BadRecord` for too few or too many.
    `explain` may give a better cause for a refused play, from the events so far.
    """
    made = 0
    told: list[Told] = []

    def next_play(round_: RoundT) -> object:
        nonlocal made
        assert round_.turn is not None
        if made == len(plays):
            choices = ", ".join(round_.turn.actions)
            raise BadRecord(
                f"too few plays: {round_.describe_turn()} must still choose from {choices}"
            )
        try:
            play = round_.turn.check(plays[made])
        except IllegalAction as error:
            cause = (explain and explain(round_, plays[made], told)) or error
            raise IllegalAction(f"play {made + 1}, for {round_.describe_turn()}: {cause}") from None
        if before_each:
            before_each(round_, play)
        made += 1
        return play

    if not session.play_round(stakes, next_play, told.extend).voided and made < len(plays):
        raise BadRecord(
            f"too many plays: the round is over before play {made + 1} ({plays[made]}) "
            f"of {len(plays)}"
        )
    return told
