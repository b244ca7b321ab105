"""Spaced repetition of missed hands, timed in hands answered."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from pydantic import TypeAdapter, ValidationError

from charlie.blackjack.protocol.drills import (
    Bests,
    DrillAnswer,
    MissedHand,
    Review,
    Schedule,
    Spot,
    Tally,
)

GAPS = (2, 6, 15, 40)
"""Hands between returns. A right answer moves one step on, and past the last a hand is learnt."""

MOST_REVIEWS = 300
_MOST_IDS = 400
_LONGEST_ID = 40
_MOST_OVERDUE = 10**6
_TALLY = TypeAdapter[int](Tally)


def record(schedule: Schedule, answer: DrillAnswer) -> None:
    """Move a hand on or start it over. An answer that was recorded before changes nothing."""
    if not _is_new(schedule, answer.id):
        return
    schedule.answered += 1
    review = _find(schedule, answer.spot) if answer.right else _entry(schedule, answer.spot)
    if review:
        step = min(review.step + 1, len(GAPS)) if answer.right else 0
        _move(schedule, review, step, GAPS[step] if step < len(GAPS) else 0)


def adopt(schedule: Schedule, mistakes: Sequence[MissedHand]) -> None:
    """A hand starts over only if it has been missed at a table since last time."""
    mistakes = mistakes[:MOST_REVIEWS]
    spots = [_missed_spot(missed) for missed in mistakes]
    for spot, missed in zip(spots, mistakes, strict=True):
        # The first release filed every mistake under its bare preset. Such an entry is corrected
        # and starts over, unless the hand was missed under that very preset too.
        bare = spot.model_copy(update={"at_table": ""})
        misfiled = _find(schedule, bare)
        if misfiled and misfiled.at_tables and not _find(schedule, spot) and bare not in spots:
            misfiled.at_table, misfiled.at_tables = spot.at_table, 0
        review = _entry(schedule, spot)
        if missed.times > review.at_tables:
            _move(schedule, review, step=0, wait=0)
        review.at_tables = missed.times


def take_over(schedule: Schedule, held: Mapping[str, Any]) -> None:
    """Merge in, once, a schedule that a browser held. Its damaged parts are passed over.

    Each hand keeps the wait that it had left. One that both have keeps the lower step.
    """
    digest = hashlib.sha256(json.dumps(held, sort_keys=True).encode()).hexdigest()[:24]
    answer_ids = [each for each in _listed(held, "applied") if _is_id(each)]
    if digest in schedule.applied:
        return
    for each in (*answer_ids[-_MOST_IDS:], digest):
        _is_new(schedule, each)
    answered = 0
    with suppress(ValidationError):
        answered = _TALLY.validate_python(held.get("answered"))
    with suppress(ValidationError):
        improve(schedule, Bests.model_validate(held.get("bests")))
    for entry in _listed(held, "reviews")[-MOST_REVIEWS:]:
        with suppress(ValidationError):
            theirs = Review.model_validate(entry)
            is_known = _find(schedule, theirs) is not None
            ours = _entry(schedule, theirs)
            if not is_known or theirs.step < ours.step:
                wait = min(max(theirs.due - answered, -_MOST_OVERDUE), max(GAPS))
                _move(schedule, ours, theirs.step, wait)
            ours.at_tables = max(ours.at_tables, theirs.at_tables)


def improve(schedule: Schedule, bests: Bests) -> None:
    """Keep the longer of each two streaks, and the shorter of two times."""
    for name, best in bests:
        known = getattr(schedule.bests, name)
        better = min if name == "countdown_ms" and known and best else max
        setattr(schedule.bests, name, better(known, best))


def drop(schedule: Schedule, spot: Spot) -> None:
    schedule.reviews = [review for review in schedule.reviews if review.key != spot.key]


def _listed(held: Mapping[str, Any], key: str) -> list[Any]:
    return value if isinstance(value := held.get(key), list) else []


def _is_id(value: object) -> bool:
    return isinstance(value, str) and value.isascii() and len(value) <= _LONGEST_ID


def _is_new(schedule: Schedule, change_id: str) -> bool:
    """Note that a change is being made, and say whether that is the first time."""
    if change_id in schedule.applied:
        return False
    schedule.applied = [*schedule.applied, change_id][-_MOST_IDS:]
    return True


def _move(schedule: Schedule, review: Review, step: int, wait: int) -> None:
    review.step, review.due, review.learnt = step, schedule.answered + wait, step >= len(GAPS)


def _find(schedule: Schedule, spot: Spot) -> Review | None:
    # The ledger waits while this runs, so most reviews are ruled out by their cards alone.
    alike = [review for review in schedule.reviews if review.cards == spot.cards]
    return next((review for review in alike if review.key == spot.key), None)


def _entry(schedule: Schedule, spot: Spot) -> Review:
    if known := _find(schedule, spot):
        return known
    if len(schedule.reviews) >= MOST_REVIEWS:
        # The oldest learnt hand makes room, or failing that the oldest.
        drop(schedule, max(schedule.reviews, key=lambda review: review.learnt))
    fields = spot.model_dump(include=set(Spot.model_fields))
    schedule.reviews.append(Review(**fields, due=schedule.answered))
    return schedule.reviews[-1]


def _missed_spot(missed: MissedHand) -> Spot:
    """The query is spelled as browsers spelled it, so that the entries that they held match."""
    query = [("offered", str(action)) for action in missed.offered]
    if missed.rules:
        query.append(("rules", json.dumps(missed.rules, separators=(",", ":"))))
    if missed.from_split:
        query.append(("from_split", "true"))
    return Spot(
        preset=missed.preset, cards=missed.cards, upcard=missed.upcard, at_table=urlencode(query)
    )
