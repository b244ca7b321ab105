"""Counting, betting and playing errors apart: in all, and over stretches of rounds."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from charlie.blackjack.protocol.history import Errors, PastRound, Stretch

_MOST_STRETCHES = 10
_FEWEST_ROUNDS = 5


def trend(
    rounds: Sequence[PastRound], marks: Iterable[tuple[str, bool, int, int]]
) -> list[Stretch]:
    """Equal stretches of `rounds`, which are oldest first.

    A mark is a kind, whether it was right, its cost and its time. It goes with the next round to
    be settled, as a bet or an answer comes before its round.
    """
    if not rounds:
        return []
    number = min(max(len(rounds) // _FEWEST_ROUNDS, 1), _MOST_STRETCHES)
    stretches = []
    for index in range(number):
        part = rounds[index * len(rounds) // number : (index + 1) * len(rounds) // number]
        stretches.append(Stretch(part[0].played_at, part[-1].played_at, len(part), Errors()))
        for verdict in (verdict for past in part for verdict in past.verdicts):
            stretches[-1].errors.playing.add(1, not verdict.right, verdict.cost_cents)
    ends = [stretch.last_at for stretch in stretches[:-1]]
    for kind, right, cost_cents, time in marks:
        errors = stretches[bisect_left(ends, time)].errors
        (errors.betting if kind == "bet" else errors.counting).add(1, not right, cost_cents)
    return stretches


def in_all(stretches: Iterable[Stretch]) -> Errors:
    total = Errors()
    for stretch in stretches:
        for kind in ("counting", "betting", "playing"):
            part = getattr(stretch.errors, kind)
            getattr(total, kind).add(part.checked, part.wrong, part.cost_cents)
    return total
